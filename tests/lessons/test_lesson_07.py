"""The races' reference values, and what the figures do with edited or broken functions."""

import numpy as np
import pytest

import helpers
from helpers import figures
from helpers.lessons.lesson_07.names import accuracies
from tests.oracles import lesson_07 as oracle
from tests.support.readouts import assert_survives, in_lesson, texts
from tests.support.wrong import BROKEN

HALVED = {
    "mse": lambda y, p: np.mean((y - p) ** 2) / 2,
    "log_loss": lambda y, p: helpers.log_loss(y, p) / 2,
    "mse_slope": lambda y, p: (p - y) * p * (1 - p),
    "log_loss_slope": lambda y, p: (p - y) / 2,
}


def problem_of(live):
    return live.frame(live.start)["problem"]


@pytest.mark.parametrize(
    ("figure", "buttons", "values", "expected"),
    [
        ("training_race", [], {}, ["94", "14"]),
        ("training_race", ["mild start"], {}, ["18", "7"]),
        ("training_race", ["bad start"], {}, ["12,825", "61"]),
        ("fair_race", [], {}, ["12,825", "61"]),
        ("fair_race", [], {"method": "Adam"}, ["215", "194"]),
        ("fair_race", ["step 200"], {"method": "Adam"}, ["over 200", "194"]),
        ("name_the_pet", [], {"names": 10}, ["100%", "100%"]),
        ("name_the_pet", [], {"names": 500}, ["68%", "95%"]),
        ("name_the_pet", [], {"names": 500, "method": "Adam"}, ["95%", "95%"]),
        ("two_valleys", ["good start"], {}, ["83%", "83%"]),
        ("two_valleys", ["bad start"], {}, ["50%", "83%"]),
        ("two_valleys", ["bad start"], {"method": "Adam"}, ["50%", "83%"]),
    ],
)
def test_the_races_end_at_the_reference_values(figure, buttons, values, expected):
    assert texts(in_lesson("07", figure), *buttons, **values) == expected


def test_halving_mse_does_not_move_the_finish_in_either_race():
    edits = {name: HALVED[name] for name in ("mse", "mse_slope")}
    race, fair = figures.training_race(**edits), figures.fair_race(**edits)
    assert texts(race, "bad start") == texts(fair) == ["over 15,000", "61"]
    assert problem_of(race) == problem_of(fair) == ""


def test_twice_the_rate_mends_the_mild_start_and_not_the_bad_one():
    race = figures.training_race(mse_slope=lambda y, p: 4 * (p - y) * p * (1 - p))
    assert texts(race, "mild start") == ["9", "7"]
    assert texts(race, "bad start") == ["6,416", "61"]


def test_the_pets_run_is_the_same_when_its_sums_are_taken_in_another_order():
    ours = 100 * accuracies(500, True, helpers.descend, 700)
    np.testing.assert_allclose(ours, oracle.naming("MSE", 500, 700), rtol=1e-12)


def test_the_bad_start_ends_in_a_true_valley_of_mse():
    boundaries = np.linspace(0, 8, 801)[:, None]
    losses = np.mean(helpers.sigmoid(4 * oracle.DOGS * (boundaries - oracle.MASSES)) ** 2, axis=1)
    valleys = (losses[1:-1] < losses[:-2]) & (losses[1:-1] < losses[2:])
    assert boundaries[1:-1][valleys].ravel() == pytest.approx([1, 5.75], abs=0.05)
    live = in_lesson("07", "two_valleys")
    live.frame(live.presets["bad start"])
    balls = [
        line for line in live.panels[0].figure.axes[0].lines if line.get_marker() in ("o", "D")
    ]
    assert [ball.get_xdata()[0] for ball in balls] == pytest.approx([1, 5.75], abs=0.05)


def test_a_step_of_even_length_nearly_closes_the_gap():
    live = figures.fair_race(step=lambda here, gradient: here - 0.1 * np.sign(gradient))
    steps = [oracle.finish(name, -10, "your step") for name in ("MSE", "log loss")]
    assert texts(live) == [str(count) for count in steps]
    assert steps[0] < 1.2 * steps[1]


def test_a_step_that_gives_no_numbers_is_said_to_break_down():
    assert texts(figures.fair_race(step=lambda here, _: here * np.nan)) == ["broke down"] * 2


@pytest.mark.parametrize("role", HALVED)
def test_editing_only_a_loss_or_only_its_slope_is_noticed(role):
    name = "MSE" if role.startswith("mse") else "log loss"
    live = figures.two_valleys(**{role: HALVED[role]})
    assert f"for {name} is not the slope of that loss" in problem_of(live)


@pytest.mark.parametrize(
    ("loss", "slope"),
    [
        (lambda y, p: np.mean((y - p) ** 4), lambda y, p: 4 * (p - y) ** 3 * p * (1 - p)),
        (lambda y, p: np.mean(np.abs(y - p)), lambda y, p: np.sign(p - y) * p * (1 - p)),
    ],
)
def test_a_loss_with_its_own_slope_draws_no_complaint(loss, slope):
    assert problem_of(figures.two_valleys(mse=loss, mse_slope=slope)) == ""


@pytest.mark.parametrize(
    "loss",
    [
        lambda y, p: np.sum((y - p) ** 2),
        lambda y, p: np.mean((2 - y) * (y - p) ** 2),
        lambda y, p: helpers.mse(y, np.clip(p, 0.01, 0.99)),
    ],
    ids=["a sum", "cats count double", "clipped"],
)
def test_a_loss_that_differs_only_in_part_is_noticed(loss):
    assert "not the slope" in problem_of(figures.two_valleys(mse=loss))


@pytest.mark.parametrize("role", HALVED)
def test_a_function_that_fails_is_not_blamed_on_a_mismatch(role):
    assert "returned nothing" in problem_of(figures.two_valleys(**{role: lambda y, p: None}))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", BROKEN)
@pytest.mark.parametrize("role", ["mse", "log_loss_slope"])
def test_the_valleys_survive_any_function(role, kind):
    assert_survives(figures.two_valleys, role, kind, each=role != "mse")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["infinite", "raises"])
def test_the_race_survives_any_slope(kind):
    assert_survives(figures.training_race, "mse_slope", kind, each=True)
