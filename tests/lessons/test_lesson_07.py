"""The training race: its formulas, the numbers in its prose, and figures given odd functions."""

from itertools import product

import numpy as np
import pytest

import helpers
from helpers import check, figures
from tests.oracles import lesson_07 as oracle
from tests.support.lessons import assert_reads, run
from tests.support.wrong import BROKEN, named_mistakes, reads

EDITS = {
    "mse": lambda y, p: 2 * np.mean((y - p) ** 2),
    "log_loss": lambda y, p: 2 * helpers.log_loss(y, p),
    "mse_slope": lambda y, p: 4 * (p - y) * p * (1 - p),
    "log_loss_slope": lambda y, p: (p - y) / 2,
}
FIGURES = ["the_push", "training_race", "fair_race", "two_valleys"]
# The fair race reports MSE alone, so its log loss only serves to check the slope.
ROLES = [pair for pair in product(FIGURES, EDITS) if pair != ("fair_race", "log_loss")]


def shown_at(live, **values):
    return reads(live, live.stops_at(**values))


@pytest.mark.parametrize("name", EDITS)
def test_the_bare_formulas_agree_with_the_package(name):
    y, p = np.arange(9) % 2, np.linspace(0.01, 0.99, 9)
    assert run("07")[0][name](y, p) == pytest.approx(getattr(helpers, name)(y, p))


@pytest.mark.parametrize(
    ("figure", "at", "label", "texts"),
    [
        (0, {"score": 0}, "{}: push", ("0.250", "0.500")),
        (0, {"score": -2}, "{}: push", ("0.185", "0.881")),
        (0, {"score": -10}, "{}: push", ("9.08e-05", "1.000")),
        (1, {"bias": 0}, "{}: steps to goal", ("18", "7")),
        (1, {"bias": -4}, "{}: steps to goal", ("94", "14")),
        (1, {"bias": -6}, "{}: steps to goal", ("443", "25")),
        (1, {"bias": -10}, "{}: steps to goal", ("over 1,000", "61")),
        (2, {"way": "rate 30"}, "{}: steps to goal", ("435", "6")),
        (2, {"way": "Adam"}, "{}: steps to goal", ("215", "194")),
        (3, {"weight": 0, "step": 1000}, "{}: weight", ("−0.0367", "−0.0473")),
        (3, {"weight": 0.8, "step": 1000}, "{}: weight", ("0.569", "−0.0473")),
        (3, {"weight": 0, "step": 1000}, "{}", ("0.242", "0.675")),
        (3, {"weight": 0.8, "step": 1000}, "{}", ("0.283", "0.675")),
    ],
)
def test_the_figures_show_what_the_prose_quotes(figure, at, label, texts):
    shown = shown_at(run("07")[1][figure], **at)
    assert (shown[label.format("MSE")], shown[label.format("log loss")]) == texts


@pytest.mark.parametrize(
    ("slope", "method", "rate", "steps"),
    [
        ("mse_slope", "descend", 1, 12_825),
        ("log_loss_slope", "descend", 1, 61),
        ("mse_slope", "descend", 98, 138),
        ("log_loss_slope", "descend", 14, 5),
        ("mse_slope", "adam", 0.01, 1527),
        ("log_loss_slope", "adam", 0.01, 1737),
    ],
)
def test_the_long_races_take_the_known_number_of_steps(slope, method, rate, steps):
    names = run("07")[0]
    assert names["steps_to_goal"](names[slope], names[method], rate) == steps


def test_every_start_of_the_race_stays_on_the_map_and_can_be_drawn_ahead():
    race = run("07")[1][1]
    biases, weights, steps = (control.values for control in race.controls)
    assert len(biases) * len(weights) * len(steps) <= 2000
    for bias in biases:
        for weight in weights:
            assert "off map" not in shown_at(race, bias=bias, weight=weight, step=1000).values()


@pytest.mark.parametrize(("figure", "role"), ROLES)
def test_editing_a_loss_or_a_slope_changes_the_numbers(figure, role):
    position = FIGURES.index(figure)
    at = [{}, {"step": 10}, {"way": "rate 30"}, {"step": 10}][position]
    edited = getattr(figures, figure)(**{role: EDITS[role]})
    assert shown_at(edited, **at) != shown_at(run("07")[1][position], **at)


def problem_of(live):
    return live.frame(live.start)["problem"]


@pytest.mark.parametrize(("figure", "role"), list(product(FIGURES, EDITS)))
def test_editing_only_a_loss_or_only_its_slope_is_noticed(figure, role):
    name = "MSE" if role.startswith("mse") else "log loss"
    live = getattr(figures, figure)(**{role: EDITS[role]})
    for stops in (live.start, *live.presets.values()):
        assert f"for {name} is not the slope of that loss" in live.frame(stops)["problem"]


@pytest.mark.parametrize(
    ("loss", "slope"),
    [
        (helpers.mse, helpers.mse_slope),
        (helpers.log_loss, helpers.log_loss_slope),
        (EDITS["mse"], EDITS["mse_slope"]),
        (lambda y, p: np.mean((y - p) ** 4), lambda y, p: 4 * (p - y) ** 3 * p * (1 - p)),
        (lambda y, p: np.mean(np.abs(y - p)), lambda y, p: np.sign(p - y) * p * (1 - p)),
    ],
)
def test_a_loss_with_its_own_slope_draws_no_complaint(loss, slope):
    assert problem_of(figures.the_push(mse=loss, mse_slope=slope)) == ""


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
    assert "not the slope" in problem_of(figures.the_push(mse=loss))


@pytest.mark.parametrize("role", EDITS)
def test_a_function_that_fails_is_not_blamed_on_a_mismatch(role):
    assert "returned nothing" in problem_of(figures.the_push(**{role: lambda y, p: None}))


def test_the_false_valley_gives_the_far_cat_the_score_that_the_prose_quotes():
    assert shown_at(run("07")[1][3], weight=0.8, step=1000)["MSE: far cat's score"] == "8.541"


def test_the_seven_animals_stand_over_their_features_in_their_own_colours():
    records = [each for layer in run("07")[1][3].panels[1].layers for each in layer]
    kinds = {"#e69f00ff": 0, "#0072b2ff": 1}
    heads = [kinds[each["fill"]] for each in records if each.get("fill") in kinds]
    assert heads == oracle.SEVEN[1].tolist()
    assert "−3 −2 −1 1 2 3 15 x =" in " ".join(each["text"] for each in records if "text" in each)


def test_each_ball_starts_with_the_best_of_all_biases():
    valleys, (x, y) = run("07")[1][3], oracle.SEVEN
    biases = np.linspace(-5, 5, 2001)[:, None]
    for weight in valleys.controls[0].values:
        margins = (2 * y - 1) * (biases + weight * x)
        least = {name: cost(margins).mean(axis=1).min() for name, cost in oracle.COSTS.items()}
        assert_reads(shown_at(valleys, weight=weight), least)


def test_the_even_step_nearly_closes_the_gap():
    live = figures.fair_race(step=lambda here, gradient: here - 0.1 * np.sign(gradient))
    expected = oracle.fair_race("yours", 500)
    assert_reads(shown_at(live), expected)
    assert expected["MSE: steps to goal"] < 1.2 * expected["log loss: steps to goal"]


def test_a_wrong_slope_or_step_is_drawn_as_it_is():
    reversed_slope = figures.the_push(mse_slope=lambda y, p: 2 * (y - p) * p * (1 - p))
    assert shown_at(reversed_slope, score=0)["MSE: push"] == "−0.250"
    uphill = figures.fair_race(step=lambda here, gradient: here + 0.1 * np.sign(gradient))
    assert shown_at(uphill)["log loss: steps to goal"] == "over 500"
    broken = figures.fair_race(step=lambda here, gradient: here * np.nan)
    assert shown_at(broken)["log loss: steps to goal"] == "broke down"
    assert shown_at(broken)["MSE, trained on log loss"] == "not a number"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", BROKEN)
@pytest.mark.parametrize(
    ("figure", "roles"),
    [
        ("the_push", ["mse_slope"]),
        ("fair_race", ["step"]),
        ("training_race", ["mse", "mse_slope"]),
        ("two_valleys", ["log_loss", "mse_slope"]),
    ],
)
def test_a_figure_survives_any_function(figure, roles, kind):
    broken, _ = BROKEN[kind]

    def each_broken(values, _):
        return np.full(len(values), answer) if np.isscalar(answer := broken(0)) else answer

    functions = {
        role: (lambda y, p: broken(0)) if role in ("mse", "log_loss") else each_broken
        for role in roles
    }
    live = getattr(figures, figure)(**functions)
    assert all(reads(live, stops) for stops in (live.start, *live.presets.values()))


def test_each_named_mistake_in_the_slope_shows_its_own_push():
    for mistake in named_mistakes(check.mse_slope):
        shown = shown_at(figures.the_push(mse_slope=mistake), score=0)
        assert_reads(shown, {"MSE: push": -mistake(1, 0.5)})


def test_each_named_mistake_in_the_step_shows_where_it_leads():
    for mistake in named_mistakes(check.even_step):
        here = np.array([-10.0, 0.0])
        for _ in range(10):
            here = mistake(here, -oracle.downhill("MSE", *here, *oracle.HOURS))
        expected = {"MSE, trained on MSE": oracle.loss("MSE", *here, *oracle.HOURS)}
        assert_reads(shown_at(figures.fair_race(step=mistake), step=10), expected)
