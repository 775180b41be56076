"""Advice from one failed call. What any exercise can meet is here, such as maths as printed."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from numbers import Number
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from helpers.practice.trial import Trial, attempt


class Symptom(NamedTuple):
    """A mistake that has too many forms to list, known by one failed call."""

    advice: str
    shown_by: Callable[[Trial], Any]


# Names from printed maths and from other notebooks, and what to write for each.
SPELLINGS = {
    "ln": "The natural log is `np.log`.",
    "e": "For e to the power `t`, write `np.exp(t)`.",
    **dict.fromkeys(("n", "N"), "The number of items in an array `y` is `len(y)`."),
    **dict.fromkeys(("y_i", "p_i"), "`y` and `p` stand for all the items at once."),
    "np": "Run the lesson's first code cell, which imports numpy.",
    "numpy": "The lessons import numpy as `np`.",
    "math": "Add `import math` above your function.",
    "sigmoid": "Add `from helpers import sigmoid` above your function.",
}
FUNCTIONS = ("log", "exp", "mean", "sum", "max", "min", "sqrt", "sign")
BARE_COMPARISON = r"([=!]=|[<>]=?)\s*[\w.]+\s*[&|]|[&|]\s*[\w.]+\s*([=!]=|[<>])"


def _right_if_labels_are_floats(trial: Trial) -> bool:
    y, *rest = trial.args
    is_labels = isinstance(y, np.ndarray) and y.dtype == int
    return is_labels and attempt(trial.function, (y * 1.0, *rest), trial.expected).is_right


COMMON_SYMPTOMS = [
    Symptom(
        "The labels are whole numbers, so an array made from them, as by `y.copy()` or "
        "`np.zeros_like(y)`, cannot hold fractions. Start from `y.astype(float)`.",
        _right_if_labels_are_floats,
    ),
    Symptom(
        "Python does not multiply things that stand side by side. Write the `*`, as in "
        "`2 * (a + b)` or `a * (1 - a)`.",
        lambda trial: (
            trial.raised(
                *(f"{end}' object is not callable" for end in ("int", "float", "64", "ray"))
            )
            and not trial.wrote(r"\.(size|e)\(")
        ),
    ),
    Symptom(
        "A function is named here, but not called. Add its brackets, as in `p.sum()`.",
        lambda trial: callable(trial.got) or trial.raised("'builtin_function", "'numpy.ufunc'"),
    ),
    Symptom(
        "In Python, `^` is not a power. Write `**`.",
        lambda trial: trial.raised("bitwise_xor", "for ^"),
    ),
    Symptom(
        "`&` and `|` are worked out before `==`, `<` and `>`. Put brackets round each "
        "comparison, as in `(y == 1) & (p > 1)`.",
        lambda trial: (
            (trial.error is None or trial.raised("bitwise_", "for &", "for |", "truth value"))
            and trial.wrote(BARE_COMPARISON)
        ),
    ),
    Symptom(
        "`&` and `|` join comparisons, such as `(y == 1)`. They cannot take decimal numbers.",
        lambda trial: trial.raised("bitwise_and", "bitwise_or", "for &", "for |"),
    ),
    Symptom(
        "Square brackets make a list or pick an item. To group or to call, use round ones.",
        lambda trial: (
            trial.raised("unary -: 'list'", "multiply sequence by non-int")
            or trial.raised("not subscriptable")
            and trial.wrote(r"(np\.\w+|\bsum)\s*\[")
        ),
    ),
    Symptom(
        "One number was needed here, and a whole array came. The functions in `math` take one "
        "number; `np.log` and `np.exp` take arrays.",
        lambda trial: trial.raised("arrays can be converted to Python scalars"),
    ),
    Symptom(
        "This is one number, not an array, so it has no length and no items to loop over.",
        lambda trial: trial.raised(
            "64' has no len", "'int' has no len", "64' object is not iterable"
        ),
    ),
    Symptom(
        "`if`, `and`, `or`, `max` and `min` decide once, not once for each item of an array. "
        "Use a loop, or `np.where`, `&`, `|`, `np.maximum` and `np.minimum`.",
        lambda trial: trial.raised("truth value of an array"),
    ),
    Symptom(
        "A `...` is still there. Put your code in its place.",
        lambda trial: trial.got is ... or trial.raised("'ellipsis'"),
    ),
    Symptom(
        "Your function prints, but returns nothing. `print` shows a value to you; `return` "
        "hands it to the code that asked.",
        lambda trial: trial.got is None and trial.error is None and trial.printed,
    ),
    Symptom(
        "Your function ended without returning a value. It needs a `return` with the answer.",
        lambda trial: trial.got is None and trial.error is None,
    ),
    Symptom(
        "Your function returns text. Return the number itself.",
        lambda trial: isinstance(trial.got, str),
    ),
    Symptom(
        "The numbers are right, but their shape is not. Return the shape that is expected.",
        lambda trial: trial.value.ndim > 1 and replace(trial, got=trial.value.squeeze()).is_right,
    ),
    Symptom(
        "The arithmetic broke down. Look for a division by 0, or the log of 0 or less, and "
        "check the brackets there.",
        lambda trial: trial.broke_down and not isinstance(trial.error, OverflowError),
    ),
]


def by_symptom(trial: Trial, symptoms: Sequence[Symptom] = ()) -> list[str]:
    """The advice for the first symptom that a failed call shows, if any."""
    shown = [each.advice for each in (*symptoms, *COMMON_SYMPTOMS) if each.shown_by(trial)]
    return [*_misused_names(trial), *shown][:1]


def _misused_names(trial: Trial) -> Iterator[str]:
    """Advice on a name that Python lacks, or that stands for something else here."""
    if not isinstance(function := trial.function, FunctionType):
        return
    code = function.__code__
    inputs = f"Your function is given `{', '.join(code.co_varnames[: code.co_argcount])}`."

    def holds_numbers(name: str) -> bool:
        return isinstance(function.__globals__.get(name), Number | np.ndarray)

    def is_called(name: str) -> bool:
        return trial.wrote(rf"(?<![\w.]){name}\(")

    def remedy(name: str) -> str:
        in_numpy = is_called(name) and hasattr(np, name)
        return SPELLINGS.get(name, f"Write `np.{name}`." if in_numpy else inputs)

    if unknown := re.search(r"name '(\w+)' is not defined|attribute '(ln)'", str(trial.error)):
        name = unknown[1] or unknown[2]
        yield f"Python does not know `{name}`. {remedy(name)}"
    for name in FUNCTIONS:
        is_variable = name in code.co_varnames or holds_numbers(name)
        if is_variable and trial.raised("not callable") and is_called(name):
            yield f"`{name}` has been made a variable, so it cannot be called. Write `np.{name}`."
    for name in code.co_names:
        if len(name) == 1 and holds_numbers(name) and trial.wrote(rf"(?<![\w.]){name}\b"):
            yield f"`{name}` here is a variable from outside your function. {remedy(name)}"
