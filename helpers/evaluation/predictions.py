"""Labels and predictions from any library, as class numbers and a table of probabilities."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from helpers.data.report import as_cell, counted, quoted

EXACT_SUM = 1e-5  # What float32 arithmetic can add to a row's sum.
ROUNDED_SUM = 0.021  # What a few probabilities written to two decimals can.


class Predictions(NamedTuple):
    y: np.ndarray  # each row's class number
    P: np.ndarray  # a column for each class
    classes: list[str]
    epsilon: float  # of the type that the probabilities came in, where scikit-learn clips
    notes: list[str]


def read_predictions(y: Any, p: Any, classes: Iterable[Any] | None) -> Predictions:
    """Check what `judge` was given, and match each label to its column."""
    labels, outputs = _array(y, "y"), _array(p, "p")
    if len(labels) != len(outputs):
        raise ValueError(f"y has {len(labels):,} rows but p has {len(outputs):,}.")
    if _has_fractions(labels) and not _has_fractions(outputs):
        raise ValueError("The arguments look swapped. Call judge(y, p), with the labels first.")
    notes: list[str] = []
    P = _probabilities(outputs, notes)
    count = P.shape[1]
    if labels.ndim == 2:
        one_hot = np.isin(labels, [0, 1]).all() and (labels.sum(axis=1) == 1).all()
        if not one_hot or labels.shape != P.shape:
            raise ValueError(f"y is a table, so it must be one-hot, with {count} columns like p.")
        codes, seen = labels.argmax(axis=1), list(getattr(y, "columns", range(count)))
        names = list(getattr(p, "columns", []) if classes is None else classes)
        # Where y and p have the same names, those match the columns. Otherwise position does.
        if not hasattr(y, "columns") or set(names) != set(seen):
            names = seen = seen if classes is None else names
    else:
        codes, found = pd.factorize(labels)
        if codes.min() < 0:
            raise ValueError(f"y has no label in row {codes.argmin()}. Leave out such rows.")
        seen = found.tolist()
        names = _usual_order(seen, p, count, notes) if classes is None else list(classes)
    place = {name: k for k, name in enumerate(names)}
    if not len(place) == len(names) == count:
        raise ValueError(f"`classes` needs {count} different names, in the order of p's columns.")
    if unknown := [label for label in seen if label not in place]:
        raise ValueError(f"y holds {unknown[0]!r}, which is not among the classes {[*place]}.")
    codes = np.array([place[label] for label in seen])[codes]
    epsilon = np.finfo(outputs.dtype if outputs.dtype.kind == "f" else float).eps
    return Predictions(codes, P, list(map(as_cell, names)), float(epsilon), notes)


def _array(values: Any, name: str) -> np.ndarray:
    """A flat array or a table. A single column counts as flat."""
    if hasattr(values, "detach"):  # A PyTorch tensor may track gradients, or be on a GPU.
        values = values.detach().cpu()
    if hasattr(values, "toarray"):  # scikit-learn's one-hot rows are sparse.
        values = values.toarray()
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values. Leave out those rows.")
    array = np.asarray(values)
    if array.ndim not in (1, 2) or array.size == 0:
        raise ValueError(f"{name} needs a value or a row a sample, but has shape {array.shape}.")
    return array[:, 0] if array.shape[1:] == (1,) else array


def _has_fractions(array: np.ndarray) -> bool:
    return array.dtype.kind == "f" and bool((array > np.floor(array)).any())


def _probabilities(outputs: np.ndarray, notes: list[str]) -> np.ndarray:
    """A column for each class. What is not a probability is refused, with the likely causes."""
    try:
        p = outputs.astype(float, casting="unsafe" if outputs.dtype == object else "same_kind")
    except (TypeError, ValueError):
        raise ValueError(
            "p must hold only numbers. Pass model.predict_proba(X), not model.predict(X)."
        ) from None
    low, high = p.min(), p.max()
    if np.isnan(low):
        raise ValueError(f"p is NaN in row {np.argwhere(np.isnan(p))[0, 0]}. Leave out such rows.")
    if low < 0 or high > 1:
        raise ValueError(
            f"p runs from {low:.8g} to {high:.8g}, but probabilities run from 0 to 1. "
            f"For scores (logits), pass {'sigmoid' if p.ndim == 1 else 'softmax'}(p). For logs, "
            "np.exp(p). For percentages, p / 100. For predicted labels, model.predict_proba(X)."
        )
    if p.ndim == 1:
        return np.array([1 - p, p]).T  # Stored by column, it is quicker to score.
    totals = np.einsum("ij->i", p)
    row = np.abs(totals - 1).argmax()
    if abs(totals[row] - 1) > ROUNDED_SUM:
        raise ValueError(
            f"Each row of p must sum to 1, but row {row} sums to {totals[row]:.4g}. For scores, "
            "pass softmax(p). For a separate sigmoid a class, pass normalise(p)."
        )
    if abs(totals[row] - 1) > EXACT_SUM:
        notes.append("Some rows of p do not quite sum to 1, so each was divided by its sum.")
        p /= totals[:, None]
    return p


def _usual_order(seen: list[Any], p: Any, count: int, notes: list[str]) -> list[Any]:
    """The class of each column, when nobody has said: its name, its number, or sorted order."""
    heading = list(getattr(p, "columns", []))
    if len(heading) == count and set(seen) <= set(heading):
        return heading
    if set(seen) <= set(range(count)):
        return [False, True] if isinstance(seen[0], bool) and count == 2 else [*range(count)]
    if len(seen) != count:
        raise ValueError(
            f"y holds {counted(len(seen), 'different label')}, but p is for {count} classes. "
            "Give p a column for each class, and name them, as in classes=model.classes_."
        )
    names = sorted(seen, key=lambda label: (isinstance(label, str), label))
    notes.append(f"The classes were taken in sorted order: {quoted(names)}.")
    return names
