"""Run a search until it has an answer, and say what kind of answer that is."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from helpers.maths.checks import Array, Classes
from helpers.maths.fitting.columns import BLOCK, Columns
from helpers.maths.fitting.objectives import LogLoss, Point, SquaredError
from helpers.maths.fitting.search import search
from helpers.maths.fitting.separation import free_directions, is_separable

# The curvature is a square matrix with this many rows, 128 MB at the limit.
MOST_PARAMETERS = 4000
# Loss left to lose. Its square root is the parameters' distance from the best, in standard errors.
NEAR, THERE = 1e-7, 1e-14
# A fit that gives every sample's own class this probability has separated them all.
SURE = 0.99

SEPARABLE = (
    "The classes are separable, wholly or in part: ever larger weights keep lowering the loss, "
    "so no best fit exists and this one was stopped early."
)
STEP = (
    "Squared error has pushed the sigmoid to nearly 0 or 1 for some rows, where it has almost "
    "no slope. The size of its weights means little, and its log loss can be huge."
)
UNSETTLED = "The fit was stopped before it settled, so its weights are approximate."


class Solution(NamedTuple):
    parameters: Array
    note: str


def least_log_loss(columns: Columns, y: Classes, classes: int) -> Solution:
    start = np.zeros((classes - 1, columns.Z.shape[1]))
    if start.size > MOST_PARAMETERS:
        raise ValueError(
            f"This fit needs {start.size:,} weights and the limit is {MOST_PARAMETERS:,}. "
            "Use fewer columns or fewer classes."
        )
    objective = LogLoss(columns.Z, y, classes)
    walk = search(objective, columns.gram, start)
    point, left = _until(NEAR, walk, *next(walk))
    if _sure(point) or is_separable(objective, point):
        return Solution(point.parameters, SEPARABLE)
    point, left = _until(THERE, walk, point, left)
    if _sure(point):
        return Solution(point.parameters, SEPARABLE)
    return Solution(point.parameters, UNSETTLED if left > THERE else "")


def least_squared_error(columns: Columns, y: Classes) -> Solution:
    """The lowest of the valleys reached from zero, the logistic fit and a line."""
    logistic = least_log_loss(columns, y, 2)
    separable = logistic.note == SEPARABLE
    objective = SquaredError(columns.Z, y, 2)
    starts = np.zeros_like(logistic.parameters), logistic.parameters, _line(columns.Z, y)
    walks = (search(objective, columns.gram, start) for start in starts)
    ends = [_until(NEAR if separable else THERE, walk, *next(walk)) for walk in walks]
    point, left = min(ends, key=lambda end: end[0].loss)
    if separable:
        return Solution(point.parameters, SEPARABLE)
    if free_directions(objective, point, doubt=1e-5).size:
        return Solution(point.parameters, STEP)
    return Solution(point.parameters, UNSETTLED if left > THERE else "")


def _line(Z: Array, y: Classes) -> Array:
    """A far row with the wrong label traps the other two starts, so this one sees it pulled in."""
    gram, pull = np.zeros((Z.shape[1], Z.shape[1])), np.zeros(Z.shape[1])
    for start in range(0, len(Z), BLOCK):
        tamed = np.clip(Z[start : start + BLOCK], -2, 2)
        gram += tamed.T @ tamed
        pull += tamed.T @ (4 * y[start : start + BLOCK] - 2)
    return np.linalg.lstsq(gram, pull)[0].astype(float)[None]


def _until(
    goal: float, walk: Iterator[tuple[Point, float]], point: Point, left: float
) -> tuple[Point, float]:
    """Walk on until at most `goal` is left to lose, the fit is sure, or the walk ends."""
    while left > goal and not _sure(point) and (onward := next(walk, None)):
        point, left = onward
    return point, left


def _sure(point: Point) -> bool:
    return bool(point.truth.min() > SURE)
