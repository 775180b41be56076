"""Losses, chances and mistakes, from functions and numbers that may be the learner's own."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

import numpy as np

from helpers.maths import Loss, descend, mistakes, numerical_gradient, sigmoid
from helpers.plot.look import usable


def loss_of(loss: Loss, y: int, p: float) -> float:
    return loss(np.array([y], dtype=float), np.array([p], dtype=float))


def losses_of(loss: Loss, y: int, predictions: Iterable[float]) -> np.ndarray:
    """A loss returns a mean, so its curve takes one call a point."""
    return np.array([loss_of(loss, y, p) for p in predictions])


def count_mistakes(y: np.ndarray, p: np.ndarray) -> float:
    """A prediction that is not a number is neither right nor wrong, so there is no count."""
    return np.nan if np.isnan(p).any() else mistakes(y, p)


def accuracy(y: np.ndarray, p: np.ndarray) -> str:
    """The share of right decisions, in whole percent."""
    share = 1 - count_mistakes(y, p) / len(y)
    return "not a number" if np.isnan(share) else f"{share:.0%}"


def chances(here: np.ndarray, x: np.ndarray) -> np.ndarray:
    """sigmoid(b + w x) with bias and weight `here`, or NaN if training has lost them."""
    return sigmoid(here[0] + here[1] * x) if usable(here).all() else np.full(len(x), np.nan)


def loss_at(loss: Loss, here: np.ndarray, x: np.ndarray, y: np.ndarray) -> float:
    """The loss of those chances. Training that has broken down is not blamed on `loss`."""
    return loss(y, chances(here, x)) if usable(here).all() else np.nan


def trained(
    loss: Loss,
    y: np.ndarray,
    predict: Callable[[np.ndarray], np.ndarray],
    start: tuple[float, float],
    rate: float,
    steps: int,
) -> np.ndarray:
    """(b, w) at the start and after each step. Once the loss has no slope, the rows are NaN."""
    rows = np.full((steps + 1, 2), np.nan)
    with suppress(ValueError), np.errstate(all="ignore"):
        walk = descend(numerical_gradient(loss, y, predict), start, rate)
        for step, here in enumerate(islice(walk, steps + 1)):
            rows[step] = here
    return rows
