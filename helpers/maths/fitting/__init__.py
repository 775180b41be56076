"""What the fits need to be exact and quick on raw tables. No lesson depends on reading it."""
