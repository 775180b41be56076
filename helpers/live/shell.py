"""Runs a script in the browser on behalf of a plain widget."""

from typing import Any

import anywidget
import traitlets
from ipywidgets import Widget


class Shell(anywidget.AnyWidget):
    """A subclass gives the script. The state and the messages belong to `partner`.

    anywidget drops every message for a widget that took over two seconds to load, as one can
    on a slow laptop. A plain widget has no such limit.
    """

    partner: Any = traitlets.Unicode().tag(sync=True)

    def __init__(self, partner: Widget) -> None:
        super().__init__(partner=reference(partner))

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()
        super().close()


def reference(widget: Widget) -> str:
    """What a script gives to `host.getModel` to reach this widget."""
    return f"anywidget:{widget.model_id}"
