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

from helpers.live import cells
from helpers.live.partner import Partner
from helpers.live.script import jupyter_script, source
from helpers.live.shell import Script, Shell
from helpers.live.stand_in import display_over

if TYPE_CHECKING:
    from helpers.live.figure import Live

# What is drawn leaves after this long, so that slow frames do not hold up those before them.
REPLY_SECONDS = 0.03


class FigureScript(Script):
    _esm = f"{jupyter_script()}\nexport default offer(showFigure);"
    _css = source("jupyter.css")


class View(Partner):
    spec = traitlets.Bytes().tag(sync=True)
    place: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, live: "Live") -> None:
        spec = zlib.compress(json.dumps(live.spec()).encode())
        super().__init__(spec=spec, place={"stops": list(live.stops())})
        self._live = live
        self._follows = [partial(self._follow, index) for index in range(len(live.controls))]
        for control, follow in zip(live.controls, self._follows, strict=True):
            control.widget.observe(follow, "value")
        self.observe(self._set_sliders, "place")

    def release(self) -> None:
        if self.comm is not None:
            for control, follow in zip(self._live.controls, self._follows, strict=True):
                control.widget.unobserve(follow, "value")
        super().release()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        if sync_data["place"]["turn"] == self.turn:
            super().set_state(sync_data)

    def _follow(self, index: int, change: Any) -> None:
        """Python moved a slider."""
        stops = list(self.place["stops"])
        stops[index] = self._live.stops()[index]
        self.place = {**self.place, "stops": stops}

    def _set_sliders(self, change: Any) -> None:
        for control, stop in zip(self._live.controls, change.new["stops"], strict=True):
            control.widget.value = control.values[stop]

    def answer(self, request: dict[str, Any], *buffers: Any) -> None:
        """Draw the frames that the browser asks for."""
        began, lines = time.perf_counter(), []
        for key in request["keys"]:
            stops = tuple(map(int, key.split(",")))
            lines.append(f"{key}\t{self._live.encoded(stops)}")
            spent, done = time.perf_counter() - began, key == request["keys"][-1]
            if done or spent > REPLY_SECONDS:
                count = len(lines)
                reply = {
                    "turn": self.turn,
                    "id": request["id"],
                    "done": done,
                    "count": count,
                    "cost": 1000 * spent / count,
                }
                self.send(reply, [zlib.compress("\n".join(lines).encode())])
                began, lines = time.perf_counter(), []


def show(live: "Live") -> View:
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
    cells.on_rerun(view.release)
    display_over(Shell.of(FigureScript, view), view.turn, caption, live.description)
    return view
