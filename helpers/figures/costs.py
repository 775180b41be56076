"""What one prediction costs under a loss, which may be the learner's own."""

from collections.abc import Iterable

import numpy as np

from helpers.maths import Loss


def cost_of(loss: Loss, y: int, p: float) -> float:
    return loss(np.array([y], dtype=float), np.array([p], dtype=float))


def costs_of(loss: Loss, y: int, predictions: Iterable[float]) -> np.ndarray:
    """A loss returns a mean, so its curve takes one call a point."""
    return np.array([cost_of(loss, y, p) for p in predictions])
