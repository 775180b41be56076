"""One call of a function, and what came of it."""

import inspect
import io
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.learner import as_floats, copies, cut, describe, describe_call, explain
from helpers.practice.guard import Stopped, within_time

Function = Callable[..., Any]
Arguments = tuple[Any, ...]

LONGEST_PRINT = 300
PRINTED_LINES = 6


@dataclass(frozen=True)
class Trial:
    function: Function
    args: Arguments
    expected: Any  # A value, or words for what is wanted.
    got: Any = None
    error: BaseException | None = None
    printed: str = ""

    @property
    def value(self) -> np.ndarray:
        return as_floats(self.got)

    def gave(self, value: Any) -> bool:
        """Whether that value came, in the same shape, give or take rounding."""
        return self.value.shape == np.shape(value) and np.allclose(
            self.value, value, rtol=1e-5, atol=1e-9, equal_nan=True
        )

    @property
    def is_right(self) -> bool:
        return not isinstance(self.expected, str | None) and self.gave(self.expected)

    def raised(self, *phrases: str) -> bool:
        """Whether an error came whose message has one of the phrases."""
        return self.error is not None and any(phrase in str(self.error) for phrase in phrases)

    def wrote(self, pattern: str) -> bool:
        """Whether the function's code, comments aside, matches a regular expression."""
        with suppress(OSError, TypeError):
            return bool(re.search(pattern, re.sub("#.*", "", inspect.getsource(self.function))))
        return False

    @property
    def broke_down(self) -> bool:
        """Whether the arithmetic failed: numpy gives inf or nan where `math` raises an error."""
        return (
            isinstance(self.error, ArithmeticError)
            or self.raised("math domain error", "expected a positive input")
            or not np.isfinite(self.value).all()
        )

    @property
    def evidence(self) -> dict[str, str]:
        """The call, as labelled lines for the learner."""
        rows, expected = {"Tried": describe_call(self.function, self.args)}, self.expected
        if expected is not None:
            rows["Expected"] = expected if isinstance(expected, str) else describe(expected)
        if self.error is None:
            rows["Got"] = describe(self.got)
        elif not isinstance(self.error, Stopped):
            rows["Error"] = explain(self.error)
        if lines := cut(self.printed.strip(), LONGEST_PRINT).splitlines():
            lines[PRINTED_LINES:] = ["..."] if lines[PRINTED_LINES:] else []
            rows["Printed"] = "\n".join(lines)
        return rows


def attempt(function: Function, args: Arguments, expected: Any = None) -> Trial:
    """Call the function on copies of the arguments. A call that is stopped ends the check."""
    got = error = None
    with silenced() as printed:
        try:
            got = within_time(function, copies(args), closely=True)
        except (Exception, SystemExit, Stopped) as raised:
            error = raised
    trial = Trial(function, args, expected, got, error, printed.getvalue())
    if isinstance(error, Stopped):
        error.evidence = trial.evidence
        raise error
    return trial


@contextmanager
def silenced() -> Iterator[io.StringIO]:
    """Silence warnings and collect what is printed."""
    with (
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
        redirect_stdout(io.StringIO()) as printed,
        redirect_stderr(printed),
    ):
        yield printed


def floats(*calls: Any) -> list[Arguments]:
    """Each call's arguments as numpy floats and arrays. A lone argument needs no tuple."""
    return [
        tuple(np.array(arg, float)[()] for arg in (call if isinstance(call, tuple) else (call,)))
        for call in calls
    ]


def labelled(*calls: Any) -> list[Arguments]:
    """As `floats`, but each call's first argument holds labels, which are integers."""
    return [(y.astype(int), *rest) for y, *rest in floats(*calls)]
