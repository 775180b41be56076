"""Lesson 04's figures: what they draw, and how they follow a learner's code."""

import numpy as np
import pytest

from helpers import absolute_error, figures
from tests.support.lessons import assert_reads, moving_words
from tests.support.wrong import reads


def test_the_picture_opens_on_one_mistake_against_none_and_two_equal_scores():
    live = figures.a_against_b()
    live.frame(live.start)
    cells = [text for text in live.panels[0].figure.axes[0].texts if text.get_text()[0].isdigit()]
    scores = [(text.get_position()[0], text.get_text()) for text in cells[-4:]]
    assert scores == [(0, "1"), (1, "0"), (0, "0.0010"), (1, "0.0010")]


def test_a_long_shot_in_place_of_certainty_leaves_the_written_mse_as_it_was():
    live = figures.a_against_b()
    for button in ("certain mistake", "one in a thousand"):
        assert sorted(moving_words(live, live.presets[button])) == ["0.0010", "1"]


def test_each_crowd_stands_at_its_own_prediction_and_is_in_no_frame():
    live = figures.a_against_b()
    rows = [line.get_ydata() for line in live.panels[0].figure.axes[0].lines]
    assert [set(row) for row in rows if len(row) > 2] == [{1}, {0}, {0.968}, {0.032}]
    assert len(live.encoded(live.start)) < 4000


def test_under_absolute_error_b_is_32_times_worse_and_one_mistake_is_still_capped():
    both = figures.a_against_b(loss=absolute_error)
    assert_reads(reads(both, both.start), {"A's MSE": 0.001, "B's MSE": 0.032})
    one = figures.one_mistake(loss=absolute_error)
    at = one.stops_at(prediction=0.1, n=10)
    assert_reads(reads(one, at), {"the dog's loss": 0.9, "mean loss": 0.09})


@pytest.mark.parametrize("tie", [lambda n: 1 / n, lambda n: n**0.5, lambda n: -(n**-0.5)])
def test_b_is_charged_for_whatever_error_the_learner_gives(tie):
    live = figures.find_the_tie(tie=tie)
    for stop, n in enumerate(live.controls[0].values):
        shown = reads(live, (stop,))
        assert_reads(shown, {"A's mean loss": 1 / n, "B's mean loss": tie(n) ** 2})
        assert (shown["lower loss"] == "a tie") == np.isclose(tie(n) ** 2, 1 / n)


@pytest.mark.parametrize(
    ("models", "expected"),
    [
        (lambda y: (y, 1 - y), [0, 1, "A", 0, 10]),
        (lambda y: [list(abs(y - 0.6)), y + 3], [0.36, 9, "A", 10, 5]),
        (lambda y: (y + np.inf, y - 0.2), [np.inf, 0.04, "B", 5, 0]),
        (lambda y: (y * np.nan, y), ["not a number", 0, "no answer", "not a number", 0]),
    ],
)
def test_the_learners_two_models_are_scored_as_they_are(models, expected):
    live = figures.your_two_models(models=models)
    shown = reads(live, live.start)
    assert_reads(shown, dict(zip(shown, expected, strict=True)))


@pytest.mark.parametrize(
    "models",
    [lambda y: y, lambda y: np.c_[y, y], lambda y: (y, y[1:]), lambda y: None, lambda y: 1 / 0],
)
def test_anything_but_two_models_gets_words_and_no_score(models):
    live = figures.your_two_models(models=models)
    assert set(reads(live, live.start).values()) == {"not a number", "no answer"}
    assert live.frame(live.start)["problem"]
