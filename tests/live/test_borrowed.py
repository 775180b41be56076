import math
import threading

import numpy as np
import pytest

from helpers import Borrowed, figures


def in_a_notebook(source):
    variables = {"__name__": "__main__", "np": np, "math": math, "threading": threading}
    exec(source, variables)
    return variables


def test_a_later_cell_cannot_change_a_borrowed_function():
    notebook = in_a_notebook("scale = [2]\ndef f(x): return scale[0] * x")
    borrowed = Borrowed(notebook["f"])
    exec("scale[0] = 5\nscale = None", notebook)
    assert borrowed(3) == 6


def test_a_function_that_changes_its_arguments_spoils_nothing():
    y = np.ones(2)
    assert Borrowed(in_a_notebook("def f(y):\n y *= 3\n return y.sum()")["f"])(y) == 6
    assert y.tolist() == [1, 1]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 1 / 0", "f(2) raised ZeroDivisionError"),
        ("x + 1", "Is a `return` missing?"),
        ("return [x, x]", "should give one number"),
        ("return '2'", "should give one number"),
        ("return (-x) ** 0.5", "should give one number"),
        ("return 10 ** 400", "should give one number"),
        ("raise SystemExit", "raised SystemExit"),
    ],
)
def test_a_failure_gives_nan_and_says_why(body, words):
    borrowed = Borrowed(in_a_notebook(f"def f(x): {body}")["f"])
    assert math.isnan(borrowed(2))
    assert words in borrowed.problem


def test_a_print_in_a_loss_does_not_flood_the_notebook(capsys):
    notebook = in_a_notebook("def f(x):\n print(x)\n return (x > 1).astype(int)")
    assert Borrowed(notebook["f"])(2.0) == 1
    notebook["f"](np.float64(3))
    assert capsys.readouterr().out == "3.0\n"


def test_columns_are_not_shuffled_into_rows():
    borrowed = Borrowed(lambda: np.ones((3, 2)))
    assert np.isnan(borrowed.array((2, 3))).all()
    assert "should give 2 by 3 numbers" in borrowed.problem


def test_exact_fractions_count_as_numbers():
    assert Borrowed(in_a_notebook("from fractions import Fraction as f")["f"])(1, 4) == 0.25


def test_what_cannot_be_copied_is_refused_in_words():
    with pytest.raises(ValueError, match="cannot be copied"):
        Borrowed(in_a_notebook("lock = threading.Lock()\ndef f(): return lock")["f"])


def test_a_loss_that_fails_at_one_output_still_draws_the_others():
    loss = in_a_notebook("def loss(y, p): return 1 / float(p[0])")["loss"]
    live = figures.one_dog(loss)
    assert live.frame(live.stops_at(output=0))["readouts"][0][1] == "not a number"
    frame = live.frame(live.stops_at(output=0.5))
    assert frame["readouts"][0][1] == "2.000"
    assert "loss([1], [0]) raised ZeroDivisionError" in frame["problem"]
