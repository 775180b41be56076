"""The browser's side of a live figure, as one script."""

import json
from pathlib import Path

BROWSER = Path(__file__).parent / "browser"


def view_script() -> str:
    """JavaScript that defines `mount` and `Frames`. JupyterLab and the site both build on it."""
    style = f"const STYLE = {json.dumps(source('view.css'))};"
    parts = ["dom", "paint", "sheet", "frames", "cover", "controls", "readouts", "view"]
    return "\n".join([style, *(source(f"{part}.js") for part in parts)])


def jupyter_script() -> str:
    """The view, with `showFigure` to join it to a kernel and `offer` to make it a module."""
    return "\n".join([view_script(), *map(source, ["ahead.js", "partner.js", "jupyter.js"])])


def source(name: str) -> str:
    return (BROWSER / name).read_text(encoding="utf-8")
