"""Turn what a caller passed into arrays, or say in words what is wrong with it."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[np.float64]
Classes: TypeAlias = NDArray[np.intp]

# Wide enough for a softmax computed in float32, or probabilities printed to six places.
SUM_TOLERANCE = 1e-5

# Infinity and zero are right answers here, so reaching them deserves no warning.
quietly = np.errstate(divide="ignore", over="ignore", under="ignore")


def numbers(values: ArrayLike, name: str) -> Array:
    """At least one real number and no NaN. Infinity is allowed."""
    array = _real(values, name)
    if array.dtype.kind == "f" and np.count_nonzero(np.isnan(array)):
        raise ValueError(f"{name} contains NaN: a value is missing or is not a number.")
    return array.astype(float, copy=False)


def finite(values: ArrayLike, name: str) -> Array:
    """Numbers, none of them infinite."""
    array = _real(values, name)
    if array.dtype.kind == "f" and np.count_nonzero(np.isfinite(array)) < array.size:
        _refuse(np.isinf(numbers(array, name)), array, name, "finite numbers")
    return array.astype(float, copy=False)


def probabilities(values: ArrayLike, name: str) -> Array:
    """Numbers from 0 to 1."""
    array = numbers(values, name)
    _refuse((array < 0) | (array > 1), array, name, "probabilities from 0 to 1")
    return array


def labels(values: ArrayLike) -> Array:
    """One 0 or 1 a sample."""
    y = numbers(values, "y")
    _refuse((y != 0) & (y != 1), y, "y", "the labels 0 and 1")
    if y.ndim > 1 and y.size != max(y.shape):
        raise ValueError(f"y must hold one label a sample, but has shape {y.shape}.")
    return y


def class_numbers(values: ArrayLike, count: int) -> Classes:
    """One whole number a sample, from 0 up to but not including `count`."""
    y = numbers(values, "y")
    if y.ndim != 1:
        raise ValueError(f"y must be a flat list of class numbers, but has shape {y.shape}.")
    wrong = (y < 0) | (y >= count) | (y != np.floor(y))
    _refuse(wrong, y, "y", f"class numbers: whole numbers from 0 to {count - 1}")
    return y.astype(np.intp)


def paired(y: Array, p: Array) -> tuple[Array, Array]:
    """Truths and predictions of one shape. numpy would pair a column with every item of a row."""
    if y.shape != p.shape:
        raise ValueError(
            f"The truths have shape {y.shape} but the predictions have shape {p.shape}. "
            "Each truth needs exactly one prediction."
        )
    return y, p


def classes_and_rows(y: ArrayLike, P: ArrayLike) -> tuple[Classes, Array]:
    """Class numbers and, for each, a row of probabilities that sums to 1."""
    P = probabilities(P, "P")
    if P.ndim != 2:
        raise ValueError(f"P needs a row a sample and a column a class, but has shape {P.shape}.")
    classes = class_numbers(y, P.shape[1])
    if len(classes) != len(P):
        raise ValueError(
            f"y has shape {classes.shape} but P has shape {P.shape}. Each truth needs one row."
        )
    totals = np.einsum("ij->i", P)
    worst = np.argmax(np.abs(totals - 1))
    if abs(totals[worst] - 1) > SUM_TOLERANCE:
        raise ValueError(f"Each row of P must sum to 1, but row {worst} sums to {totals[worst]:g}.")
    return classes, P


def log_limits(clip: float) -> tuple[float, float]:
    """The logs of `clip` and `1 - clip`. The latter itself would round to 1 for a tiny clip."""
    eps = numbers(clip, "clip")
    if eps.ndim or not 0 <= eps <= 0.5:
        raise ValueError(f"clip must be one number from 0 to 0.5, not {clip}.")
    return float(np.log(eps)), float(np.log1p(-eps))


def amounts(values: ArrayLike) -> Array:
    """Rows that can be divided by their sums: nothing negative, and not all zeros."""
    p = np.atleast_1d(finite(values, "p"))
    _refuse(p < 0, p, "p", "no negative numbers")
    if not p.any(axis=-1).all():
        raise ValueError("All zeros cannot be normalised: their sum is 0, and 0 / 0 has no answer.")
    return p


def below_top(values: ArrayLike) -> Array:
    """Each row of scores less its highest, which must stand alone if it is infinite."""
    z = np.atleast_1d(numbers(values, "z"))
    top = z.max(axis=-1, keepdims=True)
    if np.isfinite(top).all():
        return z - top
    if (np.isinf(top) & ((z == top).sum(axis=-1, keepdims=True) > 1)).any():
        raise ValueError("The highest scores in a row tie at infinity, so softmax has no answer.")
    return np.subtract(z, top, out=np.zeros_like(z), where=z != top)


def _real(values: ArrayLike, name: str) -> NDArray[Any]:
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values, which count as missing. Leave them out.")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} have different lengths.") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty. It needs at least one value.")
    if array.dtype.kind in "biuf":
        return array
    # A table with columns of several types arrives as objects. Text is never read as a number.
    if array.dtype == object and not any(issubclass(t, str) for t in set(map(type, array.flat))):
        try:
            return array.astype(float)
        except (TypeError, ValueError, OverflowError):
            pass
    raise ValueError(f"{name} must hold only real numbers, with no text and none missing.")


def _refuse(wrong: NDArray[np.bool_], array: Array, name: str, wanted: str) -> None:
    if np.count_nonzero(wrong):
        raise ValueError(f"{name} must hold {wanted}, but contains {array[wrong][0]}.")
