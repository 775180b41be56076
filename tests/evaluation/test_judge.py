import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, softmax
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import OneHotEncoder

from helpers import Live, judge
from helpers.evaluation.reliability import groups

NAMES = np.array(["cat", "dog", "mouse"])


def honest(rows=600, classes=2, spread=2.0, lean=0.0, seed=0):
    """Labels drawn with exactly the chances that are predicted. `lean` favours class 0."""
    random = np.random.default_rng(seed)
    scores = spread * random.normal(size=(rows, classes)) + lean * (np.arange(classes) == 0)
    return (scores + random.gumbel(size=scores.shape)).argmax(axis=1), softmax(scores, axis=1)


def notes(y, p, classes=None):
    return " ".join(judge(y, p, classes).notes)


@pytest.mark.parametrize("classes", [2, 3, 10])
def test_the_numbers_agree_with_scikit_learn(classes):
    y, P = honest(classes=classes, lean=1)
    result, base = judge(y, P), DummyClassifier().fit(P, y).predict_proba(P)
    for prefix, chances in (("", P), ("baseline_", base)):
        for name, expected in [
            ("log_loss", metrics.log_loss(y, chances)),
            ("brier", metrics.brier_score_loss(y, chances)),
            ("accuracy", metrics.accuracy_score(y, chances.argmax(axis=1))),
        ]:
            assert getattr(result, prefix + name) == pytest.approx(expected, rel=1e-12)
    losses = -np.log(P[np.arange(len(y)), y])
    assert list(result.worst_rows) == list(np.argsort(-losses)[:5])
    assert f"{np.sort(losses)[-5:].sum() / losses.sum():.1%} of the loss" in str(result)
    assert re.search(rf"exp\(-loss\) +{np.exp(-losses.mean()):.1%}", str(result))


@pytest.mark.parametrize("decimals", [1, 8])
def test_the_reliability_diagram_agrees_with_scikit_learn(decimals):
    y, P = honest(lean=5, spread=1.3)
    p = P[:, 1].round(decimals)
    predicted, observed, _ = groups(y, p)
    np.testing.assert_allclose([observed, predicted], calibration_curve(y, p, n_bins=10))


FORMS = {
    "flat": lambda y, P: (y, P[:, 1]),
    "lists": lambda y, P: (y.tolist(), P.tolist()),
    "columns": lambda y, P: (y[:, None], P[:, 1:]),
    "booleans": lambda y, P: (y == 1, P),
    "float32": lambda y, P: (y.astype("float32"), P.astype("float32")),
    "names": lambda y, P: (NAMES[y], P[:, 1]),
    "minus one and one": lambda y, P: (2 * y - 1, P),
    "one and two": lambda y, P: (y + 1, P[:, 1]),
    "one-hot": lambda y, P: (np.eye(2)[y], P),
    "sparse": lambda y, P: (OneHotEncoder().fit_transform(y[:, None]), P),
    "dummies": lambda y, P: (pd.get_dummies(NAMES[y]), P[:, 1]),
    "nullable": lambda y, P: (pd.array(y, "Int64"), pd.DataFrame(P).astype("Float64")),
    "categories": lambda y, P: (pd.Categorical(NAMES[y], ["dog", "cat"]), P),
    "named columns": lambda y, P: (NAMES[y], pd.DataFrame({"dog": P[:, 1], "cat": P[:, 0]})),
    "dummies and named columns": lambda y, P: (
        pd.get_dummies(NAMES[y]),
        pd.DataFrame({"dog": P[:, 1], "cat": P[:, 0]}),
    ),
    "dummies and classes": lambda y, P: (pd.get_dummies(NAMES[y]), P[:, ::-1], ["dog", "cat"]),
    "dummies under other names": lambda y, P: (pd.get_dummies(NAMES[y]), P, ["puss", "hound"]),
    "one-hot and classes": lambda y, P: (np.eye(2)[y], P, [1, 0]),
    "classes in order": lambda y, P: (NAMES[y], P[:, ::-1], ["dog", "cat"]),
    "numbers in order": lambda y, P: (y, P[:, 0], np.array([1, 0])),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_the_same_predictions_gives_the_same_loss(form):
    y, P = honest()
    assert judge(*FORMS[form](y, P)).log_loss == pytest.approx(metrics.log_loss(y, P), rel=1e-5)


def test_the_report_states_a_sorted_order():
    y, P = honest(classes=3)
    assert 'sorted order: "cat", "dog", "mouse"' in str(judge(NAMES[y], P))


def test_a_class_may_be_absent():
    y, P = honest(classes=3)
    y, P = y[y != 1], P[y != 1]
    expected = pytest.approx(metrics.log_loss(y, P, labels=[0, 1, 2]))
    assert judge(y, P).log_loss == expected
    assert judge(NAMES[y], P, NAMES).log_loss == expected


@pytest.mark.parametrize("rows", [1, 50])
def test_nothing_beats_the_baseline_on_one_class(rows):
    result = judge([1] * rows, [0.6] * rows)
    assert result.log_loss == pytest.approx(-np.log(0.6))
    assert (result.baseline_log_loss, result.beats_baseline, result.notes) == (0, False, [])
    assert 'Every row is "1"' in str(result)
    assert "false negatives: 0" in repr(result.figure())


def test_rounded_rows_are_made_to_sum_to_one():
    result = judge([0, 1, 2], [[0.33] * 3] * 3)
    assert result.log_loss == pytest.approx(np.log(3))
    assert "divided by its sum" in str(result)


@pytest.mark.parametrize(
    ("y", "p", "classes", "cause"),
    [
        ([0, 1], [-2.5, 3], None, "scores (logits), pass sigmoid(p)"),
        ([0, 1], [[2, -1, 0], [0, 3, 1]], None, "scores (logits), pass softmax(p)"),
        ([0, 1], np.log([[0.8, 0.2], [0.3, 0.7]]), None, "For logs, np.exp(p)"),
        ([0, 1], [20.5, 80], None, "p / 100"),
        ([0, 1], [[0.2, 0.9, 0.6]] * 2, None, "row 0 sums to 1.7"),
        ([0.2, 0.9], [0, 1], None, "look swapped"),
        ([[0.8, 0.2], [0.1, 0.9]], ["cat", "dog"], None, "look swapped"),
        ([0.2, 0.9], ["cat", "dog"], ["cat", "dog"], "look swapped"),
        (["cat", "dog"], ["cat", "cat"], None, "not model.predict(X)"),
        ([0, 1, 2], [0, 2, 2], None, "predicted labels"),
        ([0, 1], [0.2, np.nan], None, "NaN in row 1"),
        (["cat", None], [0.2, 0.9], None, "no label in row 1"),
        ([0, 1, 1], [0.2, 0.9], None, "y has 3 rows but p has 2"),
        ([], [], None, "shape (0,)"),
        ([0, 1, 2], [0.2, 0.9, 0.5], None, "Give p a column for each"),
        (["cat", "mouse"], [[0.5, 0.3, 0.2]] * 2, None, "classes=model.classes_"),
        (["cat", "dog"], [0.2, 0.9], ["cat", "Dog"], "'dog', which is not among the classes"),
        (["cat", "dog"], [0.2, 0.9], ["dog"], "needs 2 different names"),
        (["cat", "dog"], [0.2, 0.9], ["dog", "cat", "dog"], "needs 2 different names"),
        ([[1, 1], [0, 1]], [0.2, 0.9], None, "must be one-hot"),
    ],
)
def test_bad_input_is_refused_with_the_cause(y, p, classes, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        judge(y, p, classes)


@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_an_infinite_loss_names_its_row_and_scikit_learns_figure(dtype):
    y = pd.Series(np.repeat([1, 0], 500), index=np.arange(1000) + 7)
    p = np.r_[0, y[1:]].astype(dtype)
    result = judge(y, p)
    assert (result.log_loss, result.worst_rows[0]) == (np.inf, 0)
    assert 'infinite: 1 row ("7")' in str(result)
    assert f"would report {metrics.log_loss(y, p):.3f}" in str(result)


@pytest.mark.parametrize(("rows", "share"), [(4, 0.5), (12, 0.5), (40, 0.1), (500, 0.5)])
def test_noise_wins_at_most_once_in_twenty(rows, share):
    random = np.random.default_rng(0)
    tries = [
        judge(random.random(rows) < share, expit(np.log(share / (1 - share)) + guesses))
        for guesses in random.normal(size=(100, rows)) * np.geomspace(0.05, 3, 100)[:, None]
    ]
    assert sum(each.beats_baseline for each in tries) <= 5


def test_a_few_rows_that_all_agree_could_be_luck():
    few, many = (judge([0, 1] * pairs, [0.2, 0.8] * pairs) for pairs in (2, 20))
    assert not few.beats_baseline and "could be luck" in few.verdict
    assert many.beats_baseline and "clearly beats" in many.verdict


def test_the_true_shares_of_many_classes_are_not_worse_than_the_baseline():
    verdicts = [judge(*honest(500, 100, spread=0, seed=seed)).verdict for seed in range(20)]
    assert sum("could be luck" in each for each in verdicts) >= 19


def test_a_skilled_model_whose_true_loss_ties_the_baseline_seldom_wins():
    # Right 80% of the time, and so sure of itself that its expected log loss is log 2.
    sure, random = 0.9637, np.random.default_rng(0)
    assert -0.8 * np.log(sure) - 0.2 * np.log(1 - sure) == pytest.approx(np.log(2), abs=1e-3)
    y = np.arange(1000) % 2
    guesses = (y == (random.random(1000) < 0.8) for _ in range(200))
    assert sum(judge(y, np.where(g, sure, 1 - sure)).beats_baseline for g in guesses) <= 10


@pytest.mark.parametrize("lean", [0, 4])
def test_the_wrong_column_is_named(lean):
    y, P = honest(lean=lean)
    said = f"wrong column: 1 - p would bring the log loss down to {metrics.log_loss(y, P):.3f}"
    assert said in notes(y, P[:, 0])


@pytest.mark.parametrize(
    ("classes", "squash", "again"),
    [
        (2, "sigmoid", lambda P: expit(P[:, 1])),
        (2, "softmax", lambda P: softmax(P, axis=1)),
        (10, "softmax", lambda P: softmax(P, axis=1).astype("float32")),
    ],
)
def test_squashing_twice_is_named_with_the_loss_it_hides(classes, squash, again):
    y, P = honest(classes=classes, spread=3)
    said = f"second {squash}. Without it, the log loss would be {metrics.log_loss(y, P):.3f}"
    assert said in notes(y, again(P))


def test_class_weights_are_named_and_not_refitted_away():
    X, y = make_classification(3000, weights=[0.97], class_sep=0.5, random_state=0)
    P = LogisticRegression(class_weight="balanced").fit(X, y).predict_proba(X)
    result = judge(y, P)
    assert result.log_loss == pytest.approx(metrics.log_loss(y, P))
    assert "worse than the baseline" in result.verdict and result.beats_baseline is False
    assert f"is {P[:, 1].mean():.1%}, but {y.mean():.1%} of the rows" in str(result)
    assert "class weights" in str(result)


def test_decisions_passed_for_probabilities_are_named():
    y, P = honest()
    assert "pass model.predict_proba(X)" in notes(y, P.argmax(axis=1))


@pytest.mark.parametrize("rows", [15, 200, 3000])
@pytest.mark.parametrize("classes", [2, 4])
def test_no_slip_is_named_on_calibrated_predictions(rows, classes):
    for seed, spread in enumerate([0, 0.05, 0.2, 1, 3]):
        for lean in (-0.5, 0, 1, 4):
            assert notes(*honest(rows, classes, spread, lean, seed)) == ""


@pytest.mark.parametrize("weights", [[0.5, 0.5], [0.4, 0.6], [0.9, 0.1], [0.3, 0.3, 0.4]])
def test_no_slip_is_named_on_ordinary_models(weights):
    shape = {"n_informative": 4, "n_classes": len(weights), "weights": weights}
    for separation in (0.1, 1):
        X, y = make_classification(1200, 8, class_sep=separation, random_state=0, **shape)
        for model in [
            DummyClassifier(),
            LogisticRegression(),
            LogisticRegression(C=0.001),
            GaussianNB(),
            RandomForestClassifier(8, max_depth=2, random_state=0),
        ]:
            assert notes(y[600:], model.fit(X[:600], y[:600]).predict_proba(X[600:])) == ""


def test_the_threshold_counts_as_scikit_learn_does():
    y, P = honest()
    p = P[:, 1].round(1)  # Many rows lie exactly on a threshold.
    live = judge(y, p).figure()
    for at in (0.1, 0.3, 0.5, 0.7, 0.9):
        shown = {row[0]: row[1] for row in live.frame(live.stops_at(threshold=at))["readouts"]}
        (_, positives), (negatives, _) = metrics.confusion_matrix(y, p >= at)
        assert shown["false positives"] == str(positives)
        assert shown["false negatives"] == str(negatives)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_notebook_gets_the_report_and_a_figure_with_labels_as_text(classes, monkeypatch):
    shown, names = [], ["<b>cat", "$dog$", "猫"][:classes]
    monkeypatch.setattr("IPython.display.display", lambda thing, **_: shown.append(thing))
    y, P = honest(classes=classes)
    judge(np.array(names)[y], P, names)._ipython_display_()
    report, figure = shown
    assert "&lt;b&gt;cat" in report["text/html"] and "<b>cat" not in report["text/html"]
    assert "Brier score" in report["text/plain"]
    assert isinstance(figure, Live) if classes == 2 else figure.data.startswith(b"\x89PNG")


@pytest.mark.slow
def test_judging_does_not_load_scikit_learn():
    code = "import sys, helpers; helpers.judge([0, 1], [0.2, 0.9]); print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
