"""A check of a learner's function, and its usual kind: one right answer for each input."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from helpers.learner import describe, is_blank
from helpers.practice.diagnosis import Mistake, Slip, Symptom, by_imitation, by_pattern, by_symptom
from helpers.practice.trial import Arguments, Function, Trial, attempt, silenced
from helpers.practice.verdict import Grade, Verdict, right_on, wrong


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
        with silenced():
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
                return wrong(trial, advice)
        for args in self.hard_inputs:
            trial = attempt(function, args, self.answer(*args))
            if not trial.gave(trial.expected):
                advice = by_symptom(trial, self.hard_symptoms)
                summary = "The ordinary cases all pass, but a harder one does not."
                return Verdict(Grade.NEARLY, summary, advice, trial.evidence)
        return right_on(len(self.inputs) + len(self.hard_inputs))

    def _imitated(self, function: Function, trials: Sequence[Trial]) -> list[str] | None:
        diagnose = partial(
            by_imitation, answer=self.answer, mistakes=self.mistakes, slips=self.slips
        )
        advice = diagnose(trials)
        if advice is not None or not self.swapped:
            return advice
        advice = diagnose([attempt(lambda a, b: function(b, a), args) for args in self.inputs])
        return None if advice is None else [self.swapped, *advice]
