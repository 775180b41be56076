"""Score a model's own predictions against the base rate, with nothing refitted."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from helpers.data.report import Report, Table, Verdict, counted, quoted
from helpers.evaluation.predictions import read_predictions
from helpers.evaluation.scores import Scores, log_losses, number, percent
from helpers.evaluation.slips import slips
from helpers.evaluation.uncertainty import MARGIN, lead


def judge(y: Any, p: Any, classes: Iterable[Any] | None = None) -> "Judgement":
    """Say how good the predictions `p` are for the true labels `y`.

    `p` is one probability a row, or a table with a column for each class. `classes` names those
    columns in order. Without it, whole numbers are column numbers and other labels are sorted.
    """
    return Judgement(y, p, classes)


class Judgement(Report):
    """What `judge` found. It prints as text, and a notebook shows it with a figure."""

    def __init__(self, labels: Any, p: Any, named: Iterable[Any] | None) -> None:
        y, P, classes, epsilon, notes = read_predictions(labels, p, named)
        self.truths, self.probabilities, self.classes = y, P, classes
        # A pandas index is how the user knows the rows.
        self._index = labels.index if hasattr(labels, "iloc") else pd.RangeIndex(len(y))
        shares = np.bincount(y, minlength=len(classes)) / len(y)
        self._losses, baseline = log_losses(y, P), 0 - np.log(shares[y])
        self.log_loss, self.baseline_log_loss = float(self._losses.mean()), float(baseline.mean())
        scores = Scores(y, P, self._losses)
        # As in scikit-learn, the Brier score adds up the classes, unless there are only two.
        scale = 0.5 if len(classes) == 2 else 1
        self.brier = scale * len(classes) * scores.mse
        self.baseline_brier = scale * float(1 - shares @ shares)
        self.accuracy, self.baseline_accuracy = scores.accuracy, float(shares.max())
        self._worst = scores.worst(self._index, classes)
        self.worst_rows = self._worst.index.to_numpy()
        self.notes = [*slips(y, P, classes, baseline), *self._on_clipping(epsilon), *notes]
        self._lead = lead(self._losses, baseline)
        if self._lead.size < 0:
            # The baseline has seen these labels, which is worth half a nat for each share.
            self._lead.margin += (int(np.count_nonzero(shares)) - 1) / (2 * len(y))
        self.beats_baseline = self._lead.clear

    @property
    def verdict(self) -> str:
        if self.baseline_accuracy == 1:
            only = self.classes[self.truths[0]]
            return f'Every row is "{only}", so nothing can beat the baseline. Add another class.'
        return self._lead.over_baseline("your model", "log loss")

    def parts(self) -> list[str | Table]:
        rate = "each class's share of the rows"
        if len(self.classes) == 2:
            rate = f'the base rate, {percent(self.truths.mean())} for "{self.classes[1]}"'
        losses = self.log_loss, self.baseline_log_loss
        rows = [
            ["log loss", *map(number, losses)],
            ["Brier score", number(self.brier), number(self.baseline_brier)],
            ["accuracy", percent(self.accuracy), percent(self.baseline_accuracy)],
            ["exp(-loss)", *(percent(math.exp(-loss)) for loss in losses)],
        ]
        scores = pd.DataFrame(rows, columns=["measure", "your model", "baseline"])
        return [
            Verdict(self.verdict),
            *self.notes,
            f"The baseline always predicts {rate}. {MARGIN} "
            "exp(-loss) is the typical chance given to the true class.",
            Table(f"Results on {counted(len(self.truths), 'row')}", scores),
            self._worst_table(),
        ]

    def figure(self) -> Any:
        """The reliability diagram. With two classes it is live, and has the threshold beside it."""
        from helpers.evaluation import reliability, threshold

        if len(self.classes) == 2:
            return threshold.threshold(self)
        return reliability.picture(self.truths, self.probabilities)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/html": self._repr_html_(), "text/plain": repr(self)}, raw=True)
        display(self.figure())

    def _on_clipping(self, epsilon: float) -> list[str]:
        """Why the log loss is infinite, and what scikit-learn would say where that differs."""
        if self._losses.max() <= -math.log(epsilon):
            return []
        clipped = self._losses.clip(max=-math.log(epsilon)).mean()
        theirs = f"scikit-learn clips at {epsilon:.2g}, and would report {number(clipped)}."
        if len(certain := self._index[np.isinf(self._losses)]):
            rows = f"{counted(len(certain), 'row')} ({quoted(certain)})"
            return [f"The log loss is infinite: {rows} gave the true class no chance. {theirs}"]
        return [f"Some true classes were given almost no chance. {theirs}"]

    def _worst_table(self) -> Table:
        losses, caption = self._losses[self.worst_rows], "The worst rows"
        if 0 < self.log_loss < math.inf:
            caption += f": {percent(round(losses.sum() / self._losses.sum(), 9))} of the loss"
        return Table(caption, self._worst.assign(loss=[*map(number, losses)]))
