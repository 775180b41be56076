"""Find the bottom of an objective by L-BFGS, restarted now and then from its curvature.

scipy's L-BFGS cannot be given the curvature, and needs many times the steps without it.
"""

from collections.abc import Callable, Iterator

import numpy as np

from helpers.maths.checks import Array
from helpers.maths.fitting.objectives import LogLoss, Point

MOST_STEPS = 1000
MEMORY = 10


def search(objective: LogLoss, gram: Array, start: Array) -> Iterator[tuple[Point, float]]:
    """Each point on the way down, and an estimate of twice the loss that is left to lose."""
    point = objective.at(start)
    solve = _solver_at_even_odds(gram, objective.classes)
    history: list[tuple[Array, Array]] = []
    # About what the curvature costs to build and to solve, in steps. It gets half of the time.
    rows = len(objective.y)
    patience = objective.classes + 3 + min(60, start.size**2 // (15 * rows))
    for steps in range(1, MOST_STEPS):
        step = -_remembering(solve, history, point.gradient)
        # A wild cell makes old curvature promise no gain while the slope is still steep.
        stale = -1e4 * rows * np.vdot(step, point.gradient) < np.sum(point.gradient**2)
        if stale or steps % patience == 0:
            solve, history = _solver(objective.curvature(point)), []
            step = -solve(point.gradient)
        yield point, -float(np.vdot(step, point.gradient))
        better = _downhill(objective, point, step)
        if better is None:
            return
        moved, turned = better.parameters - point.parameters, better.gradient - point.gradient
        point = better
        if (bend := np.vdot(moved, turned)) > 0:
            history = [*history[-MEMORY:], (moved / np.sqrt(bend), turned / np.sqrt(bend))]


def _solver_at_even_odds(gram: Array, classes: int) -> Callable[[Array], Array]:
    """Where all classes are equally likely, the Hessian's inverse needs only the Gram matrix's."""
    inverse = np.linalg.inv(gram)
    return lambda slopes: classes * (slopes + slopes.sum(axis=0)) @ inverse


def _solver(curvature: Array) -> Callable[[Array], Array]:
    from scipy.linalg import cholesky
    from scipy.linalg.blas import dtrsv

    # Separable data flattens some directions to nothing. A trace of curvature keeps them solvable.
    np.fill_diagonal(curvature, curvature.diagonal() * (1 + 1e-12) + 1e-20)
    upper = cholesky(curvature.T, check_finite=False)
    return lambda slopes: dtrsv(upper, dtrsv(upper, slopes.ravel(), trans=1)).reshape(slopes.shape)


def _remembering(
    solve: Callable[[Array], Array], history: list[tuple[Array, Array]], slopes: Array
) -> Array:
    """`solve(slopes)`, corrected by how the gradient turned during each remembered move."""
    if not history:
        return solve(slopes)
    moved, turned = history[-1]
    share = np.vdot(moved, slopes)
    rest = _remembering(solve, history[:-1], slopes - share * turned)
    return rest + (share - np.vdot(turned, rest)) * moved


def _downhill(objective: LogLoss, point: Point, step: Array) -> Point | None:
    """Take the step, or the first of its halves that lowers the loss."""
    reach = 4 + np.abs(point.parameters).max()
    step = step * (reach / max(reach, np.abs(step).max()))
    # Near the bottom the gain is smaller than the rounding of the loss itself.
    rounding = 1e-14 * (point.loss + len(point.truth))
    for _ in range(60):
        there = objective.at(point.parameters + step)
        if there.loss <= point.loss + 1e-4 * np.vdot(step, point.gradient) + rounding:
            return there
        step = step / 2
    return None
