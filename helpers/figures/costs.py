"""Costs and mistakes, where the loss or the predictions may be the learner's own."""

from collections.abc import Iterable

import numpy as np

from helpers.maths import Loss, mistakes


def cost_of(loss: Loss, y: int, p: float) -> float:
    return loss(np.array([y], dtype=float), np.array([p], dtype=float))


def costs_of(loss: Loss, y: int, predictions: Iterable[float]) -> np.ndarray:
    """A loss returns a mean, so its curve takes one call a point."""
    return np.array([cost_of(loss, y, p) for p in predictions])


def count_mistakes(y: np.ndarray, p: np.ndarray) -> float:
    """A prediction that is not a number is neither right nor wrong, so there is no count."""
    return np.nan if np.isnan(p).any() else mistakes(y, p)
