"""Stops a learner's function that would otherwise never come back."""

import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import update_wrapper
from itertools import chain, count, repeat
from types import FrameType
from typing import Any

import numpy as np

from helpers.learner import describe_call

SECONDS = 2
FREE_STEPS = 1000  # A few slow steps, such as a first import, are no endless loop.


class Stopped(BaseException):
    """Says why, to the learner. It is no `Exception`, so that their own `except` lets it by."""

    evidence: dict[str, str]  # The call that was stopped.


def within_time(function: Callable[..., Any], args: Iterable[Any], closely: bool = False) -> Any:
    """Call the function. Tracing, unlike a signal, can stop it on any thread and on Windows.

    Watching `closely` is slower, but stops `while True: pass` too, which never starts a new line.
    """
    deadline, steps = time.monotonic() + SECONDS, count()

    def on_step(*_: Any) -> Any:
        if next(steps) > FREE_STEPS and time.monotonic() > deadline:
            raise Stopped(
                f"Your function was stopped after {SECONDS} seconds. Does a loop in it never end?"
            )
        return on_step

    def on_call(frame: FrameType, *_: Any) -> Any:
        # A notebook's code belongs to no package. Libraries are left to run at full speed.
        if frame.f_globals.get("__package__"):
            return None
        frame.f_trace, frame.f_trace_opcodes = on_step, closely
        return on_step

    debugger = sys.gettrace()
    sys.settrace(on_call)
    try:
        return function(*args)
    finally:
        sys.settrace(debugger)


def decline_input(*_: Any) -> str:
    raise Stopped("Leave out `input`. The check hands your function its values as arguments.")


class Guarded:
    """The function as a figure gets it: called with the check's own types, and never hanging."""

    __wrapped__: Callable[..., Any]

    def __init__(self, function: Callable[..., Any], like: Sequence[Any]) -> None:
        update_wrapper(self, function, updated=())
        self.types = [getattr(arg, "dtype", None) for arg in like]
        self.stopped = ""

    def __call__(self, *args: Any) -> Any:
        types = chain(self.types, repeat(None))
        # A figure makes hundreds of calls, and cannot wait for each to be stopped.
        if not self.stopped:
            try:
                return within_time(self.__wrapped__, map(_as_type, args, types))
            except Stopped:
                self.stopped = f"{describe_call(self, args)} was stopped. Does a loop never end?"
        raise TimeoutError(self.stopped)


def _as_type(arg: Any, dtype: np.dtype | None) -> Any:
    """The argument in that type, unless this would change its value."""
    if dtype is None or np.asarray(arg).dtype == dtype:
        return arg
    converted = np.asarray(arg).astype(dtype)[()]
    return converted if np.array_equal(converted, arg) else arg
