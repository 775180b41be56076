"""Closes what a notebook cell made when that cell is run again or deleted."""

from collections.abc import Callable
from typing import Any

from IPython import get_ipython

_closers: dict[str, list[Callable[[], None]]] = {}


def on_rerun(close: Callable[[], None]) -> None:
    """Call `close` when the cell now running is next run. Outside a notebook, never."""
    if cell := _request().get("cellId"):
        shell: Any = get_ipython()
        shell.events.register("pre_run_cell", _close_outdated)
        _closers.setdefault(cell, []).append(close)


def _close_outdated(_: Any) -> None:
    request = _request()
    for cell in [request.get("cellId", ""), *request.get("deletedCells", [])]:
        for close in _closers.pop(cell, []):
            close()


def _request() -> dict[str, Any]:
    """What the notebook said about the cell that it asked the kernel to run."""
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel.get_parent().get("metadata", {}) if kernel else {}
