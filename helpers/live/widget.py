"""Shows a live figure in Jupyter, and draws the frames that the browser asks for."""

import base64
import json
import time
import zlib
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

import traitlets
from IPython.display import display
from ipywidgets import Widget

from helpers.live import cells
from helpers.live.script import jupyter_script, source
from helpers.live.shell import Script, Shell, flush
from helpers.live.stand_in import display_over

if TYPE_CHECKING:
    from helpers.live.figure import Live

# What is drawn leaves after this long, so that slow frames do not hold up those before them.
REPLY_SECONDS = 0.03


class FigureScript(Script):
    _esm = f"{jupyter_script()}\nexport default offer(showFigure);"
    _css = source("jupyter.css")


class View(Widget):
    spec = traitlets.Bytes().tag(sync=True)
    stops: Any = traitlets.List().tag(sync=True)

    def __init__(self, live: "Live") -> None:
        spec = zlib.compress(json.dumps(live.spec()).encode())
        super().__init__(spec=spec, stops=list(live.stops()))
        self._live = live
        self._follows = [partial(self._follow, index) for index in range(len(live.controls))]
        for control, follow in zip(live.controls, self._follows, strict=True):
            control.widget.observe(follow, "value")
        self.observe(self._set_sliders, "stops")
        self.on_msg(self._draw)

    def close(self) -> None:
        if self.comm is not None:
            for control, follow in zip(self._live.controls, self._follows, strict=True):
                control.widget.unobserve(follow, "value")
            self.spec = b""
            flush(self, "spec")
        super().close()

    def _follow(self, index: int, change: Any) -> None:
        """Python moved a slider."""
        stop = self._live.stops()[index]
        self.stops = [*self.stops[:index], stop, *self.stops[index + 1 :]]

    def _set_sliders(self, change: Any) -> None:
        for control, stop in zip(self._live.controls, change.new, strict=True):
            control.widget.value = control.values[stop]

    def _draw(self, _: Any, request: dict[str, Any], buffers: Any) -> None:
        began, lines = time.perf_counter(), []
        for key in request["keys"]:
            stops = tuple(map(int, key.split(",")))
            lines.append(f"{key}\t{self._live.encoded(stops)}")
            spent, done = time.perf_counter() - began, key == request["keys"][-1]
            if done or spent > REPLY_SECONDS:
                count = len(lines)
                reply = {
                    "id": request["id"],
                    "done": done,
                    "count": count,
                    "cost": 1000 * spent / count,
                }
                self.send(reply, [zlib.compress("\n".join(lines).encode())])
                began, lines = time.perf_counter(), []


def show(live: "Live") -> tuple[Shell, View]:
    """Three outputs: a still picture, its caption, and the view that hides both once it runs."""
    png, width = live.still()
    picture = {"image/png": base64.b64encode(png).decode(), "text/plain": repr(live)}
    alt = live.description or live.title
    display(picture, metadata={"image/png": {"width": width, "alt": alt}}, raw=True)
    caption = (
        f'<p class="wnm-caption"><b>{escape(live.title)}</b></p>'
        f"<p>{escape(live.description)} {escape(live.summary())}</p>"
        "<p><i>This is a still picture. To make it live, choose Run All Cells from the Run menu."
        "</i></p>"
    )
    view = View(live)
    shell = Shell(FigureScript, view)
    for widget in (shell, view):
        cells.on_rerun(widget.close)
    display_over(shell, caption, live.description)
    return shell, view
