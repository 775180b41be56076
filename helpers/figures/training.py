"""Training p = sigmoid(b + w x) on the study hours, with a loss that may be the learner's own."""

from contextlib import suppress
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from helpers import data
from helpers.maths import Loss, descend, numerical_gradient, sigmoid

CONFIDENTLY_WRONG = (-10, 0)


def standardised(hours: ArrayLike) -> np.ndarray:
    """Hours of study as the feature x, which has mean 0 and spread 1 over the students."""
    studied, _ = data.study_hours()
    return (np.asarray(hours) - studied.mean()) / studied.std()


def train(
    loss: Loss, x: np.ndarray, y: np.ndarray, start: ArrayLike, rate: float, steps: int
) -> np.ndarray:
    """(b, w) at the start and after each step. Once the loss has no slope, the rows are NaN."""
    gradient = numerical_gradient(loss, y, lambda here: sigmoid(here[0] + here[1] * x))
    rows = np.full((steps + 1, 2), np.nan)
    with suppress(ValueError), np.errstate(all="ignore"):
        for step, here in enumerate(islice(descend(gradient, start, rate), steps + 1)):
            rows[step] = here
    return rows
