"""Whether one model's lead over another, on the same rows, is more than luck."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from helpers.evaluation.scores import number

# Predictions that know nothing make the labels 20 times likelier than the base rate does
# at most once in 20 tries. That is Markov's inequality, and holds at any size.
ODDS = 20
MARGIN = "A ± is a cautious margin for luck."


@dataclass
class Lead:
    """By how much one model's mean loss is lower than another's, and how much luck could give."""

    size: float
    margin: float

    @property
    def clear(self) -> bool:
        return self.size > self.margin

    @property
    def clearly_behind(self) -> bool:
        return -self.size > self.margin

    def __str__(self) -> str:
        if self.size == -math.inf:
            return "infinite"
        side = "lower" if self.size >= 0 else "higher"
        return f"{side} by {number(abs(self.size))} ± {number(self.margin)}"

    def over_baseline(self, model: str, measure: str) -> str:
        """The verdict, when this is a model's lead over the baseline."""
        model, gap = model.capitalize(), f"the baseline: its {measure} is {self}"
        if self.clear:
            return f"{model} clearly beats {gap}."
        if self.clearly_behind:
            return f"{model} is worse than {gap}."
        return f"{model} does not clearly beat {gap}, which could be luck."


def lead(losses: np.ndarray, others: np.ndarray, weight: float = 1) -> Lead:
    """The lead of `losses` over `others`, each a loss for every row, with a 95% margin.

    A paired t interval is too narrow when a few rows happen to agree, so the margin never falls
    below the lead that gives odds of `ODDS` to 1. `weight` turns a loss into such log odds: it is
    1 for log loss, and the number of classes for squared error.
    """
    gaps = np.subtract(others, losses, dtype=float)
    size, rows = round(float(gaps.mean()), 9), len(gaps)  # What is left is rounding error.
    if math.isinf(size):
        return Lead(size, 0)
    if rows == 1:
        return Lead(size, math.inf)
    interval = float(stdtrit(rows - 1, 0.975) * gaps.std(ddof=1)) / math.sqrt(rows)
    return Lead(size, max(interval, math.log(ODDS) / (weight * rows)))
