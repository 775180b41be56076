"""Lesson 05's formulas, the numbers in its prose, and its figures under wrong functions."""

import math

import numpy as np
import pytest
from scipy.special import log_expit
from sklearn.metrics import log_loss

from helpers import check, figures, maths
from tests.support.lessons import LESSONS, assert_reads, run
from tests.support.notebooks import cells
from tests.support.wrong import BROKEN, named_mistakes, reads

Y = np.arange(30) % 2
TAKE_A_LOSS = {
    "one_prediction": "dog: log loss",
    "a_against_b_again": "A's loss",
    "ten_animals": "log loss",
    "one_score": "from the score",
}


def test_the_notebooks_log_losses_agree_with_the_package_and_scikit_learn():
    names, p = run("05")[0], np.random.default_rng(0).uniform(size=30)
    for loss in (names["naive_log_loss"], names["log_loss"], maths.log_loss):
        assert loss(Y, p) == pytest.approx(log_loss(Y, p))
    assert names["mse"](Y, p) == pytest.approx(maths.mse(Y, p))


def test_only_the_naive_formula_fails_on_perfect_predictions():
    names = run("05")[0]
    with np.errstate(all="ignore"):
        assert np.isnan(names["naive_log_loss"](Y, Y))
    assert names["log_loss"](Y, Y) == 0


def test_the_notebooks_loss_from_scores_is_right_at_any_size():
    z = np.linspace(-1000, 1000, 30)
    for loss in (run("05")[0]["log_loss_from_scores"], maths.log_loss_from_scores):
        assert loss(Y, z) == pytest.approx(-log_expit((2 * Y - 1) * z).mean())


@pytest.mark.parametrize(
    ("figure", "button", "quoted"),
    [
        (0, "p = 0.1", {"dog: log loss": "2.303"}),
        (0, "p = 0.01", {"dog: log loss": "4.605"}),
        (0, "p = 0.001", {"dog: log loss": "6.908"}),
        (0, "p = 0", {"dog: log loss": "infinity"}),
        (1, "models A and B", {"A's loss": "infinity", "B's loss": "0.03252", "lower loss": "B"}),
        (1, "one in a trillion", {"A's loss": "0.02763", "lower loss": "A"}),
        (1, "Keras's rule", {"A's loss": "0.01612", "lower loss": "A"}),
        (1, "scikit-learn's rule", {"A's loss": "0.03604", "lower loss": "B"}),
        (1, "PyTorch's rule", {"A's loss": "0.1000", "lower loss": "B"}),
        (2, "model C", {"log loss": "0.4696", "MSE": "0.09810", "mistakes": "1"}),
        (2, "model D", {"log loss": "0.3857", "MSE": "0.1024", "mistakes": "0"}),
        (2, "C with a near miss", {"log loss": "0.08890", "mistakes": "1"}),
        (2, "no idea", {"log loss": "0.6931"}),
        (3, "step 100", {"MSE, trained on log loss": "0.1370", "MSE, trained on MSE": "0.5000"}),
        (3, "step 100", {"mistakes, trained on log loss": "4", "mistakes, trained on MSE": "10"}),
        (4, "score 38", {"from sigmoid(z)": "infinity"}),
    ],
)
def test_lesson_05_quotes_what_its_buttons_show(figure, button, quoted):
    live = run("05")[1][figure]
    assert quoted.items() <= reads(live, live.presets[button]).items()
    prose = " ".join(cell.source for cell in cells(LESSONS["05"]))
    assert [text for text in quoted.values() if text not in prose] == []


def test_scikit_learns_rule_gives_what_scikit_learn_gives():
    live, y = run("05")[1][1], np.repeat([0.0, 1.0], 500)
    shown = reads(live, live.presets["scikit-learn's rule"])
    assert_reads(shown, {"A's loss": log_loss(y, np.r_[y[:-1], 0])})


@pytest.mark.parametrize("name", TAKE_A_LOSS)
def test_a_doubled_loss_reads_double(name):
    make, label = getattr(figures, name), TAKE_A_LOSS[name]
    loss = maths.log_loss_from_scores if name == "one_score" else maths.log_loss
    usual, doubled = (
        float(reads(live, live.start)[label]) for live in (make(), make(lambda *a: 2 * loss(*a)))
    )
    assert doubled == pytest.approx(2 * usual, rel=0.005)


def test_training_descends_the_losses_that_it_is_given():
    slow = figures.confidently_wrong(loss=maths.mse)
    assert reads(slow, slow.presets["step 100"])["mistakes, trained on log loss"] == "10"
    fast = figures.confidently_wrong(squared=maths.log_loss)
    # The least log loss of these students, by statsmodels, is 0.401494.
    reached = float(reads(fast, fast.presets["step 100"])["MSE, trained on MSE"])
    assert reached == pytest.approx(0.401494, abs=0.001)


@pytest.mark.parametrize(
    ("exercise", "name"),
    [(check.log_loss, "one_prediction"), (check.log_loss_from_scores, "one_score")],
)
def test_each_named_mistake_is_drawn_with_the_cost_that_it_gives(exercise, name):
    y = np.array([name == "one_prediction"], dtype=int)
    for mistake in named_mistakes(exercise):
        live = getattr(figures, name)(**{exercise.role: mistake})
        for stops in [live.start, *live.presets.values()]:
            try:
                with np.errstate(all="ignore"):
                    cost = mistake(y, np.array([*live.values(stops).values()], dtype=float))
            except (ValueError, ArithmeticError):
                cost = math.nan
            expected = "not a number" if math.isnan(cost) else cost
            assert_reads(reads(live, stops), {TAKE_A_LOSS[name]: expected})


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_loss_is_drawn_and_trains_nothing(kind):
    function, text = BROKEN[kind]

    def loss(y, p):
        return function(p)

    for name, label in TAKE_A_LOSS.items():
        live = getattr(figures, name)(loss=loss)
        # The figures differ in how many digits they write.
        assert reads(live, live.start)[label].replace("0", "") == text.replace("0", "")
    live = figures.confidently_wrong(loss=loss)
    unmoved = "10" if kind in ("huge", "negative") else "not a number"
    assert reads(live, live.presets["step 100"])["mistakes, trained on log loss"] == unmoved
