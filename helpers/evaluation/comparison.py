"""What `compare` found, which of its gaps are clear, and how it is put into words."""

from typing import Any, NamedTuple

import pandas as pd

from helpers.data.report import Report, Table, Verdict, counted, quoted
from helpers.evaluation.columns import Split
from helpers.evaluation.scores import Scores, number, percent
from helpers.evaluation.uncertainty import MARGIN, Lead, lead

SHOWN_FEATURES = 6


class ModelResult(NamedTuple):
    training: Scores
    held_out: Scores
    model: Any  # None for the baseline


class Comparison(Report):
    """Each model's results on one table. It prints as text, and a notebook shows it as tables."""

    def __init__(
        self, label: str, features: pd.DataFrame, data: Split, rungs: dict[str, ModelResult]
    ) -> None:
        self.label, self.classes = label, data.classes
        self.rungs = rungs  # the baseline first, and the model trained on log loss last
        self.left_out = len(features) - len(data.y)
        self.held_out_positions = data.positions[data.training_rows :]
        on_fits = dict.fromkeys(each.model.note for each in rungs.values() if each.model)
        self.notes = [*data.notes, *filter(None, on_fits)]
        self._two, self._last = len(self.classes) == 2, list(rungs)[-1]
        self.predictions = {
            name: each.held_out.P[:, 1] if self._two else each.held_out.P
            for name, each in rungs.items()
        }
        last = rungs[self._last].held_out
        self.truths, self.probabilities = last.y, last.P
        self._worst = last.worst(features.index[self.held_out_positions], self.classes)
        self.worst_rows = features.iloc[self.held_out_positions[self._worst.index]]
        self.beats_baseline, self._on_baseline = self._against_baseline()
        self.better_loss, self._on_losses = self._loss_against_loss()
        self.verdict = f"{self._on_baseline} {self._on_losses}"

    def _lead(self, name: str, other: str, measure: str) -> Lead:
        ours, theirs = (self.rungs[each].held_out.losses[measure] for each in (name, other))
        return lead(ours, theirs, len(self.classes) if measure == "MSE" else 1)

    def _against_baseline(self) -> tuple[bool, str]:
        # One confident mistake can ruin the log loss of a model that is nearly always right, and
        # a line has no log loss. So MSE gets a say too.
        tries = [(self._last, "log loss"), *((name, "MSE") for name in list(self.rungs)[:0:-1])]
        clear = [each for each in tries if self._lead(each[0], "baseline", each[1]).clear]
        name, measure = (clear or tries)[0]
        gap = self._lead(name, "baseline", measure)
        return gap.clear, gap.over_baseline(full_name(name), measure)

    def _loss_against_loss(self) -> tuple[str | None, str]:
        """Each loss is favoured by its own measure, so a winner must be clear by two."""
        if not self.beats_baseline:
            return None, "No model clearly beats the baseline, so the losses are not ranked."
        if self.rungs[self._last].model.separable:
            return None, "The losses are not ranked: the result depends on where each fit stopped."
        if self._two:
            other, measure, pair = "sigmoid with squared error", "log loss", "the two sigmoids"
        else:  # A line has no log loss.
            other, measure, pair = "least squares", "error rate", "softmax and least squares"
        first, second = (self._lead(self._last, other, each) for each in (measure, "MSE"))
        if abs(first.size) <= first.margin:  # One gap that could be luck is reason enough.
            gap = f"{number(abs(first.size))} ± {number(first.margin)}"
            return None, f"Neither loss is clearly better: {pair} differ in {measure} by {gap}."
        against = "the other sigmoid" if self._two else f"{other} (a different model too)"
        ours = f"{full_name(self._last)}'s {measure} is {first}, and its MSE is {second}"
        gaps = f"Against {against}, {ours}."
        if first.clear and second.clear:
            return "log loss", f"Training on log loss did clearly better. {gaps}"
        if first.clearly_behind and second.clearly_behind:
            return "squared error", f"Training on squared error did clearly better. {gaps}"
        return None, f"Neither loss is clearly better. {gaps}"

    def parts(self) -> list[str | Table]:
        coding = f"The classes are {quoted(self.classes)}"
        if self._two:
            coding = f'"{self.classes[1]}" counts as 1 and "{self.classes[0]}" as 0'
        caption = f'Predicting "{self.label}" on {counted(len(self.truths), "test row")}'
        features = self.worst_rows.iloc[:, :SHOWN_FEATURES].set_axis(self._worst.index)
        worst = pd.concat([self._worst, features], axis=1)
        return [
            Verdict(self._on_baseline),
            Verdict(self._on_losses),
            f"{MARGIN} The baseline ignores the features. {coding}.",
            *self.notes,
            Table(caption, self._scores()),
            Table(f"The worst rows for {full_name(self._last)}", worst),
        ]

    def _scores(self) -> pd.DataFrame:
        rows = []
        for name, (_, test, _) in self.rungs.items():
            loss = "none: outside 0 to 1" if test.log_loss is None else number(test.log_loss)
            scores = percent(test.accuracy), f"{test.mistakes:,}", number(test.mse), loss
            rows.append([full_name(name), *scores])
        return pd.DataFrame(rows, columns=["model", "accuracy", "mistakes", "MSE", "log loss"])


def full_name(name: str) -> str:
    return "logistic regression" if name == "logistic" else name
