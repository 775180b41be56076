"""The lessons' figures: one module a lesson, and the look that they share."""

from importlib import import_module
from pathlib import Path
from typing import Any


def __getattr__(name: str) -> Any:
    for path in sorted(Path(__file__).parent.glob("lesson_*.py")):
        if f"\ndef {name}(" in path.read_text(encoding="utf-8"):
            return getattr(import_module(f"{__name__}.{path.stem}"), name)
    raise AttributeError(name)
