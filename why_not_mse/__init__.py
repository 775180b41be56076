"""The `why-not-mse` command and the site builder. No lesson imports this package."""
