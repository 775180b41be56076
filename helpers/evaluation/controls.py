"""What the parts of the form share: the line of status, the upload button and some shorthands."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import traitlets
from anywidget import AnyWidget
from ipywidgets import HTML, Box, Button, Widget

from helpers.data.limits import MAX_BYTES, check_bytes
from helpers.live import cells


class Status(HTML):
    """Runs whatever a control asks for, and shows its progress or its error."""

    def __init__(self, clear: Callable[[], None]) -> None:
        super().__init__()
        self._clear, self._busy = clear, False

    def say(self, words: str, role: str = "status") -> None:
        self.value = words and f'<p role="{role}">{escape(words)}</p>'

    def run(self, action: Callable[[], None]) -> None:
        """The last result goes first. A control that the action sets starts no second action."""
        if self._busy:
            return
        self._busy = True
        try:
            self._clear()
            action()
        except (Exception, KeyboardInterrupt) as error:  # A callback's error shows nowhere else.
            expected = isinstance(error, ValueError)
            self.say(str(error) if expected else f"The work stopped early: {error!r}", "alert")
        finally:
            self._busy = False

    def watch(self, control: Any, action: Callable[[], None]) -> Any:
        """Run `action` when a button is pressed or a value changes."""
        cells.on_main_thread(control)
        if isinstance(control, Button):
            control.on_click(lambda _: self.run(action))
        else:
            control.observe(lambda _: self.run(action), "value")
        return control

    def button(self, words: str, action: Callable[[], None]) -> Button:
        return self.watch(Button(description=words), action)


class Upload(AnyWidget):
    """Takes a file in parts. ipywidgets' own button sends one message, which may be too large."""

    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("form.css").read_text(encoding="utf-8")
    max_bytes = traitlets.Int(MAX_BYTES).tag(sync=True)
    received = bytearray()

    def take(self, size: int, offset: int | None, part: bytes) -> bool:
        """Add a part, and say whether the file is whole."""
        check_bytes(size)
        if offset == 0:
            self.received = bytearray()
        if offset != len(self.received):
            raise ValueError("Part of the upload was lost. Upload the file again.")
        self.received += part
        return len(self.received) == size


def row(*children: Widget) -> Box:
    """Controls side by side, wrapping on a narrow screen."""
    return Box(children).add_class("wnm-row")


def show(widget: Any, shown: object) -> None:
    widget.layout.display = None if shown else "none"
