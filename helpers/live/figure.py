"""A live figure: matplotlib artists, sliders, and one function that joins them."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from ipywidgets import Widget
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from helpers.learner import explain
from helpers.live import cells
from helpers.live.borrowed import Borrowed, snapshot
from helpers.live.controls import Control, Handle, Stops
from helpers.live.panels import Panel, still_picture
from helpers.live.readouts import Readouts, rows
from helpers.live.widget import FigureWidget, show

Frame = dict[str, Any]

UNLISTED = (
    "update changed a part of the figure that is not listed in `moving`. List it there. "
    "Limits cannot move, and artists must be made before the figure goes live."
)


class Live:
    """A figure that follows its sliders.

    `update` gets each slider's value by name, sets every artist in `moving` from those values
    alone, and returns the readouts. It is called ahead of time and in any order.

    `presets` are buttons: a label, and the values that it sets. It leaves other sliders alone.
    `play` names the slider that a Play button runs. `borrowed` lists the learner's functions, whose
    failures are told in the figure. `panels` gives the axes in order, if `moving` does not. `still`
    gives the slider values for the saved picture, which should show the answer.
    """

    def __init__(
        self,
        update: Callable[..., Readouts],
        moving: Iterable[Artist],
        *,
        title: str = "",
        description: str = "",
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        handles: Sequence[Handle] = (),
        play: str | None = None,
        borrowed: Sequence[Borrowed] = (),
        panels: Sequence[Axes] = (),
        still: Mapping[str, Any] | None = None,
        **sliders: Any,
    ) -> None:
        artists = list(moving)
        if not sliders:
            raise ValueError(
                "A live figure needs a slider, such as x=FloatSlider(0, min=0, max=1)."
            )
        if not artists or not all(isinstance(each, Artist) and each.figure for each in artists):
            raise ValueError("`moving` must list artists on a figure, as in (dot,) = ax.plot(...).")
        artists = list(dict.fromkeys(artists))
        self.title, self.description = title, description
        self.controls = [Control(name, widget) for name, widget in sliders.items()]
        self.start = self.stops()
        self._buttons = {label: self._named(at) for label, at in (presets or {}).items()}
        self.presets = {label: self.stops_at(**at) for label, at in (presets or {}).items()}
        self._still = None if still is None else self.stops_at(**still)
        self._play = None if play is None else self._index(play)
        self._handles = list(handles)
        self._update = snapshot(update)
        self._borrowed = list(borrowed)
        # A failure while the fixed curves were drawn leaves a gap in every frame.
        self._standing_problem = self._borrowed_problem()
        self._widgets: list[Widget] = []

        self._move(self.start)
        figures: list[Any] = [each.get_figure(root=True) for each in [*panels, *artists]]
        self.panels = [
            Panel(figure, [each for each in artists if each.get_figure(root=True) is figure])
            for figure in dict.fromkeys(figures)
        ]
        self._handle_specs = [self._handle_spec(handle) for handle in self._handles]
        cells.on_rerun(self.close)

    def stops(self) -> Stops:
        """Where the sliders stand now."""
        return tuple(control.stop() for control in self.controls)

    def stops_at(self, **values: Any) -> Stops:
        """The stops for these values, with the other sliders at their start."""
        pairs = zip(self._named(values), self.start, strict=True)
        return tuple(start if stop is None else stop for stop, start in pairs)

    def values(self, stops: Stops) -> dict[str, Any]:
        return {
            control.name: control.values[stop]
            for control, stop in zip(self.controls, stops, strict=True)
        }

    def frame(self, stops: Stops) -> Frame:
        """All that the browser needs to show these stops. A failure gives words, and no picture."""
        if not self.panels:
            raise ValueError("The cell that made this figure was run again. Use the new one.")
        for panel in self.panels:
            panel.figure.stale = False
        frame = self._move(stops)
        if "readouts" not in frame:
            return frame
        if any(panel.figure.stale for panel in self.panels):
            return {"problem": UNLISTED}
        try:
            with np.errstate(all="ignore"):
                frame["art"] = [panel.draw() for panel in self.panels]
                frame["handles"] = [handle.position() for handle in self._handles]
        except Exception as error:
            return {"problem": f"The figure could not be drawn: {explain(error)}"}
        return frame

    def encoded(self, stops: Stops) -> str:
        return json.dumps(self.frame(stops), separators=(",", ":"))

    def spec(self) -> dict[str, Any]:
        """All that the browser needs once, with the frame to open on."""
        return {
            "title": self.title,
            "description": self.description,
            "controls": [control.spec() for control in self.controls],
            "presets": [*self._buttons.items(), ("start over", list(self.start))],
            "play": self._play,
            "handles": self._handle_specs,
            "panels": [{"size": panel.size, "layers": panel.layers} for panel in self.panels],
            "first": [self.stops(), self.encoded(self.stops())],
        }

    def still(self) -> tuple[bytes, int]:
        """A PNG of the figure at its `still` values, and the width to show it at."""
        return still_picture(self.panels, moving="art" in self.frame(self._still or self.stops()))

    def summary(self) -> str:
        """The sliders and readouts of the still picture, in words."""
        stops = self._still or self.stops()
        frame = self.frame(stops)
        where = [f"{c.label} {c.texts[s]}" for c, s in zip(self.controls, stops, strict=True)]
        shown = frame.get("readouts", [])
        values = [f"{label}: {text}" for label, text, size, _ in shown if size != "sentence"]
        sentences = [text for _, text, size, _ in shown if size == "sentence"]
        parts = [f"At {', '.join(where)}.", values and f"{'; '.join(values)}.", *sentences]
        return " ".join(str(part) for part in [*parts, frame["problem"]] if part)

    def widget(self) -> Widget:
        """The figure as a widget, to put in a box among others. It closes with the figure."""
        self._widgets.append(FigureWidget(self))
        return self._widgets[-1]

    def close(self) -> None:
        """Let go of the widgets and drawings. IPython's `Out` keeps the figure itself for ever."""
        for slider in [control.widget for control in self.controls]:
            self._widgets += [slider, slider.layout, slider.style]
        for widget in self._widgets:
            widget.close()
        self.panels, self._handles, self._borrowed, self._widgets = [], [], [], []
        self._update = dict

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.title, self.summary() if self.panels else "Closed."]))

    def _ipython_display_(self) -> None:
        show(self)

    def _move(self, stops: Stops) -> Frame:
        for function in self._borrowed:
            function.problem = ""
        try:
            with np.errstate(all="ignore"):
                readouts = self._update(**self.values(stops))
            shown = rows({} if readouts is None else readouts)
        except Exception as error:
            return {"problem": self._borrowed_problem() or f"update raised {explain(error)}"}
        return {"readouts": shown, "problem": self._borrowed_problem() or self._standing_problem}

    def _named(self, values: Mapping[str, Any]) -> list[int | None]:
        """The stops for these values, and None for each slider that they do not name."""
        named = {self._index(name): value for name, value in values.items()}
        return [c.stop_of(named[i]) if i in named else None for i, c in enumerate(self.controls)]

    def _borrowed_problem(self) -> str:
        return next((each.problem for each in self._borrowed if each.problem), "")

    def _index(self, name: str) -> int:
        names = [control.name for control in self.controls]
        if name not in names:
            raise ValueError(f"No slider is called {name!r}. There are: {', '.join(names)}.")
        return names.index(name)

    def _handle_spec(self, handle: Handle) -> dict[str, Any]:
        figures = [panel.figure for panel in self.panels]
        axes = [
            {"axis": axis, "control": index, "snaps": handle.snaps(self.controls[index], axis)}
            for axis, name in enumerate([handle.x, handle.y])
            if name is not None
            for index in [self._index(name)]
        ]
        figure: Any = handle.point.get_figure(root=True)
        return {"panel": figures.index(figure), "axes": axes}
