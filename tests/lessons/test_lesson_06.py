"""Lesson 06's formulas, the numbers in its prose, and its figures under wrong functions."""

from itertools import product

import numpy as np
import pytest
from matplotlib.patches import Polygon
from matplotlib.text import Text

from helpers import check, figures, maths
from tests.oracles.lesson_06 import X, predictor
from tests.support.lessons import LESSONS, assert_reads, run
from tests.support.notebooks import cells
from tests.support.wrong import BROKEN, named_mistakes, reads

EXERCISES = [
    (check.normalise, "three_classifiers", "cost if it is a dog", [0.6, 0.5, 0.4]),
    (check.softmax, "three_sliders", "cost, softmax", np.log([6 / 4, 1, 4 / 6])),
]


def test_the_notebooks_formulas_agree_with_the_packages():
    names, dice = run("06")[0], np.random.default_rng(0)
    P, y = dice.dirichlet([1, 1, 1], 20), dice.integers(3, size=20)
    assert names["cross_entropy"](y, P) == pytest.approx(maths.cross_entropy(y, P))
    for row in 7 * P:
        assert names["normalise"](row) == pytest.approx(maths.normalise(row))
        assert names["softmax"](row) == pytest.approx(maths.softmax(row))


def test_the_notebooks_softmax_overflows_as_the_stretch_says():
    with np.errstate(all="ignore"):
        assert np.isnan(run("06")[0]["softmax"](np.array([1000, 1001, 1002]))).all()


@pytest.mark.parametrize(
    ("figure", "button", "label", "quoted"),
    [
        (0, "0.2, 0.9, 0.6", "raw sum", ["1.70"]),
        (0, "0.2, 0.9, 0.6", "shares", ["0.118", "0.529", "0.353"]),
        (0, "all high", "shares", ["0.333"]),
        (0, "all low", "shares", ["0.333"]),
        (0, "all zero", "shares", ["has no answer"]),
        (1, "a dog", "shares", ["0.023", "0.837", "0.140"]),
        (1, "a dog", "cost, softmax", ["0.178"]),
        (1, "a dog", "cost, divided", ["0.636"]),
        (1, "really a cat", "cost, softmax", ["3.761"]),
        (1, "really a cat", "cost, divided", ["2.140"]),
        (2, "a big Gentoo", "probe: Adelie", ["0.210"]),
        (2, "a big Gentoo", "probe: Chinstrap", ["0.029"]),
        (2, "a big Gentoo", "probe: Gentoo", ["1.240"]),
    ],
)
def test_a_button_shows_the_numbers_that_the_prose_quotes(figure, button, label, quoted):
    live = run("06")[1][figure]
    shown = reads(live, live.presets[button])[label]
    prose = " ".join(cell.source for cell in cells(LESSONS["06"]))
    assert all(number in shown and number in prose for number in quoted)


@pytest.mark.parametrize(
    ("button", "bars"), [("a dog", [5, 9]), ("really a cat", [4, 8]), ("dog at 1", [5])]
)
def test_the_truth_is_tagged_on_each_bar_that_is_charged(button, bars):
    live = run("06")[1][1]
    live.frame(live.presets[button])
    tags = [each for each in live.panels[0].moving if isinstance(each, Text)]
    assert [tag.get_position()[0] for tag in tags if tag.get_visible()] == bars


@pytest.mark.parametrize(
    ("method", "called"), [("least squares", 5), ("one-vs-rest", 17), ("softmax", 38)]
)
def test_each_penguin_lies_in_the_region_that_scikit_learn_gives_it(method, called):
    live = run("06")[1][2]
    assert reads(live, live.stops_at(method=method))["called Chinstrap"] == str(called)
    regions = [each for each in live.panels[0].moving if isinstance(each, Polygon)]
    points = np.vstack([X, list(product(range(170, 236, 4), range(2400, 6700, 250)))])
    inside = np.column_stack([region.get_path().contains_points(points) for region in regions])
    assert (inside == np.eye(3)[predictor(method)(points).argmax(axis=1)]).all()


@pytest.mark.parametrize(
    ("name", "label", "expected"),
    [
        ("three_classifiers", "cost if it is a dog", 0.4),
        ("three_sliders", "cost, softmax", 9 / 19),
        ("penguin_regions", "cross-entropy", predictor("softmax")(X)[0, 0]),
    ],
)
def test_editing_the_loss_changes_the_figure(name, label, expected):
    live = getattr(figures, name)(loss=lambda y, P: P[0, 0])
    assert_reads(reads(live, live.start), {label: expected})


@pytest.mark.parametrize(("exercise", "name", "label", "given"), EXERCISES)
def test_a_named_mistake_has_a_cost_only_if_it_gives_probabilities(exercise, name, label, given):
    for mistake in named_mistakes(exercise):
        live = getattr(figures, name)(**{exercise.role: mistake})
        with np.errstate(all="ignore"):
            shares = mistake(np.array(given))
            fair = min(shares) >= 0 and abs(sum(shares) - 1) < 1e-9
            cost = -np.log(shares[1]) if fair else "no answer"
        assert_reads(reads(live, live.start), {label: cost})
        assert all("art" in live.frame(stops) for stops in live.presets.values())


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_function_still_gets_a_picture_and_no_cost(kind):
    one_number, _ = BROKEN[kind]
    for exercise, name, label, _ in EXERCISES:
        live = getattr(figures, name)(**{exercise.role: lambda row: list(map(one_number, row))})
        assert reads(live, live.start)[label] == "no answer"
