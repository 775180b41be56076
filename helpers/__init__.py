"""What the lessons import."""
