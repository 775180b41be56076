"""A check of a learner's function, and its usual kind: one right answer for each input."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from unittest.mock import patch

from helpers.learner import describe
from helpers.practice.diagnosis import Mistake, Slip, are_close, by_imitation, by_pattern
from helpers.practice.guard import Guarded, Stopped, decline_input
from helpers.practice.symptoms import Symptom, by_symptom
from helpers.practice.trial import Arguments, Function, Trial, attempt, silenced
from helpers.practice.verdict import Grade, Verdict, right_on


@dataclass(frozen=True, kw_only=True, repr=False)
class Check(ABC):
    role: str = "function"  # The name under which a figure takes the function.
    inputs: Sequence[Arguments]  # Simplest first, since the first to fail is shown.

    def __call__(self, function: Function, figure: Function | None = None) -> Verdict:
        """Judge the function. If it was attempted, it then drives the figure, right or wrong."""
        if not callable(function):
            raise TypeError(
                f"A check takes the function itself, not {describe(function)}. "
                "Give its name with no brackets after it."
            )
        try:
            with silenced(), patch("builtins.input", decline_input):
                first = attempt(function, self.inputs[0])
                if is_blank(function):
                    return Verdict(Grade.BLANK, "Put your code in place of `...` and run the cell.")
                verdict = self.judge(function)
        except Stopped as stop:
            return Verdict(Grade.WRONG, "", [str(stop)], stop.evidence)
        if first.printed and not verdict.evidence:
            verdict = replace(verdict, evidence=first.evidence)
        if figure is None:
            return verdict
        guarded = Guarded(function, like=self.inputs[0])
        return replace(verdict, figure=partial(figure, **{self.role: guarded}))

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
    may_break: Function = lambda *args: False  # Whether a hard input may give nan or inf.

    def judge(self, function: Function) -> Verdict:
        trials = [attempt(function, args, self.answer(*args)) for args in self.inputs]
        for trial in trials:
            if not trial.is_right:
                advice = (
                    self._imitated(function, trials)
                    or by_symptom(trial, self.symptoms)
                    or by_pattern(trials)
                )
                grade = Grade.NEARLY if are_close(trials) else Grade.WRONG
                return Verdict(grade, "", advice, trial.evidence)
        for args in self.hard_inputs:
            trial = attempt(function, args, self.answer(*args))
            if not (trial.is_right or trial.broke_down and self.may_break(*args)):
                advice = by_symptom(trial, self.hard_symptoms)
                summary = "The ordinary cases all pass, but a harder one does not."
                return Verdict(Grade.NEARLY, summary, advice, trial.evidence)
        return right_on(len(self.inputs) + len(self.hard_inputs))

    def _imitated(self, function: Function, trials: Sequence[Trial]) -> list[str] | None:
        advice = by_imitation(trials, self.answer, self.mistakes, self.slips)
        if advice is not None or not self.swapped:
            return advice
        # Given labels for predictions, many a formula shrinks to a mistake that it does not hold.
        turned = [attempt(lambda a, b: function(b, a), args) for args in self.inputs]
        advice = by_imitation(turned, self.answer, (), self.slips)
        return None if advice is None else [self.swapped, *advice]


class Untouchable:
    """An argument that raises an error when it is used in any way."""

    __eq__ = __bool__ = None  # type: ignore[assignment]


def is_blank(function: Function) -> bool:
    """Whether it names nothing, uses no argument and returns nothing, as `...` and `pass` do."""
    # A function does not always come with its source, and bytecode changes with every Python.
    code = getattr(function, "__code__", None)
    if code is None or code.co_names or code.co_freevars or code.co_nlocals > code.co_argcount:
        return False
    trial = attempt(function, (Untouchable(),) * code.co_argcount)
    return trial.error is None and (trial.got is None or trial.got is ...)
