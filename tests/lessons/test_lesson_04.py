"""Lesson 04's formula, the numbers in its prose, and its figures under wrong functions."""

import numpy as np
import pytest
from sklearn.metrics import mean_squared_error

from helpers import check, figures, maths
from tests.support.lessons import LESSONS, assert_reads, run
from tests.support.notebooks import cells
from tests.support.wrong import BROKEN, named_mistakes, reads


def test_the_notebooks_mse_and_models_agree_with_the_package_and_scikit_learn():
    names = run("04")[0]
    for model, expected in (("a", 0.001), ("b", 0.001024)):
        for mse in (names["mse"], maths.mse, mean_squared_error):
            assert mse(names["y"], names[model]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("figure", "button", "quoted"),
    [
        (0, "models A and B", {"A's loss": "0.001000", "B's loss": "0.001024"}),
        (0, "near miss", {"A's loss": "0.000360"}),
        (1, "0.1", {"the dog's cost": "0.81"}),
        (1, "0.01", {"the dog's cost": "0.9801"}),
        (1, "0.001", {"the dog's cost": "0.998001"}),
        (1, "1,000 animals", {"loss": "0.001"}),
    ],
)
def test_lesson_04_quotes_what_its_buttons_show(figure, button, quoted):
    live = run("04")[1][figure]
    for label, text in quoted.items():
        assert float(reads(live, live.presets[button])[label]) == float(text)
        assert text in " ".join(cell.source for cell in cells(LESSONS["04"]))


def test_at_the_exact_tie_the_losses_read_the_same_and_the_mistakes_do_not():
    live = run("04")[1][0]
    stops = live.presets["exact tie"]
    assert live.values(stops)["error"] == pytest.approx(0.0316228, abs=1e-7)
    assert list(reads(live, stops).values()) == ["0.001000", "0.001000", "a tie", "1", "0"]


def test_all_1000_animals_are_drawn_and_none_of_the_crowd_is_in_a_frame():
    live = run("04")[1][0]
    standing = [len(each.get("at", ())) // 2 for layer in live.panels[0].layers for each in layer]
    assert standing.count(500) == 2
    assert len(live.encoded(live.start)) < 4000


def test_under_absolute_error_b_is_32_times_worse_and_one_mistake_is_still_capped():
    both = figures.a_against_b(loss=maths.absolute_error)
    assert_reads(
        reads(both, both.presets["models A and B"]), {"A's loss": 0.001, "B's loss": 0.032}
    )
    one = figures.one_mistake(loss=maths.absolute_error)
    at = one.stops_at(prediction=0.1, n=10)
    assert_reads(reads(one, at), {"the dog's cost": 0.9, "loss": 0.09})


@pytest.mark.parametrize("tie", [lambda n: n**-0.5, *named_mistakes(check.tie)])
def test_b_is_charged_for_whatever_error_the_learner_gives(tie):
    live = figures.find_the_tie(tie=tie)
    for stop, n in enumerate(live.controls[0].values):
        shown = reads(live, (stop,))
        assert_reads(shown, {"A's loss": 1 / n, "B's loss": tie(n) ** 2, "your answer": tie(n)})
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


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_tie_or_loss_is_drawn_and_read_out(kind):
    function, text = BROKEN[kind]
    live = figures.find_the_tie(tie=function)
    assert reads(live, live.start)["your answer"] == text
    assert reads(live, live.start)["lower loss"] != "a tie"
    for make, label in ((figures.a_against_b, "B's loss"), (figures.one_mistake, "loss")):
        live = make(loss=lambda y, p: function(p))
        # The figures differ in how many digits they write.
        assert reads(live, live.start)[label].replace("0", "") == text.replace("0", "")
