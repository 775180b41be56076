"""Common slips in handing over predictions. Each is named only when the data shows it."""

import math

import numpy as np
from scipy.special import logit, rel_entr

from helpers.evaluation.scores import log_losses, number, percent
from helpers.evaluation.uncertainty import lead

TINY = 1e-15  # Keeps the losses finite, so that two sets of them can be subtracted.
ROUNDING = 1e-3
RARELY = 0.001  # How often an honest model may look like a slip by chance.
FAR_ODDS = 1.5


def slips(y: np.ndarray, P: np.ndarray, classes: list[str], baseline: np.ndarray) -> list[str]:
    """The first slip that fits, since one that is mended often cures the later ones."""
    if np.ptp(y) == 0:  # With one class, any change towards it would look like a cure.
        return []
    if not ((P > 0) & (P < 1)).any():
        return ["Every prediction is 0 or 1. For model.predict(X), pass model.predict_proba(X)."]
    found = (
        _wrong_column(y, P, classes)
        or _squashed_twice(y, P, baseline)
        or _far_from_base_rate(y, P, classes)
    )
    return [found] if found else []


def _losses(y: np.ndarray, P: np.ndarray) -> np.ndarray:
    return log_losses(y, P.clip(TINY, 1))


def _wrong_column(y: np.ndarray, P: np.ndarray, classes: list[str]) -> str:
    """p falls as y rises, by over three standard errors, and 1 - p is clearly better."""
    p = P[:, 1]
    luck = 3.1 * y.std() * p.std() / math.sqrt(len(y)) + TINY
    if len(classes) > 2 or (y - y.mean()) @ p / len(y) > -luck:
        return ""
    mended = _losses(1 - y, P)
    if not lead(mended, _losses(y, P)).clear:
        return ""
    return (
        "This looks like the wrong column: 1 - p would bring the log loss down to "
        f'{number(mended.mean())}. p should be the chance of "{classes[1]}". Pass the other '
        "column, or give `classes` in the model's order."
    )


def _squashed_twice(y: np.ndarray, P: np.ndarray, baseline: np.ndarray) -> str:
    """Undoing a second squash must give probabilities again, and better ones."""
    count, low, high = P.shape[1], P.min(), P.max()
    if low < 1 / (math.e + count - 1) - ROUNDING or low == 0:
        return ""
    if high > math.e / (math.e + count - 1) + ROUNDING:
        return ""
    if count == 2 and P[:, 1].min() >= 0.5:
        squash, inner = "sigmoid", logit(P[:, 1])
        inner = np.column_stack([1 - inner, inner])
    else:
        squash, inner = "softmax", np.log(P)
        inner += 1 / count - inner.mean(axis=1, keepdims=True)
        # A timid model also stays near an even guess, but does not crowd against the limit.
        if inner.min() < -10 * ROUNDING or np.mean(inner.max(axis=1) > 0.85) < 0.1:
            return ""
    mended = _losses(y, inner)
    if not (lead(mended, _losses(y, P)).clear and lead(mended, baseline).clear):
        return ""
    return (
        f"The outputs look squashed twice: none is above {high:.3f}, as when probabilities go "
        f"through a second {squash}. Without it, the log loss would be {number(mended.mean())}."
    )


def _far_from_base_rate(y: np.ndarray, P: np.ndarray, classes: list[str]) -> str:
    """A class whose mean prediction is far from its share of the rows, and not by chance."""
    rows, count = P.shape
    shares = np.bincount(y, minlength=count) / rows
    means = np.einsum("ij->j", P).clip(rows * TINY, rows * (1 - TINY)) / rows
    # Chernoff's bound: a share this far from its mean has a chance below exp(-surprise).
    surprise = rows * (rel_entr(shares, means) + rel_entr(1 - shares, 1 - means))
    far = np.abs(logit(shares) - logit(means)) > math.log(FAR_ODDS)
    suspects = np.flatnonzero(far & (surprise > math.log(count / RARELY)))
    if not len(suspects):
        return ""
    k = 1 if count == 2 else suspects[surprise[suspects].argmax()]
    return (
        f'The mean predicted chance of class "{classes[k]}" is {percent(means[k])}, but '
        f"{percent(shares[k])} of the rows are in that class. The usual causes are class weights, "
        "resampling, or training on a different mix of classes."
    )
