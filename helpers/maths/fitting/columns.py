"""Recast raw columns as independent ones of ordinary size, which can give the same scores."""

from dataclasses import dataclass

import numpy as np

from helpers.maths.checks import Array, quietly

# A column is redundant when the others explain all but this share of it,
REDUNDANT = 1e-10
# and is replaced by the unexplained part when they explain all but this share.
CLOSE = 1e-3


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


def recast(X: Array) -> Columns:
    Z, centre, scale = _standardised(X)
    gram = Z.T @ Z
    recipe = np.diag(np.append(1, 1 / scale))
    lengths = np.sqrt(np.diag(gram))
    if not _plainly_independent(gram, lengths):
        # A large offset leaves a column fewer digits with which to differ from the others.
        rounding = 4 * np.spacing(np.abs(centre)) / scale * np.sqrt(len(Z))
        mix = _independent_mix(Z, np.maximum(REDUNDANT * lengths[1:], rounding), lengths[1:])
        Z, recipe = Z @ mix, recipe @ mix
        gram = Z.T @ Z
    return Columns(Z, gram, centre, recipe)


@quietly
def _standardised(X: Array) -> tuple[Array, Array, Array]:
    """Centre and scale by typical values, which one wild cell cannot spoil as it would a mean."""
    sample = X[:: 1 + len(X) // 200]
    centre = np.sort(sample, axis=0)[len(sample) // 2]
    scale = np.sort(np.abs(sample - centre), axis=0)[3 * len(sample) // 4]
    Z = np.empty((len(X), 1 + X.shape[1]))
    Z[:, 0] = 1
    np.subtract(X, centre, out=Z[:, 1:])
    mostly_constant = np.flatnonzero(scale == 0)
    scale[mostly_constant] = np.abs(Z[:, 1 + mostly_constant]).max(axis=0)
    scale[scale == 0] = 1
    if not (scale.min() > 1e-300 and scale.max() < 1e300):
        raise ValueError("A column of X is too large or too small to fit. Change its units.")
    Z *= np.append(1, 1 / scale)
    if not np.vdot(Z, Z) < 1e200:
        raise ValueError("A value in X is too far from the rest of its column to fit.")
    return Z, centre, scale


def _plainly_independent(gram: Array, lengths: Array) -> bool:
    return bool(lengths.all() and np.linalg.eigvalsh(gram / np.outer(lengths, lengths))[0] > 1e-6)


def _independent_mix(Z: Array, noise: Array, lengths: Array) -> Array:
    """A matrix that keeps Z's ones, drops its redundant columns and parts its close ones."""
    from scipy.linalg import qr

    # Taken in blocks that fit the processor's cache, the triangle of a QR is the same but quicker.
    blocks = np.array_split(Z, 1 + len(Z) // (40 * Z.shape[1] + 1000))
    triangle = np.linalg.qr(np.vstack([np.linalg.qr(rows, mode="r") for rows in blocks]), mode="r")
    # In units of its own noise, a column that still adds more than 1 adds something real.
    noise = np.maximum(noise, 1e-300)
    pivoted, order = qr(triangle[1:, 1:] / noise, mode="r", pivoting=True)
    kept = order[: np.count_nonzero(np.abs(np.diag(pivoted)) > 1)]
    used = np.append(0, 1 + kept)
    triangle = np.linalg.qr(triangle[:, used], mode="r")
    close = np.append(False, np.abs(np.diag(triangle)[1:]) < CLOSE * lengths[kept])
    parted = np.where(close, np.linalg.inv(triangle) * np.sqrt(len(Z)), np.eye(len(used)))
    mix = np.zeros((Z.shape[1], len(used)))
    mix[used] = parted
    return mix
