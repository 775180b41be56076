"""The two kinds of exercise: one right answer for each input, or many."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from helpers.learner import describe, describe_call, explain, is_blank
from helpers.practice.diagnosis import Mistake, Slip, Symptom, by_imitation, by_pattern, by_symptom
from helpers.practice.trial import Arguments, Function, Trial, attempt, quietly
from helpers.practice.verdict import Grade, Verdict

LONGEST_PRINT = 300


@dataclass(frozen=True, kw_only=True, repr=False)
class Check(ABC):
    role: str  # The name under which a figure takes the function.
    inputs: Sequence[Arguments]  # Simplest first, since the first to fail is shown.

    def __call__(self, function: Function, figure: Function | None = None) -> Verdict:
        """Judge the function. If it was attempted, it then drives the figure, right or wrong."""
        if not callable(function):
            raise TypeError(
                f"A check takes the function itself, not {describe(function)}. "
                "Give its name with no brackets after it."
            )
        if is_blank(function):
            return Verdict(Grade.BLANK, "Put your code in place of `...` and run the cell again.")
        with quietly():
            verdict = self.judge(function)
        if figure is None:
            return verdict
        return replace(verdict, figure=partial(figure, **{self.role: function}))

    @abstractmethod
    def judge(self, function: Function) -> Verdict: ...


@dataclass(frozen=True, kw_only=True, repr=False)
class Exercise(Check):
    """The function must agree with `answer`."""

    answer: Function
    mistakes: Sequence[Mistake] = ()
    slips: Sequence[Slip] = ()
    symptoms: Sequence[Symptom] = ()
    swapped: str = ""  # Advice for a function that works with its arguments the other way round.
    hard_inputs: Sequence[Arguments] = ()  # Tried once all the others are right.
    hard_symptoms: Sequence[Symptom] = ()

    def judge(self, function: Function) -> Verdict:
        trials = [attempt(function, args, self.answer(*args)) for args in self.inputs]
        for trial in trials:
            if not trial.gave(trial.expected):
                advice = (
                    self._imitated(function, trials)
                    or by_symptom(trial, self.symptoms)
                    or by_pattern(trials)
                )
                return Verdict(Grade.WRONG, "", advice, evidence(function, trial))
        for args in self.hard_inputs:
            trial = attempt(function, args, self.answer(*args))
            if not trial.gave(trial.expected):
                advice = by_symptom(trial, self.hard_symptoms)
                summary = "The ordinary cases all pass, but a harder one does not."
                return Verdict(Grade.NEARLY, summary, advice, evidence(function, trial))
        return _right(len(self.inputs) + len(self.hard_inputs))

    def _imitated(self, function: Function, trials: Sequence[Trial]) -> list[str] | None:
        diagnose = partial(
            by_imitation, answer=self.answer, mistakes=self.mistakes, slips=self.slips
        )
        advice = diagnose(trials)
        if advice is not None or not self.swapped:
            return advice
        advice = diagnose([attempt(lambda a, b: function(b, a), args) for args in self.inputs])
        return None if advice is None else [self.swapped, *advice]


@dataclass(frozen=True, kw_only=True, repr=False)
class Puzzle(Check):
    """Any result passes in which `flaw(result, *args)` finds nothing to say."""

    wanted: str
    flaw: Function

    def judge(self, function: Function) -> Verdict:
        for args in self.inputs:
            trial = attempt(function, args, self.wanted)
            if trial.got is None:
                return Verdict(Grade.WRONG, "", by_symptom(trial), evidence(function, trial))
            if flaw := self.flaw(trial.got, *args):
                return Verdict(Grade.WRONG, "", [flaw], evidence(function, trial))
        return _right(len(self.inputs))


def _right(count: int) -> Verdict:
    return Verdict(Grade.RIGHT, f"Your function passed on all {count} inputs.")


def evidence(function: Function, trial: Trial) -> dict[str, str]:
    rows = {
        "Tried": describe_call(function, trial.args),
        "Expected": trial.expected if isinstance(trial.expected, str) else describe(trial.expected),
    }
    if trial.error is None:
        rows["Got"] = describe(trial.got)
    else:
        rows["Error"] = explain(trial.error)
    if printed := trial.printed.strip():
        rows["Printed"] = printed[:LONGEST_PRINT] + "..." * (len(printed) > LONGEST_PRINT)
    return rows
