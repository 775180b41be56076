"""The numbers and words beside a figure, and how they are written."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np
from matplotlib.colors import to_hex


@dataclass(frozen=True)
class Readout:
    """A value with its look. A "sentence" is shown under the controls, without its label."""

    value: Any
    size: Literal["large", "small", "sentence"] = "small"
    colour: str | None = None
    digits: int = 3


Readouts = Mapping[str, Readout | float | str]


def written(value: Any, digits: int = 3) -> str:
    """A number to at least `digits` significant digits, so that only zero reads as zero."""
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, Real):
        return str(value)
    text = f"{value:,}" if isinstance(value, Integral) else _rounded(float(value), digits)
    return signed(text)


def signed(number: str) -> str:
    """With a true minus sign in front, as on matplotlib's axes."""
    return "\N{MINUS SIGN}" + number[1:] if number.startswith("-") else number


def _rounded(number: float, digits: int) -> str:
    number += 0.0  # Adding zero drops the sign of -0.0.
    if math.isnan(number):
        return "not a number"
    if math.isinf(number):
        return "infinity" if number > 0 else "minus infinity"
    # The power after rounding, so that 0.00099999 and 0.001 are written alike.
    power = int(f"{number:.{digits - 1}e}".partition("e")[2])
    if not -5 < power < 7:
        return f"{number:.{digits - 1}e}"
    decimals = digits - 1 - power if power < 0 else max(digits - power, 0)
    return f"{number:,.{decimals}f}"


def rows(readouts: Readouts) -> list[list[str]]:
    """Label, text, size and colour of each readout. Unless one is large, the first is."""
    if not isinstance(readouts, Mapping):
        raise TypeError(f"update must return a dict of readouts, not {type(readouts).__name__}")
    looks = [each if isinstance(each, Readout) else Readout(each) for each in readouts.values()]
    if looks and looks[0].size == "small" and all(each.size != "large" for each in looks):
        looks[0] = replace(looks[0], size="large")
    return [
        [str(label), written(it.value, it.digits), it.size, to_hex(it.colour) if it.colour else ""]
        for label, it in zip(readouts, looks, strict=True)
    ]
