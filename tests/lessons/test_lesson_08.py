"""Lesson 08's reference values, and what its figures do with edited or broken losses."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit

from helpers import data, figures
from tests.support.readouts import assert_survives, in_lesson, texts
from tests.support.wrong import BROKEN


def fourth_power(y, p):
    return np.mean((y - p) ** 4)


def stars(live, **values):
    """The forecasts at which the figure draws its stars."""
    live.frame(live.stops_at(**values))
    lines = live.panels[0].figure.axes[0].lines
    return [x for line in lines if line.get_marker() == "*" for x in line.get_xdata()]


@pytest.mark.parametrize(
    ("figure", "buttons", "expected"),
    [
        ("honest_forecaster", ["say 70%"], ["0.611", "0.210", "0.420"]),
        ("honest_forecaster", ["say 90%"], ["0.765", "0.250", "0.340"]),
        ("wrong_label", ["10 hours"], ["1.20", "0.35", "1.20", "1.50"]),
        ("endless_weight", ["weight 10"], ["1.03e-09", "2.27e-05", "none", "none"]),
        ("endless_weight", ["penalty 0.01", "weight 10"], ["1.000", "1.000", "1.5", "2.4"]),
    ],
)
def test_the_buttons_show_the_reference_values(figure, buttons, expected):
    assert texts(in_lesson("08", figure), *buttons)[: len(expected)] == expected


def test_only_the_proper_losses_have_their_stars_at_the_truth():
    live = figures.honest_forecaster()
    assert stars(live, rainy=7) == [0.7, 0.7, 1]
    assert stars(live, rainy=2) == [0.2, 0.2, 0]
    assert stars(live, rainy=5) == [0.5, 0.5]  # Absolute error is flat.


def test_a_timid_loss_has_its_star_short_of_the_truth():
    timid = 1 / (1 + (3 / 7) ** (1 / 3))
    assert stars(figures.honest_forecaster(loss=fourth_power)) == [round(timid, 2)]


def test_the_wrong_label_is_fitted_with_the_loss_that_is_given():
    hours, passed = data.study_hours()
    x, y = np.r_[hours, 4], np.r_[passed, 0]
    best = minimize(lambda b: fourth_power(y, expit(b[0] + b[1] * x)), (0, 0), method="Nelder-Mead")
    assert texts(figures.wrong_label(mse=fourth_power), "4 hours")[0] == f"{best.x[1]:.2f}"


def test_a_loss_with_no_lowest_point_gets_no_fit():
    assert texts(figures.wrong_label(log_loss=lambda y, p: np.mean(np.log(p))))[1] == "no fit"


def test_the_penalty_is_added_to_the_loss_that_is_given():
    expected = (expit(-1) ** 4 + expit(-2) ** 4) / 2 + 0.01
    assert texts(figures.endless_weight(mse=fourth_power), "penalty 0.01")[0] == f"{expected:.4f}"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", BROKEN)
@pytest.mark.parametrize(
    ("figure", "role"),
    [("honest_forecaster", "loss"), ("wrong_label", "mse"), ("endless_weight", "log_loss")],
)
def test_a_figure_survives_any_loss(figure, role, kind):
    assert_survives(getattr(figures, figure), role, kind)
