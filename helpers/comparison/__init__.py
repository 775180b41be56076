"""Run the lessons' models on any table, and score them on rows that they have not seen."""

from helpers.comparison.ladder import compare
from helpers.comparison.result import Comparison

__all__ = ["Comparison", "compare"]
