"""Best fits of the lessons' models. Each has a bias, takes raw columns and adds no penalty."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.checks import Array, Classes, class_numbers, finite, labels, quietly
from helpers.maths.fitting.columns import Columns, recast
from helpers.maths.fitting.solve import SEPARABLE, least_log_loss, least_squared_error
from helpers.maths.squashing import sigmoid, softmax


@dataclass(frozen=True, eq=False)
class Model:
    """A fitted model. Its scores are `bias + X @ weights`.

    With one output, `bias` is a number and `weights` has one entry for each column of X.
    With several classes, both gain a last axis with one entry a class.
    """

    bias: Any
    weights: Array
    squash: Callable[[Array], Array] = field(repr=False)
    names: list[object] = field(repr=False)  # of the columns, if X was a DataFrame
    separable: bool
    note: str  # what the reader should know about this fit, if anything

    @quietly
    def scores(self, X: ArrayLike) -> Array:
        """The scores before squashing, one for each row of X (and each class)."""
        names, X = _names(X), _table(X)
        if X.shape[1] != len(self.weights):
            raise ValueError(
                f"The model was fitted to {len(self.weights)} columns, but X has {X.shape[1]}. "
                "X needs a row for each sample."
            )
        if names and self.names and names != self.names:
            raise ValueError(f"The model was fitted to the columns {self.names}, not {names}.")
        return self.bias + X @ self.weights

    def predict(self, X: ArrayLike) -> Array:
        """Outputs or probabilities, not labels."""
        return self.squash(self.scores(X))


def fit_line(X: ArrayLike, y: ArrayLike) -> Model:
    """Least squares. A `y` with a 0/1 column for each class gets a line for each class."""
    y = finite(y, "y")
    if y.ndim not in (1, 2):
        raise ValueError(f"y needs one value or one row a sample, but has shape {y.shape}.")
    columns = _columns(X, y)
    # Measuring from one of the truths stops a large offset in y from swamping the weights.
    parameters = np.linalg.solve(columns.gram, columns.Z.T @ (y - y[0]))
    parameters[0] += y[0]
    return _model(X, columns, parameters, np.asarray)


def fit_sigmoid_mse(X: ArrayLike, y: ArrayLike) -> Model:
    """A sigmoid with squared error. This loss can have several valleys; three starts are tried."""
    y, _ = _classes(labels(y))
    columns = _columns(X, y)
    parameters, note = least_squared_error(columns, y)
    return _model(X, columns, parameters[0], sigmoid, note)


def fit_logistic(X: ArrayLike, y: ArrayLike) -> Model:
    """A sigmoid with log loss."""
    y, _ = _classes(labels(y))
    columns = _columns(X, y)
    parameters, note = least_log_loss(columns, y, 2)
    return _model(X, columns, parameters[0], sigmoid, note)


def fit_one_vs_rest(X: ArrayLike, y: ArrayLike) -> Model:
    """A logistic fit for each class. It predicts their probabilities divided by their sum."""
    y, count = _classes(y)
    columns = _columns(X, y)
    fits = [least_log_loss(columns, (y == k).astype(np.intp), 2) for k in range(count)]
    parameters = np.vstack([fit.parameters for fit in fits]).T
    return _model(X, columns, parameters, _normalised_sigmoids, *(fit.note for fit in fits))


def fit_softmax(X: ArrayLike, y: ArrayLike) -> Model:
    """A softmax with cross-entropy. Only differences of scores matter, so they sum to 0."""
    y, count = _classes(y)
    columns = _columns(X, y)
    parameters, note = least_log_loss(columns, y, count)
    parameters = np.vstack([np.zeros(parameters.shape[1]), parameters])
    return _model(X, columns, (parameters - parameters.mean(axis=0)).T, softmax, note)


@quietly
def _normalised_sigmoids(z: Array) -> Array:
    # normalise(sigmoid(z)), worked in logs because far from the data every sigmoid can round to 0.
    return softmax(-np.logaddexp(0, -z))


def _model(
    X: ArrayLike, columns: Columns, parameters: Array, squash: Callable[[Array], Array], *notes: str
) -> Model:
    note = " ".join(filter(None, dict.fromkeys([*notes, columns.note])))
    return Model(*columns.raw(parameters), squash, _names(X), SEPARABLE in notes, note)


def _names(X: ArrayLike) -> list[object]:
    return list(getattr(X, "columns", []))


def _table(X: ArrayLike) -> Array:
    X = finite(X, "X")
    if X.ndim > 2:
        raise ValueError(f"X needs a row a sample and a column a feature, but has shape {X.shape}.")
    return X if X.ndim == 2 else X.reshape(-1, 1)


def _columns(X: ArrayLike, y: Array | Classes) -> Columns:
    X = _table(X)
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} rows but y has {len(y)}. Each row needs one truth.")
    return recast(X)


def _classes(values: ArrayLike) -> tuple[Classes, int]:
    """Class numbers in which every class has a row, and how many classes there are."""
    y = finite(values, "y")
    count = len(np.unique(y))
    if count == 1:
        raise ValueError("y holds one class only. A classifier needs rows of at least two.")
    return class_numbers(y, count), count
