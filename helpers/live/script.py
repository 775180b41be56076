"""The browser's side of a live figure, as one script."""

import json
from pathlib import Path

BROWSER = Path(__file__).parent / "browser"


def view_script() -> str:
    """JavaScript that defines `mount` and `Frames`. JupyterLab and the site both build on it."""
    style = f"const STYLE = {json.dumps(source('view.css'))};"
    return "\n".join([style, *map(source, ["paint.js", "frames.js", "controls.js", "view.js"])])


def source(name: str) -> str:
    return (BROWSER / name).read_text(encoding="utf-8")
