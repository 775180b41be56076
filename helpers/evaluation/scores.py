"""How `judge` and `compare` score a model, and how they write numbers."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

WORST_ROWS = 5


@dataclass(init=False)
class Scores:
    """How one model's outputs `P`, with a column for each class, did on one set of rows."""

    mistakes: int
    accuracy: float
    mse: float  # over rows and classes
    log_loss: float | None  # None if an output is outside 0 to 1

    def __init__(self, y: np.ndarray, P: np.ndarray, row_losses: np.ndarray) -> None:
        self.y, self.P, count = y, P, P.shape[1]
        # Of two classes, a tie goes to class 1, as in the lessons.
        wrong = y != (P.argmax(axis=1) if count > 2 else P[:, 1] >= 0.5)
        errors = P - np.equal.outer(y, np.arange(count))
        squares = np.einsum("ij,ij->i", errors, errors) / count
        self.losses = {"error rate": wrong, "MSE": squares, "log loss": row_losses}
        self.mistakes = int(np.count_nonzero(wrong))
        self.accuracy, self.mse = (len(y) - self.mistakes) / len(y), float(squares.mean())
        self.log_loss = None if np.isnan(row_losses).any() else float(row_losses.mean())

    def worst(self, index: pd.Index, classes: list[str]) -> pd.DataFrame:
        """The rows with the largest log loss, indexed by their places and named by `index`."""
        losses = self.losses["log loss"]
        # Rounding keeps equal rows in one order on every machine.
        rows = pd.Series(losses.round(9)).nlargest(WORST_ROWS).index
        cells = [(index[i], classes[self.y[i]], f"{math.exp(-losses[i]):#.3g}") for i in rows]
        return pd.DataFrame(cells, rows, [index.name or "row", "truth", "chance given to it"])


def log_losses(y: np.ndarray, P: np.ndarray) -> np.ndarray:
    """Each row's log loss, which is never clipped."""
    with np.errstate(divide="ignore"):
        return 0 - np.log(P[np.arange(len(y)), y])


def number(value: float) -> str:
    """A loss to three decimals, or to two digits where that would hide it."""
    if math.isinf(value):
        return "infinity"
    return f"{value:z.3f}" if value == 0 or 0.001 <= value < 1e6 else f"{value:.2g}"


def percent(share: float) -> str:
    """A share, which reads 0% or 100% only when it is exactly that."""
    gap = min(share, 1 - share)
    decimals = 1 if gap <= 0 or gap >= 0.001 else min(1 - math.floor(math.log10(100 * gap)), 8)
    return f"{share:.{decimals}%}"
