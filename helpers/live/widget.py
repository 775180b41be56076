"""Shows a live figure in Jupyter, and draws the frames that the browser asks for."""

import base64
import json
import math
import time
import zlib
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

import traitlets
from anywidget import AnyWidget
from IPython.display import display
from ipywidgets import Widget

from helpers.live import cells
from helpers.live.bundle import BROWSER, bundle
from helpers.live.stand_in import display_over

if TYPE_CHECKING:
    from helpers.live.figure import Live

# A request should take about this long, and its reply this share of a slow link.
REQUEST_SECONDS = 0.04
REPLY_BYTES = 32_000
ADVICE = "This is a still picture. To make it live, choose Run All, from the Run menu or toolbar."


class Channel(Widget):
    """Carries one figure's state and messages.

    anywidget drops every message for a widget that took over two seconds to load, as one can
    on a slow laptop. A plain widget has no such limit.
    """

    spec = traitlets.Bytes().tag(sync=True)
    stops: Any = traitlets.List().tag(sync=True)

    def __init__(self, live: "Live") -> None:
        spec = zlib.compress(json.dumps(live.spec()).encode())
        super().__init__(spec=spec, stops=list(live.stops()))
        self._live = live
        for index, control in enumerate(live.controls):
            control.widget.observe(partial(self._follow, index), "value")
        self.observe(self._set_sliders, "stops")
        self.on_msg(self._answer)
        cells.on_main_thread(self)

    def _follow(self, index: int, change: Any) -> None:
        """Python moved a slider."""
        stops = list(self.stops)
        stops[index] = self._live.controls[index].stop()
        self.stops = stops

    def _set_sliders(self, change: Any) -> None:
        for control, stop in zip(self._live.controls, change.new, strict=True):
            control.widget.value = control.values[stop]

    def _answer(self, _: Widget, request: dict[str, Any], buffers: list[Any]) -> None:
        """Draw the frames that the browser asks for, and say how many to ask for next time."""
        began, lines = time.perf_counter(), []
        for key in request["keys"]:
            stops = tuple(map(int, key.split(",")))
            lines.append(f"{key}\t{self._live.encoded(stops)}")
            spent = time.perf_counter() - began
            if spent > 2 * REQUEST_SECONDS:
                break  # The browser asks again for the rest, if it still wants them.
        packed = zlib.compress("\n".join(lines).encode())
        load = max(spent / REQUEST_SECONDS, len(packed) / REPLY_BYTES)
        self.send({"first": request["keys"][0], "batch": math.ceil(len(lines) / load)}, [packed])


class FigureWidget(AnyWidget):
    """The place on the page where a figure is shown."""

    _esm = f"export default {bundle(BROWSER / 'jupyter.js')}"
    _css = (BROWSER / "present.css").read_text(encoding="utf-8")
    channel = traitlets.Unicode().tag(sync=True)

    def __init__(self, live: "Live") -> None:
        self._channel = Channel(live)
        super().__init__(channel=f"anywidget:{self._channel.model_id}")

    def close(self) -> None:
        if self.comm is not None:
            super().close()
            self.layout.close()
            self._channel.close()


def show(live: "Live") -> None:
    """Three outputs: a still picture, its caption, and the widget that hides both once it runs."""
    png, width = live.still()
    picture = {"image/png": base64.b64encode(png).decode(), "text/plain": repr(live)}
    alt = live.description or live.title
    display(picture, metadata={"image/png": {"width": width, "alt": alt}}, raw=True)
    caption = (
        f'<p class="wnm-caption"><b>{escape(live.title)}</b></p>'
        f"<p>{escape(live.description)} {escape(live.summary())}</p>"
        f'<p class="wnm-advice"><i>{ADVICE}</i></p>'
    )
    widget = live.widget()
    cells.on_rerun(widget.close)
    display_over(widget, caption, live.description)
