"""Each lesson's figures as its own cells make them, and what each should read."""

import contextlib
import io
import math
from functools import cache
from importlib import import_module
from unittest.mock import patch

import nbformat
import pytest

from helpers import Live
from why_not_mse.lessons import originals

LESSONS = {path.name[:2]: path for path in originals()}
WORDS = {"infinity": math.inf, "minus infinity": -math.inf}


@cache
def run(lesson):
    """Run a lesson's cells here. Gives its variables, and its figures in order."""
    made, variables, build = [], {"__name__": "__main__"}, Live.__init__

    def note(self, *args, **kwargs):
        build(self, *args, **kwargs)
        made.append(self)

    with patch.object(Live, "__init__", note), contextlib.redirect_stdout(io.StringIO()):
        for cell in nbformat.read(LESSONS[lesson], 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, variables)
    return variables, made


def figures_with_oracles(lesson):
    """An oracle takes a figure's slider values and gives readouts, computed without `helpers`."""
    oracles = import_module(f"tests.oracles.lesson_{lesson}").ORACLES
    return list(zip(run(lesson)[1], oracles, strict=True))


def assert_reads(shown, expected):
    """Each text says its expected value: a number must be right to its last digit."""
    assert expected
    for label, value in expected.items():
        text = shown[label]
        if isinstance(value, str):
            assert text == value, label
        elif text in WORDS:
            assert WORDS[text] == value, label
        else:
            plain = text.replace(",", "").replace("−", "-")
            digits, _, power = plain.partition("e")
            last_place = 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))
            close = pytest.approx(value, abs=0.501 * last_place, rel=1e-9)
            assert float(plain) == close, label
