"""Sliders as lists of numbered stops, and the points on a plot that stand for them."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.lines import Line2D

from helpers.live.edges import inside
from helpers.live.readouts import signed

MOST_STOPS = 1001

Stops = tuple[int, ...]
"""Where every control stands. Whole numbers make exact keys; the values would not."""


class Control:
    """The values that one ipywidgets control can take, and how each is written."""

    def __init__(self, name: str, widget: Any) -> None:
        if isinstance(widget, _SELECTIONS):
            texts, values = _options(widget)
            _refuse_too_many(name, len(values))
        elif isinstance(widget, _NUMBER_SLIDERS):
            values = _numbers(name, widget)
            texts = map(signed, _written(values))
        else:
            kinds = ", ".join(kind.__name__ for kind in _NUMBER_SLIDERS + _SELECTIONS)
            raise ValueError(f"{name} is a {type(widget).__name__}. Use one of: {kinds}.")
        self.name, self.widget = name, widget
        self.values, self.texts = tuple(values), tuple(texts)
        self.label = widget.description or name.replace("_", " ")

    def stop_of(self, value: Any) -> int:
        for stop, known in enumerate(self.values):
            numbers = isinstance(known, Real) and isinstance(value, Real)
            if math.isclose(known, value) if numbers else known == value:
                return stop
        raise ValueError(f"{self.name} has no stop at {value!r}.")

    def stop(self) -> int:
        """Where the widget stands. Python can set a number between stops; the nearest counts."""
        if isinstance(self.widget, _SELECTIONS):
            return self.widget.index or 0
        return int(np.argmin(np.abs(np.subtract(self.values, self.widget.value))))

    def spec(self) -> dict[str, Any]:
        slides = isinstance(self.widget, (*_NUMBER_SLIDERS, widgets.SelectionSlider))
        return {"name": self.name, "label": self.label, "texts": self.texts, "slides": slides}


@dataclass(frozen=True)
class Handle:
    """Lets point number `index` of a line be dragged.

    `x` and `y` name the sliders whose values are the point's coordinates.
    """

    point: Line2D
    x: str | None = None
    y: str | None = None
    index: int = 0

    def position(self) -> list[float] | None:
        """Where the point is now, or None if it is nowhere."""
        point = np.asarray(self.point.get_xydata())[self.index : self.index + 1]
        if not len(point) or np.isnan(point).any() or not self.point.get_visible():
            return None
        return self._shares(point)[0].tolist()

    def snaps(self, control: Control, axis: int) -> list[float]:
        """Where the point would be along one axis at each stop of its slider."""
        values = np.array(control.values, dtype=float)
        return self._shares(np.column_stack([values, values]))[:, axis].tolist()

    def _shares(self, points: np.ndarray) -> np.ndarray:
        """Data points as shares of the panel's width and height, from its top left."""
        axes: Any = self.point.axes
        pixels = axes.transData.transform(inside(axes, points))
        shares = pixels / axes.get_figure(root=True).bbox.size
        return np.round([0, 1] + shares * [1, -1], 4)


_NUMBER_SLIDERS = (widgets.FloatSlider, widgets.IntSlider, widgets.FloatLogSlider)
_SELECTIONS = (
    widgets.SelectionSlider,
    widgets.ToggleButtons,
    widgets.RadioButtons,
    widgets.Dropdown,
)


def _options(selection: Any) -> tuple[Iterable[str], list[Any]]:
    """ipywidgets takes options as a mapping, as pairs of label and value, or as values."""
    options = selection.options
    pairs = list(options.items() if isinstance(options, Mapping) else options)
    if not all(isinstance(each, list | tuple) and len(each) == 2 for each in pairs):
        pairs = [(each, each) for each in pairs]
    return [str(label) for label, _ in pairs], [value for _, value in pairs]


def _numbers(name: str, slider: Any) -> list[float]:
    if not slider.step or slider.step < 0:
        raise ValueError(f"{name} needs a step above 0.")
    count = math.floor((slider.max - slider.min) / slider.step + 1e-9) + 1
    _refuse_too_many(name, count)
    # Rounding makes the stop at 0.5 exactly 0.5, which a threshold can tell from 0.4999...
    decimals = 9 - math.floor(math.log10(slider.step))
    values = [round(slider.min + i * slider.step, decimals) + 0 for i in range(count)]
    if isinstance(slider, widgets.FloatLogSlider):
        values = [slider.base**power for power in values]
    if not any(math.isclose(value, slider.value) for value in values):
        values = sorted([*values, slider.value])
    return values


def _written(values: list[float]) -> list[str]:
    """With the fewest decimals that write every value exactly, else to four digits."""
    for decimals in range(7):
        if all(math.isclose(round(value, decimals), value) for value in values):
            return [f"{value:,.{decimals}f}" for value in values]
    return [f"{value:.4g}" for value in values]


def _refuse_too_many(name: str, count: int) -> None:
    if not 1 <= count <= MOST_STOPS:
        raise ValueError(f"{name} has {count:,} stops. A control takes 1 to {MOST_STOPS:,}.")
