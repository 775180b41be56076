"""Ways to score predictions `p` against truths `y`. Logs are natural and losses are means."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.checks import (
    Array,
    Classes,
    classes_and_rows,
    finite,
    labels,
    log_limits,
    numbers,
    paired,
    probabilities,
    quietly,
)

# Takes truths and predictions as 1-D arrays of equal length, and returns their mean loss.
Loss: TypeAlias = Callable[[Array, Array], float]


@quietly
def mse(y: ArrayLike, p: ArrayLike) -> float:
    """Mean squared distance between truths and predictions."""
    y, p = paired(finite(y, "y"), numbers(p, "p"))
    return mean((y - p) ** 2)


@quietly
def absolute_error(y: ArrayLike, p: ArrayLike) -> float:
    """Mean distance between truths and predictions."""
    y, p = paired(finite(y, "y"), numbers(p, "p"))
    return mean(np.abs(y - p))


@quietly
def log_loss(y: ArrayLike, p: ArrayLike, *, clip: float | None = None) -> float:
    """Mean surprise at the truth: minus the mean of [y log p + (1 - y) log(1 - p)].

    A certain mistake costs infinity, unless `clip` holds `p` between `clip` and `1 - clip`.
    """
    y, p = paired(labels(y), probabilities(p, "p"))
    log_p, log_not_p = np.log(p), np.log1p(-p)
    if clip is not None:
        log_p, log_not_p = np.clip([log_p, log_not_p], *log_limits(clip))
    # The label picks one term. Multiplying the other by 0 would give 0 * log(0), which is NaN.
    return mean(-np.where(y == 1, log_p, log_not_p))


@quietly
def log_loss_from_scores(y: ArrayLike, z: ArrayLike) -> float:
    """Log loss of `sigmoid(z)`, exact even where the sigmoid would round to 0 or 1."""
    y, z = paired(labels(y), numbers(z, "z"))
    # logaddexp(0, t) is log(1 + exp(t)) without the overflow.
    return mean(np.logaddexp(0, np.where(y == 1, -z, z)))


@quietly
def cross_entropy(y: ArrayLike, P: ArrayLike) -> float:
    """Log loss for class numbers `y`, with one row of probabilities in `P` for each sample."""
    y, P = classes_and_rows(y, P)
    return mean(-np.log(P[np.arange(len(y)), y]))


def decide(p: ArrayLike) -> Classes:
    """1 (dog) for an output of 0.5 or more, and 0 (cat) below that."""
    return (numbers(p, "p") >= 0.5).astype(np.intp)


def mistakes(y: ArrayLike, p: ArrayLike) -> int:
    """How many outputs lead to the wrong decision."""
    y, p = paired(labels(y), numbers(p, "p"))
    return int(np.count_nonzero(decide(p) != y))


def mean(costs: Array) -> float:
    """The mean as a plain float: never -0.0, and not infinite just because the sum overflows."""
    total = float(costs.sum())
    if total == np.inf:
        return float((costs / costs.size).sum())
    return total / costs.size + 0.0
