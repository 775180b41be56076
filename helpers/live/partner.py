"""Widgets that take turns on their links to the page.

JupyterLab keeps every link it has ever had, closed or not. So a widget that is done hands its link
on, and the page holds only as many as were once in use together.
"""

from contextlib import suppress
from itertools import count
from typing import Any

import traitlets
from ipywidgets import Widget

_turns = count(1)
_spares: list["Spare"] = []


class Spare(Widget):
    """Holds a link between two turns, so that a reloaded page finds it."""

    turn = traitlets.Int(0).tag(sync=True)


class Partner(Widget):
    """Has the state and the messages of what a `Shell` shows. Every request names its turn."""

    comm: Any
    turn = traitlets.Int().tag(sync=True)

    def __init__(self, **state: Any) -> None:
        super().__init__(turn=next(_turns), **state)
        self.on_msg(self._hear)

    def answer(self, request: dict[str, Any], *buffers: Any) -> None:
        """Do what the browser asks."""
        raise NotImplementedError

    def open(self) -> None:
        with suppress(IndexError):
            # `Widget.close_all` closes spares too.
            while self.comm is None:
                spare = _spares.pop()
                self.comm, spare.comm = spare.comm, None
        if self.comm is None:
            super().open()
        else:
            self.send_state()

    def release(self) -> None:
        """End this widget's turn. Its views leave the page."""
        if self.comm is not None:
            spare, self.comm = Spare(comm=self.comm), None
            spare.send_state()
            _spares.append(spare)

    def _hear(self, _: Any, request: dict[str, Any], buffers: list[Any]) -> None:
        if request["turn"] == self.turn:
            self.answer(request, *buffers)
