"""Lesson 02: the numbers in its text, and its figures under a learner's code."""

import numpy as np
import pytest
from sklearn.metrics import mean_squared_error

from helpers import check, figures
from tests.support.lessons import LESSONS, assert_reads, run
from tests.support.notebooks import cells
from tests.support.wrong import BROKEN, named_mistakes, reads


def moving_words(live, stops):
    """Each piece of text that moves, from left to right."""
    records = [each for layer in live.frame(stops)["art"][0] for each in layer if "text" in each]
    return [each["text"] for each in sorted(records, key=lambda each: each["at"][0])]


def test_the_notebooks_formula_agrees_with_scikit_learn():
    y, p = np.random.default_rng(0).normal(size=(2, 30))
    assert run("02")[0]["mse"](y, p) == pytest.approx(mean_squared_error(y, p))


@pytest.mark.parametrize(
    ("figure", "button", "label", "text", "quoted"),
    [
        (0, "output 2", "cost", "1.000", "cost is 1 both times"),
        (0, "output 0", "cost", "1.000", "cost is 1 both times"),
        (0, "output 3", "cost", "4.000", "cost is 4"),
        (1, "14 kg", "cut, kg", "5.000", "exactly 5 kg"),
        (1, "20 kg", "mistakes", "1", "1 mistake"),
        (2, "31 °F", "line's output", "1.746", "1.746"),
        (2, "31 °F", "cost if damaged", "0.556", "0.556"),
        (2, "81 °F", "line's output", "−0.123", "\N{MINUS SIGN}0.123"),
    ],
)
def test_a_button_shows_the_number_that_the_prose_quotes(figure, button, label, text, quoted):
    live = run("02")[1][figure]
    assert reads(live, live.presets[button])[label] == text
    assert any(quoted in cell.source for cell in cells(LESSONS["02"]))


def test_of_two_dogs_at_one_cost_the_lower_is_tagged_wrong():
    live = run("02")[1][0]
    for stops in live.presets.values():
        assert moving_words(live, stops) == ["wrong", "right"]


def test_the_decisions_are_named_on_the_side_of_the_cut_where_the_line_makes_them():
    live = run("02")[1][1]
    assert moving_words(live, live.start) == ["says cat", "says dog"]
    live = figures.obvious_dog(loss=lambda y, p: np.mean((1 - y - p) ** 2))
    assert moving_words(live, live.start) == ["says dog", "says cat"]


def test_under_a_one_sided_loss_the_big_dog_causes_no_mistake():
    live = figures.obvious_dog(lambda y, p: np.mean(np.maximum((y - p) * (2 * y - 1), 0) ** 2))
    assert reads(live, live.presets["20 kg"])["mistakes"] == "0"


def test_editing_the_loss_changes_the_costs():
    def absolute(y, p):
        return np.mean(np.abs(y - p))

    dog, rings = figures.one_dog(absolute), figures.o_rings(absolute)
    assert_reads(reads(dog, dog.presets["output 3"]), {"cost": 2})
    assert reads(rings, rings.presets["31 °F"])["cost if damaged"] == "0.746"


@pytest.mark.parametrize(
    ("exercise", "name"), [(check.decide, "one_dog"), (check.one_sided, "obvious_dog")]
)
def test_every_named_mistake_gets_a_picture(exercise, name):
    for mistake in named_mistakes(exercise):
        live = getattr(figures, name)(**{exercise.role: mistake})
        assert all(reads(live, stops) for stops in live.presets.values())


@pytest.mark.parametrize("kind", ["nan", "infinite", "nothing", "wrong shape", "raises"])
def test_a_loss_that_gives_no_line_gives_no_decisions_and_no_count(kind):
    live = figures.obvious_dog(loss=lambda y, p: BROKEN[kind][0](1))
    shown = reads(live, live.start)
    assert (shown["cut, kg"], shown["mistakes"]) == ("not a number", "not a number")
    assert moving_words(live, live.start) == []
