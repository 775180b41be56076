"""Runs a script in the browser on behalf of a plain widget."""

from functools import cache
from typing import Any
from uuid import uuid4

import anywidget
import traitlets
from ipywidgets import Widget

from helpers.live.script import source


class Script(anywidget.AnyWidget):
    """JavaScript that all its shells share, since a browser never unloads a module.

    A subclass gives `_esm`, whose default export is `offer(show)`.
    """

    layout: Any = None
    _shared: "Script | None" = None

    @classmethod
    def shared(cls) -> "Script":
        if cls._shared is None or cls._shared.comm is None:
            cls._shared = cls()
        return cls._shared


class Shell(anywidget.AnyWidget):
    """The place on the page where `script` shows `partner`, which has the state and the messages.

    anywidget drops every message for a widget that took over two seconds to load, as one can
    on a slow laptop. A plain widget has no such limit.
    """

    _esm = source("shell.js")
    layout: Any = None
    script: Any = traitlets.Unicode().tag(sync=True)
    partner: Any = traitlets.Unicode().tag(sync=True)
    own_id: Any = traitlets.Unicode().tag(sync=True)

    @classmethod
    def of(cls, script: type[Script], partner: Widget) -> "Shell":
        return _shell(reference(script.shared()), reference(partner))


@cache
def _shell(script: str, partner: str) -> Shell:
    """Partners that take turns on a link share its shell."""
    name = uuid4().hex
    return Shell(script=script, partner=partner, model_id=name, own_id=name)


def reference(widget: Widget) -> str:
    """What a script gives to `host.getModel` to reach this widget."""
    return f"anywidget:{widget.model_id}"
