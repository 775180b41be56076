"""Lesson 09's reference values, and what its figures do with wrong functions and other tables."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path
from sklearn.metrics import confusion_matrix

from helpers import compare, data, figures
from tests.oracles import lesson_09 as oracle
from tests.support.lessons import assert_reads
from tests.support.readouts import assert_survives, in_lesson, texts
from tests.support.wrong import BROKEN, reads

PENGUINS = pd.read_csv(data.table_path("penguins"))


@pytest.fixture(scope="module")
def result():
    return compare(PENGUINS, "sex", ["body_mass_g", "species"])


@pytest.mark.parametrize(
    ("at", "positives", "negatives"), [(0.5, 5, 5), (0.1, 20, 0), (0.9, 0, 19)]
)
def test_the_threshold_moves_the_mistakes_and_not_the_log_loss(at, positives, negatives):
    live = in_lesson("09", "threshold")
    expected = {"false positives": positives, "false negatives": negatives, "log loss": 0.2685}
    assert_reads(reads(live, live.stops_at(threshold=at)), expected)


def test_a_frame_is_no_larger_on_many_rows_and_counts_them_all():
    dice = np.random.default_rng(0)
    x = dice.normal(size=20_000)
    many = compare(pd.DataFrame({"x": x, "y": x > dice.logistic(size=len(x))}), "y", ["x"])
    live, small = figures.threshold(many), in_lesson("09", "threshold")
    assert len(live.encoded(live.start)) < 1.2 * len(small.encoded(small.start))
    counts = confusion_matrix(many.truths, many.predictions["logistic"] >= 0.3)
    expected = {"false positives": counts[0, 1], "false negatives": counts[1, 0]}
    assert_reads(reads(live, live.stops_at(threshold=0.3)), expected)


def test_a_threshold_on_three_classes_is_refused_in_words():
    three = compare(PENGUINS, "species", ["body_mass_g"])
    with pytest.raises(ValueError, match="needs two classes, and there are 3"):
        figures.threshold(three)


def test_a_wrong_count_or_rule_is_shown_as_it_is(result):
    assert texts(figures.threshold(result, lambda y, p, at: (3, 4)))[:2] == ["3", "4"]
    live = figures.dear_misses(result, lambda price: price / (1 + price))
    expected = {"total cost at yours": np.dot(oracle.errors(0.9), [1, 9])}
    assert_reads(reads(live, live.presets["price 9"]), expected)


@pytest.mark.parametrize(
    ("method", "called"), [("softmax", 38), ("one-vs-rest", 17), ("least squares", 5)]
)
def test_the_chinstrap_region_holds_the_birds_that_are_called_chinstrap(method, called):
    live = in_lesson("09", "penguin_regions")
    assert texts(live, method=method)[:2] == [str(called), "68"]
    region = Path(live.panels[0].figure.axes[0].patches[1].get_xy())
    assert region.contains_points(data.penguins()[0]).sum() == called


def test_the_chinstrap_output_is_a_hill_under_softmax_and_straight_under_least_squares():
    live = in_lesson("09", "penguin_regions")
    curve = live.panels[1].figure.axes[0].lines[1]
    live.frame(live.stops_at(method="softmax"))
    hill = curve.get_ydata()
    assert hill.max() > 0.5 and max(hill[0], hill[-1]) < 0.05
    live.frame(live.stops_at(method="least squares"))
    assert np.diff(curve.get_ydata(), 2) == pytest.approx(0, abs=1e-12)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", BROKEN)
def test_the_figures_survive_any_function(result, kind):
    broken, _ = BROKEN[kind]
    assert texts(figures.threshold(result, lambda y, p, at: (broken(at), broken(at))))
    assert_survives(partial(figures.dear_misses, result), "rule", kind)
