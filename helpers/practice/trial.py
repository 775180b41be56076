"""One call of a function, and what came of it."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.learner import as_floats, copies, cut, describe, describe_call, explain

Function = Callable[..., Any]
Arguments = tuple[Any, ...]

LONGEST_PRINT = 300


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

    def raised(self, *phrases: str) -> bool:
        """Whether an error came whose message has one of the phrases."""
        return self.error is not None and any(phrase in str(self.error) for phrase in phrases)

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
        expected = self.expected if isinstance(self.expected, str) else describe(self.expected)
        rows = {"Tried": describe_call(self.function, self.args), "Expected": expected}
        if self.error is None:
            rows["Got"] = describe(self.got)
        else:
            rows["Error"] = explain(self.error)
        if printed := self.printed.strip():
            rows["Printed"] = cut(printed, LONGEST_PRINT)
        return rows


def attempt(function: Function, args: Arguments, expected: Any = None) -> Trial:
    """Call the function on copies of the arguments."""
    with silenced() as printed:
        try:
            got = function(*copies(args))
        except (Exception, SystemExit) as error:
            return Trial(function, args, expected, error=error, printed=printed.getvalue())
    return Trial(function, args, expected, got, printed=printed.getvalue())


@contextmanager
def silenced() -> Iterator[io.StringIO]:
    """Silence warnings and collect what is printed."""
    with (
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
        redirect_stdout(io.StringIO()) as printed,
    ):
        yield printed


def floats(*calls: Any) -> list[Arguments]:
    """Each call's arguments as numpy floats and arrays. A lone argument needs no tuple."""
    return [
        tuple(np.array(arg, float)[()] for arg in (call if isinstance(call, tuple) else (call,)))
        for call in calls
    ]
