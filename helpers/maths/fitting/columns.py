"""Recast raw columns as independent ones of ordinary size, which can give the same scores."""

from dataclasses import dataclass

import numpy as np

from helpers.maths.checks import Array, quietly

# A column is redundant when the others explain all but this share of it,
REDUNDANT = 1e-10
# and is replaced by the unexplained part when they explain all but this share.
CLOSE = 1e-3
# This many rows at a time stay in the processor's cache.
BLOCK = 1000


@dataclass(frozen=True)
class Columns:
    """`Z` is a column of ones beside `X - centre`, all times `recipe`. `gram` is `Z.T @ Z`."""

    Z: Array
    gram: Array
    centre: Array
    recipe: Array

    def raw(self, parameters: Array) -> tuple[Array, Array]:
        """The bias and weights on X that give the scores `Z @ parameters`."""
        both = self.recipe @ parameters
        return both[0] - self.centre @ both[1:], both[1:]

    @property
    def note(self) -> str:
        given, used = self.recipe.shape
        if used == given:
            return ""
        if given > len(self.Z):
            return "There are too few rows for this many columns, so other weights fit as well."
        which = "One column is" if given - used == 1 else f"{given - used} columns are"
        return f"{which} constant or can be worked out from the others, and so got no weight."


@quietly
def recast(X: Array) -> Columns:
    centre, scale = _typical(X)
    factors = np.append(1, 1 / scale)
    Z = np.empty((len(X), len(factors)))
    gram = np.zeros((len(factors), len(factors)))
    for start in range(0, len(X), BLOCK):
        block = Z[start : start + BLOCK]
        block[:, 0] = 1
        np.subtract(X[start : start + BLOCK], centre, out=block[:, 1:])
        block *= factors
        with np.errstate(invalid="ignore"):
            gram += block.T @ block
    lengths = np.sqrt(np.diag(gram))
    if not lengths.max() < 1e100:
        raise ValueError("A value in X is too far from the rest of its column to fit.")
    # A large offset leaves a column fewer digits with which to differ from the others.
    rounding = 4 * np.spacing(np.abs(centre)) / scale * np.sqrt(len(Z))
    noise = np.clip(rounding, REDUNDANT * lengths[1:] + 1e-300, 1e100)
    if _plainly_independent(gram - np.diag(np.append(0, noise**2)), lengths):
        return Columns(Z, gram, centre, np.diag(factors))
    mix = _independent_mix(Z, noise, lengths[1:])
    Z = Z @ mix
    return Columns(Z, Z.T @ Z, centre, factors[:, None] * mix)


def _typical(X: Array) -> tuple[Array, Array]:
    """Each column's centre and scale, found so that one wild cell cannot spoil them."""
    sample = X[:: 1 + len(X) // 200]
    centre = np.sort(sample, axis=0)[len(sample) // 2]
    scale = np.sort(np.abs(sample - centre), axis=0)[3 * len(sample) // 4]
    mostly_constant = scale == 0
    scale[mostly_constant] = np.abs(X[:, mostly_constant] - centre[mostly_constant]).max(axis=0)
    scale[scale == 0] = 1
    if not (scale.min() > 1e-300 and scale.max() < 1e300):
        raise ValueError("A column of X is too large or too small to fit. Change its units.")
    return centre, scale


def _plainly_independent(gram: Array, lengths: Array) -> bool:
    return bool(lengths.all() and np.linalg.eigvalsh(gram / np.outer(lengths, lengths))[0] > 1e-6)


def _independent_mix(Z: Array, noise: Array, lengths: Array) -> Array:
    """A matrix that keeps Z's ones, drops its redundant columns and parts its close ones."""
    from scipy.linalg import qr

    # Taken a block at a time, the triangle of a QR is the same but quicker.
    blocks = np.array_split(Z, 1 + len(Z) // max(BLOCK, 10 * Z.shape[1]))
    triangle = _triangle(np.vstack([_triangle(block) for block in blocks]))
    # In units of its own noise, a column that still adds more than 1 adds something real.
    pivoted, order = qr(triangle[1:, 1:] / noise, mode="r", pivoting=True)
    kept = order[: np.count_nonzero(np.abs(np.diag(pivoted)) > 1)]
    used = np.append(0, 1 + kept)
    triangle = _triangle(triangle[:, used])
    close = np.append(False, np.abs(np.diag(triangle)[1:]) < CLOSE * lengths[kept])
    parted = np.where(close, np.linalg.inv(triangle) * np.sqrt(len(Z)), np.eye(len(used)))
    mix = np.zeros((Z.shape[1], len(used)))
    mix[used] = parted
    return mix


def _triangle(matrix: Array) -> Array:
    """The R of a QR. Its diagonal holds what each column adds to the ones before it."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))
