"""Find the bottom of an objective by L-BFGS, restarted now and then from its curvature.

scipy's L-BFGS cannot be given the curvature, and needs many times the steps without it.
"""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np

from helpers.maths.checks import Array
from helpers.maths.fitting.objectives import LogLoss, Point

MOST_STEPS = 500


def search(objective: LogLoss, gram: Array, start: Array) -> Iterator[tuple[Point, float]]:
    """Each point on the way down, and an estimate of twice the loss that is left to lose."""
    point = objective.at(start)
    solve = _solver_at_even_odds(gram, objective.classes)
    history: list[tuple[Array, Array]] = []
    # The curvature costs about as much as a step for each class, so it gets half of the time.
    patience = objective.classes + 2
    for steps in count(1):
        step = -_remembering(solve, history, point.gradient)
        left = -float(np.vdot(step, point.gradient))
        yield point, left
        better = _downhill(objective, point, step)
        if better is None or steps == MOST_STEPS:
            return
        moved, turned = better.parameters - point.parameters, better.gradient - point.gradient
        point = better
        if steps % patience == 0:
            solve, history = _solver(objective.curvature(point)), []
        elif (bend := np.vdot(moved, turned)) > 0:
            history.append((moved / np.sqrt(bend), turned / np.sqrt(bend)))


def _solver_at_even_odds(gram: Array, classes: int) -> Callable[[Array], Array]:
    """Where all classes are equally likely, the Hessian's inverse needs only the Gram matrix's."""
    inverse = np.linalg.inv(gram)
    return lambda slopes: classes * (slopes + slopes.sum(axis=0)) @ inverse


def _solver(curvature: Array) -> Callable[[Array], Array]:
    from scipy.linalg.blas import dtrsv

    # Separable data flattens some directions to nothing. A trace of curvature keeps them solvable.
    np.fill_diagonal(curvature, curvature.diagonal() * (1 + 1e-12) + 1e-20)
    upper = np.linalg.cholesky(curvature).T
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
