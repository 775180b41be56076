"""Decide whether data is separable, which is exactly when log loss has no finite best fit.

It is separable if some change of parameters widens a margin, between a sample's own class and a
rival, and narrows none. Such a change can be repeated for ever. Large weights alone prove nothing.
"""

import numpy as np

from helpers.maths.checks import Array
from helpers.maths.fitting.objectives import LogLoss, Point

# Margins are measured for rows and changes of length 1. Smaller ones than this are rounding.
TIE = 1e-10


def free_directions(objective: LogLoss, point: Point, doubt: float) -> Array:
    """As columns, the changes that move no margin whose two classes are still in `doubt`."""
    from scipy.linalg.lapack import dpotrf

    in_doubt = (point.rivals > doubt) & (point.truth > doubt * point.rivals)
    weights = in_doubt / np.einsum("ij,ij->i", objective.Z, objective.Z)
    # A sample of the rows is usually enough to show that there are none.
    sparse = 1 + len(point.truth) // (8 * point.parameters.size + 1000)
    for stride in (sparse, 1) if sparse > 1 else (1,):
        contests = objective.contests(weights, stride)
        flat = 1e-11 * contests.diagonal().max()
        np.fill_diagonal(contests, contests.diagonal() - flat)
        # Cholesky's method fails just when some direction is flat, and is the quickest way to ask.
        _, failed = dpotrf(contests.T, clean=False)
        if not failed:
            return np.empty((len(contests), 0))
    bends, directions = np.linalg.eigh(contests)
    return directions[:, bends <= 0]


def is_separable(objective: LogLoss, point: Point) -> bool:
    """`point` must be near the bottom, where each margin that can grow for ever is wide already."""
    free = free_directions(objective, point, doubt=1e-3)
    if not free.size:
        return False
    # The way that the search has been heading usually works. The second aim works if any does.
    members = objective.y == np.arange(1, objective.classes)[:, None]
    lengths = np.linalg.norm(objective.Z, axis=1)
    widen_all = (objective.classes * members - 1) / lengths @ objective.Z
    aims = (aim.ravel() @ free for aim in (point.parameters, widen_all))
    return any(_can_widen(objective, lengths, free, aim) for aim in aims)


def _can_widen(objective: LogLoss, lengths: Array, free: Array, aim: Array) -> bool:
    """Bend `aim` as little as will stop it narrowing any margin, and see if anything is left."""
    from scipy.optimize import nnls

    Z, y, size = objective.Z, objective.y, len(aim)
    by_class = np.vstack([np.zeros((Z.shape[1], size)), free]).reshape(objective.classes, -1, size)
    change, walls = aim, np.empty((0, size))
    for _ in range(100):
        if np.linalg.norm(change) <= 1e-9 * np.linalg.norm(aim):
            return False
        scores = by_class @ (change / np.linalg.norm(change)) @ Z.T
        margins = (scores.take(objective.own) - scores) / lengths
        narrowed = np.flatnonzero(margins < -TIE)
        if not narrowed.size:
            return bool(margins.max() > 100 * TIE)
        # Only the worst become walls, since there can be millions of margins.
        worst = narrowed[np.argsort(margins.take(narrowed))[: 2 * size + 20]]
        rivals, rows = np.divmod(worst, len(y))
        new = [Z[i] @ (by_class[y[i]] - by_class[k]) for k, i in zip(rivals, rows, strict=True)]
        walls = np.vstack([walls, new / np.linalg.norm(new, axis=1, keepdims=True)])
        change = aim + nnls(walls.T, -aim, maxiter=100 * len(walls))[0] @ walls
    return False
