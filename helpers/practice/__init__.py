"""Checks for the lessons' exercises. Notebooks use them through `check`."""
