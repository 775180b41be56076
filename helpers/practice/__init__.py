"""Checks for the lessons' exercises. Notebooks use them through `check`."""

from helpers.practice import check as check
