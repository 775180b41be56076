"""One call of a function, and what came of it."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from numbers import Number
from typing import Any

import numpy as np

from helpers.learner import copies

Function = Callable[..., Any]
Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class Trial:
    args: Arguments
    expected: Any
    got: Any = None
    error: Exception | None = None
    printed: str = ""

    @property
    def value(self) -> np.ndarray:
        """What came, as floats. It is empty if no numbers came."""
        return numbers(self.got)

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


def attempt(function: Function, args: Arguments, expected: Any = None) -> Trial:
    """Call the function on copies of the arguments."""
    with quietly() as printed:
        try:
            got = function(*copies(args))
        except Exception as error:
            return Trial(args, expected, error=error, printed=printed.getvalue())
    return Trial(args, expected, got, printed=printed.getvalue())


@contextmanager
def quietly() -> Iterator[io.StringIO]:
    """Silence warnings and collect what is printed."""
    with (
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
        redirect_stdout(io.StringIO()) as printed,
    ):
        yield printed


def numbers(value: Any) -> np.ndarray:
    """The value as floats, or an empty array if it is anything but real numbers."""
    try:
        array = np.asarray(value)
        if array.dtype.kind in "biuf" or (
            array.dtype == object and all(isinstance(item, Number) for item in array.flat)
        ):
            return array.astype(float)
    except (TypeError, ValueError, OverflowError):
        pass
    return np.empty(0)


def floats(*calls: Any) -> list[Arguments]:
    """Each call's arguments as numpy floats and arrays. A lone argument needs no tuple."""
    return [
        tuple(np.array(arg, float)[()] for arg in (call if isinstance(call, tuple) else (call,)))
        for call in calls
    ]
