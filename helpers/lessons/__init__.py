"""One folder a lesson. Its `figures.py` defines functions, and its `exercises.py` assigns checks.

Names are looked up in the source text, so only the lesson in use is imported, and a broken lesson
breaks no other.
"""

import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

DEFINITIONS = {"figures": r"^def ([a-z]\w*)\(", "exercises": r"^([a-z]\w*) = "}


@cache
def modules_by_name(kind: str) -> dict[str, str]:
    """The module that defines each of the lessons' "figures" or "exercises"."""
    return {
        name: f"{__name__}.{path.parent.name}.{kind}"
        for path in sorted(Path(__file__).parent.glob(f"*/{kind}.py"))
        for name in re.findall(DEFINITIONS[kind], path.read_text("utf-8", "replace"), re.MULTILINE)
    }


def load(kind: str, name: str) -> Any:
    modules = modules_by_name(kind)
    if name not in modules:
        raise AttributeError(f"None of the lessons' {kind} is called {name!r}.")
    return getattr(import_module(modules[name]), name)
