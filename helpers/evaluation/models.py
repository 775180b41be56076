"""Fit each of the lessons' models to a table's training set, and score it on the test set."""

import sys
from collections.abc import Callable, Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import log_expit, logsumexp

from helpers import maths
from helpers.evaluation.columns import split
from helpers.evaluation.comparison import Comparison, ModelResult, full_name
from helpers.evaluation.scores import Scores, log_losses

QUICK_SIZE = 100_000  # Cells times classes. Smaller fits end before anyone would wonder.
ROUNDING = 1e-12
TWO_CLASSES = {
    "line": maths.fit_line,
    "sigmoid with squared error": maths.fit_sigmoid_mse,
    "logistic": maths.fit_logistic,
}
MORE_CLASSES = {
    "least squares": maths.fit_line,
    "one-vs-rest": maths.fit_one_vs_rest,
    "softmax": maths.fit_softmax,
}


def compare(
    table: pd.DataFrame,
    label: Hashable,
    features: Iterable[Hashable] | str,
    *,
    seed: int = 0,
    progress: Callable[[float, str], object] | None = None,
) -> Comparison:
    """Predict `label` from `features` with each of the lessons' models, and say how each did.

    A quarter of each class, picked by `seed`, is the test set. Large fits say which is running,
    unless `progress` is given. That is called before each step and at the end, with the fraction
    done and a few words.
    """
    if not isinstance(table, pd.DataFrame):
        raise ValueError("compare needs a DataFrame. Read a file with read_table(path) first.")
    if progress:
        progress(0, "Preparing the columns")
    many = isinstance(features, Iterable) and not isinstance(features, str)
    chosen: list[Hashable] = list(dict.fromkeys(features)) if many else [features]
    data = split(table, label, chosen, seed)
    X, y, train, count = data.X, data.y, data.training_rows, len(data.classes)
    if progress is None:
        progress = _print_progress if X.size * count > QUICK_SIZE else lambda fraction, words: None
    one_hot = np.eye(count)[y]

    def scored(P: np.ndarray, row_losses: np.ndarray, model: Any = None) -> ModelResult:
        parts = slice(train), slice(train, None)
        training, test = (Scores(y[rows], P[rows], row_losses[rows]) for rows in parts)
        return ModelResult(training, test, model)

    shares = np.broadcast_to(one_hot[:train].mean(axis=0), one_hot.shape)
    results = {"baseline": scored(shares, log_losses(y, shares))}
    for step, (name, fit) in enumerate((TWO_CLASSES if count == 2 else MORE_CLASSES).items(), 1):
        progress(step / 4, f"Fitting model {step} of 3, {full_name(name)}")
        model = fit(X.iloc[:train], one_hot[:train] if name == "least squares" else y[:train])
        results[name] = scored(*_outputs_and_losses(name, model, X, y), model)
    progress(1, "Done")
    return Comparison(str(label), table[chosen], data, results)


def _print_progress(fraction: float, words: str) -> None:
    # A notebook paints stderr red, and a script's stdout may be going to a file.
    stream = sys.stdout if "ipykernel" in sys.modules else sys.stderr
    print((words if fraction < 1 else "").ljust(60), end="\r", file=stream, flush=True)


def _outputs_and_losses(
    name: str, model: Any, X: pd.DataFrame, y: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A column for each class, and each row's log loss: NaN where they are not probabilities."""
    P, z = model.predict(X), model.scores(X)
    if P.ndim == 1:
        P, z = np.column_stack([1 - P, P]), np.column_stack([np.zeros_like(z), z])
    if name in ("line", "least squares"):
        # An output that is 0 or 1 but for rounding error has not left the range.
        P = np.where(np.abs(P - P.round()) < ROUNDING, P.round(), P)
        inside = ((P >= 0) & (P <= 1)).all(axis=1, keepdims=True)
        return P, log_losses(y, np.where(inside, P, np.nan))
    if name == "one-vs-rest":  # Dividing sigmoids by their sum is the softmax of their logs.
        z = log_expit(z)
    # From the scores, a loss is finite even where its probability rounds to 0.
    return P, logsumexp(z, axis=1) - z[np.arange(len(y)), y]
