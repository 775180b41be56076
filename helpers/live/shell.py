"""Runs a script in the browser on behalf of a plain widget."""

from typing import Any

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

    def __init__(self, script: type[Script], partner: Widget) -> None:
        super().__init__(script=reference(script.shared()), partner=reference(partner))


def reference(widget: Widget) -> str:
    """What a script gives to `host.getModel` to reach this widget."""
    return f"anywidget:{widget.model_id}"


def flush(widget: Widget, name: str) -> None:
    """Send an emptied trait again. JupyterLab keeps a closed widget's last two states for good."""
    widget.send_state(name)
