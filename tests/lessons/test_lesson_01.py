"""Lesson 01: its formulas, the numbers in its text, and its figures under a learner's code."""

from itertools import product

import numpy as np
import pytest
from sklearn.metrics import mean_absolute_error, mean_squared_error

import helpers
from helpers import check, figures
from tests.oracles.lesson_01 import BEST, X, Y
from tests.support.lessons import assert_reads, run
from tests.support.wrong import named_mistakes, reads

BROKEN = {
    "nan": lambda *_: np.nan,
    "infinite": lambda *_: np.inf,
    "huge": lambda *_: 1e300,
    "negative": lambda *_: -5,
    "zero": lambda *_: 0,
}
FAILING = {
    "no return": lambda *_: None,
    "wrong shape": lambda *_: np.ones(3),
    "words": lambda *_: "small",
    "raises": lambda *_: 1 / 0,
}


def assert_draws(live):
    for stops in [live.start, *live.presets.values()]:
        assert "art" in live.frame(stops)
    assert live.still()[0].startswith(b"\x89PNG")


def test_the_notebooks_formulas_agree_with_the_package_and_scikit_learn():
    names = run("01")[0]
    y, p = np.random.default_rng(0).normal(size=(2, 30))
    for bare, checked, outside in [
        (names["mse"], helpers.mse, mean_squared_error),
        (names["mean_absolute_error"], helpers.absolute_error, mean_absolute_error),
    ]:
        assert [bare(y, p), checked(y, p)] == pytest.approx([outside(y, p)] * 2)
    assert check.step(names["step"]).passed


def test_the_chain_rule_and_the_nudge_give_the_same_slope():
    names = run("01")[0]
    assert [names["by_formula"], names["by_nudging"]] == pytest.approx([-2 * 30.3120] * 2, abs=1e-3)


@pytest.mark.parametrize(
    ("figure", "label", "texts"),
    [
        (0, "loss", {"flat line": "1,328", "least MSE": "408.7"}),
        (1, "share, square", {"error 1": "20.0%", "error 4": "80.0%"}),
        (1, "share, absolute", {"error 1": "20.0%", "error 4": "50.0%"}),
        (2, "loss", {"rate 0.1": "408.8", "rate 0.5": "408.7", "rate 0.9": "408.8"}),
        (2, "loss", {"rate 1": "1,328", "rate 1.05": "2,792"}),
        (2, "slope", {"rate 0.5": "0.00"}),
    ],
)
def test_the_buttons_show_what_the_text_says(figure, label, texts):
    live = run("01")[1][figure]
    assert {button: reads(live, live.presets[button])[label] for button in texts} == texts


def test_the_least_mse_button_is_the_least_squares_line():
    live = run("01")[1][0]
    best = live.values(live.presets["least MSE"])
    assert best == pytest.approx({"weight": 30.3120, "bias": 126.7404}, abs=5e-5)


def test_the_absolute_value_has_a_kink_at_zero_and_the_square_has_none():
    live = run("01")[1][1]
    for stop, error in enumerate(live.controls[0].values):
        absolute = f"{np.sign(error):.2f}" if error else "none, it has a kink"
        assert reads(live, (stop,))["slopes"] == (
            f"Slope of the square: {2 * error:.2f}. Slope of the absolute value: {absolute}."
        ).replace("-", "\N{MINUS SIGN}")


def test_the_errors_are_96_true_squares_from_house_to_line_and_inside_the_axes():
    live = run("01")[1][0]
    pixels = live.panels[0].figure.axes[0].transData.transform
    x, y = X[X.argsort()], Y[X.argsort()]
    for stops in product(range(0, 21, 4), repeat=2):
        (squares,), *_, (line,) = filter(None, live.frame(stops)["art"][0])
        corners = np.reshape(squares["shape"][1], (96, 5, 2))[:, :4]
        widths, heights = np.ptp(corners, axis=1).T
        assert (widths == heights).all()
        at = live.values(stops)
        # One corner is on the house's pixel, and another is under the ink of the line.
        for up, reach in ((y, 5), (at["bias"] + at["weight"] * x, line["stroke"][1] / 2)):
            points = 10 * pixels(np.c_[x, up])
            assert abs(corners - points[:, None]).max(axis=2).min(axis=1).max() <= reach
        place, size = np.reshape(squares["box"], (2, 2))
        assert (corners >= place).all() and (corners <= place + size).all()


def test_each_figure_follows_an_edited_loss():
    def fourth(y, p):
        return np.mean((y - p) ** 4)

    line = figures.fit_a_line(loss=fourth)
    assert_reads(reads(line, line.start), {"loss": fourth(Y, 110 + 10 * X)})
    assert line.panels[1].layers != run("01")[1][0].panels[1].layers
    errors = figures.one_error_grows(loss=fourth, other=helpers.mse)
    assert_reads(reads(errors, errors.start), {"loss, square": 4, "loss, absolute": 1.6})
    # Half the loss has half the slope, so it takes twice the rate to land in one step.
    walk = figures.walk_downhill(loss=lambda y, p: helpers.mse(y, p) / 2)
    assert_reads(reads(walk, walk.stops_at(rate=1, steps=1)), {"weight": BEST.slope})


@pytest.mark.parametrize("name", BROKEN)
def test_the_walk_is_drawn_on_a_broken_loss(name):
    assert_draws(figures.walk_downhill(loss=BROKEN[name]))


def test_the_line_figure_shows_what_each_mistaken_loss_gives():
    for loss in named_mistakes(check.mse):
        live = figures.fit_a_line(loss=loss)
        assert_reads(reads(live, live.start), {"loss": loss(Y, 110 + 10 * X)})


def test_the_walk_goes_where_each_mistaken_step_leads():
    for step in named_mistakes(check.step):
        live, weight = figures.walk_downhill(step=step), 0
        for _ in range(3):
            weight = step(weight, 2 * (weight - BEST.slope), 0.1)
        assert_reads(reads(live, live.start), {"weight": weight})
        assert_draws(live)


@pytest.mark.parametrize("name", [*BROKEN, *FAILING])
@pytest.mark.parametrize(
    ("figure", "role"),
    [("fit_a_line", "loss"), ("one_error_grows", "loss"), ("walk_downhill", "step")],
)
def test_a_broken_function_is_drawn_and_a_failing_one_is_explained(figure, role, name):
    live = getattr(figures, figure)(**{role: (BROKEN | FAILING)[name]})
    assert_draws(live)
    frame = live.frame(live.start)
    assert bool(frame["problem"]) == (name in FAILING)
    if name in [*FAILING, "nan"]:
        assert frame["readouts"][0][1] == "not a number"
