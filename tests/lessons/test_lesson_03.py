"""Lesson 03's formulas, the numbers in its prose, and its figures under wrong functions."""

import math

import numpy as np
import pytest
from scipy.special import expit, logit

from helpers import check, figures, maths
from tests.support.lessons import LESSONS, assert_reads, run
from tests.support.notebooks import cells
from tests.support.wrong import BROKEN, named_mistakes, reads


def test_the_notebooks_formulas_agree_with_the_packages():
    names, z = run("03")[0], np.linspace(-30, 30, 61)
    assert names["sigmoid"](z) == pytest.approx(maths.sigmoid(z), rel=1e-12)
    assert names["mse"](z > 3, expit(z)) == pytest.approx(maths.mse(z > 3, expit(z)))


@pytest.mark.parametrize(
    ("figure", "button", "label", "quoted"),
    [
        (0, "on the flat", "loss", "0.375"),
        (0, "on a jump", "slope", "undefined"),
        (0, "melted", "slope", "0.123"),
        (0, "melted", "mistakes", "3"),
        (1, "z = 5", "output", "0.99331"),
        (1, "z = 10", "output", "0.99995"),
        (1, "z = 10", "cost for a dog", "2.061e-09"),
        (1, "z = \N{MINUS SIGN}10", "output", "0.00005"),
        (2, "both zero", "loss", "0.250"),
        (2, "near the best", "loss", "0.135"),
        (2, "steeper", "loss", "0.163"),
        (3, "score 3", "cost with the sigmoid", "0.00225"),
        (3, "score 0", "cost with the sigmoid", "0.250"),
        (3, "score \N{MINUS SIGN}4", "sigmoid's output", "0.0180"),
        (3, "score \N{MINUS SIGN}4", "cost with the sigmoid", "0.964"),
    ],
)
def test_a_button_shows_the_number_that_the_prose_quotes(figure, button, label, quoted):
    live = run("03")[1][figure]
    assert reads(live, live.presets[button])[label] == quoted
    assert any(quoted in cell.source for cell in cells(LESSONS["03"]))


def test_the_falling_button_shows_a_curve_that_falls_through_one_half():
    live = run("03")[1][2]
    at = live.values(live.presets["falling"])
    assert expit(at["bias"]) > 0.8 and expit(at["bias"] + 6 * at["weight"]) < 0.2


def test_near_the_best_is_within_a_stop_of_the_least_squares_fit():
    live = run("03")[1][2]
    at = live.values(live.presets["near the best"])
    assert at == pytest.approx({"bias": -3.2964, "weight": 1.1991}, abs=0.05)


@pytest.mark.parametrize(
    ("name", "at", "label", "expected"),
    [
        ("melt_the_step", {"cut": 7.5}, "loss", 3),
        ("the_sigmoid", {"score": 0}, "cost for a dog", 0.5),
        ("weight_and_bias", {"weight": 0, "bias": 0}, "loss", 10),
        ("one_dog_again", {"score": 3}, "cost with the line", 2),
    ],
)
def test_editing_the_loss_changes_the_figure(name, at, label, expected):
    live = getattr(figures, name)(loss=lambda y, p: np.abs(y - p).sum())
    assert_reads(reads(live, live.stops_at(**at)), {label: expected})


@pytest.mark.parametrize("name", ["the_sigmoid", "weight_and_bias", "one_dog_again"])
def test_a_sigmoid_written_with_math_draws_what_numpys_does(name):
    make = getattr(figures, name)
    ours, theirs = make(), make(sigmoid=lambda z: 1 / (1 + math.exp(-z)))
    assert theirs.frame(theirs.start) == ours.frame(ours.start)


def test_the_logit_leads_back_to_its_probability():
    live = figures.there_and_back(logit=lambda p: math.log(p / (1 - p)))
    for stop, p in enumerate(live.controls[0].values):
        assert_reads(reads(live, (stop,)), {"score": logit(p), "its sigmoid": p})


@pytest.mark.parametrize(
    ("exercise", "name", "label"),
    [(check.sigmoid, "the_sigmoid", "output"), (check.logit, "there_and_back", "score")],
)
def test_a_named_mistake_is_shown_as_it_is(exercise, name, label):
    for mistake in named_mistakes(exercise):
        live = getattr(figures, name)(**{exercise.role: mistake})
        (value,) = live.values(live.start).values()
        assert_reads(reads(live, live.start), {label: mistake(value)})
        assert all("art" in live.frame(stops) for stops in live.presets.values())


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_function_still_gets_a_picture_and_no_invented_number(kind):
    function, text = BROKEN[kind]
    for live, label in [
        (figures.the_sigmoid(sigmoid=function), "output"),
        (figures.there_and_back(logit=function), "score"),
        (figures.one_dog_again(sigmoid=function), "sigmoid's output"),
    ]:
        assert reads(live, live.start)[label] == text
    live = figures.weight_and_bias(sigmoid=function)
    assert "art" in live.frame(live.start)


def test_a_huge_loss_still_gets_a_still_picture():
    live = figures.one_dog_again(loss=lambda y, p: 1e300)
    assert live.still()[0].startswith(b"\x89PNG")
