import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.optimize import least_squares
from scipy.special import expit
from scipy.stats import ttest_rel
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from helpers import maths
from helpers.data.bundled import table_path
from helpers.data.reader import read_bytes
from helpers.evaluation import compare
from helpers.evaluation.models import TWO_CLASSES

SIGMOID = "sigmoid with squared error"


@pytest.fixture
def penguins():
    return pd.read_csv(table_path("penguins"))


@pytest.fixture
def pets():
    random = np.random.default_rng(1)
    x = random.normal(size=80)
    return pd.DataFrame({"x": x, "pet": np.where(x + random.normal(size=80) > 0, "dog", "cat")})


def halves(table, result):
    held_out = table.iloc[result.held_out_positions]
    return table.drop(held_out.index), held_out


def assert_scores(scores, y, p):
    decisions = p >= 0.5 if p.ndim == 1 else p.argmax(axis=1)
    targets = y if p.ndim == 1 else np.eye(p.shape[1])[y]
    assert scores.mistakes == np.sum(decisions != y)
    assert scores.accuracy == pytest.approx(metrics.accuracy_score(y, decisions))
    assert scores.mse == pytest.approx(metrics.mean_squared_error(targets, p), rel=1e-5)
    if p.min() < 0 or p.max() > 1:
        assert scores.log_loss is None
    else:
        assert scores.log_loss == pytest.approx(metrics.log_loss(y, p), rel=1e-5)


def test_two_classes_agree_with_statsmodels_and_scipy(penguins):
    features = ["body_mass_g", "island"]
    result = compare(penguins, "sex", features)
    parts = halves(penguins, result)
    parts = [part.dropna(subset=["sex", *features]) for part in parts]
    Xs = [
        np.column_stack([p.body_mass_g / 1000, pd.get_dummies(p.island)]).astype(float)
        for p in parts
    ]
    ys = [(part.sex == "male").to_numpy(int) for part in parts]
    squared = least_squares(lambda w: expit(Xs[0] @ w) - ys[0], np.zeros(4), ftol=1e-15, xtol=1e-15)
    oracles = {
        "baseline": lambda X: np.full(len(X), ys[0].mean()),
        "line": sm.OLS(ys[0], Xs[0]).fit().predict,
        SIGMOID: lambda X: expit(X @ squared.x),
        "logistic": sm.Logit(ys[0], Xs[0]).fit(disp=0).predict,
    }
    assert list(result.rungs) == list(oracles)
    np.testing.assert_array_equal(result.truths, ys[1])
    for name, predict in oracles.items():
        assert_scores(result.rungs[name].training, ys[0], predict(Xs[0]))
        assert_scores(result.rungs[name].held_out, ys[1], predict(Xs[1]))
        np.testing.assert_allclose(result.predictions[name], predict(Xs[1]), atol=1e-5)
    worst = np.argsort(-abs(oracles["logistic"](Xs[1]) - ys[1]), kind="stable")[:5]
    assert list(result.worst_rows.index) == list(parts[1].index[worst])


def test_three_classes_agree_with_scikit_learn(penguins):
    features = ["flipper_length_mm", "body_mass_g"]
    result = compare(penguins, "species", features)
    parts = [part.dropna(subset=features) for part in halves(penguins, result)]
    Xs = [(part[features].to_numpy() - [200, 4000]) / [10, 1000] for part in parts]
    ys = [pd.factorize(part.species, sort=True)[0] for part in parts]
    logistic = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    oracles = {
        "baseline": DummyClassifier().fit(Xs[0], ys[0]).predict_proba,
        "least squares": LinearRegression().fit(Xs[0], np.eye(3)[ys[0]]).predict,
        "one-vs-rest": OneVsRestClassifier(logistic).fit(Xs[0], ys[0]).predict_proba,
        "softmax": logistic.fit(Xs[0], ys[0]).predict_proba,
    }
    assert list(result.rungs) == list(oracles)
    for name, predict in oracles.items():
        assert_scores(result.rungs[name].training, ys[0], predict(Xs[0]))
        assert_scores(result.rungs[name].held_out, ys[1], predict(Xs[1]))


def test_the_report_names_class_one_and_the_rows_left_out(penguins):
    text = str(compare(penguins, "sex", "body_mass_g"))
    assert '"male" counts as 1 and "female" as 0' in text
    assert 'Left out 11 rows with a missing or infinite value in "sex", "body_mass_g"' in text


def test_a_line_that_leaves_zero_to_one_has_no_log_loss(pets):
    result = compare(pets, "pet", "x")
    training, _ = halves(pets, result)
    line = sm.OLS(training.pet == "dog", sm.add_constant(training.x)).fit().fittedvalues
    assert not line.between(0, 1).all() and result.rungs["line"].training.log_loss is None
    assert re.search("line .* none: outside 0 to 1", str(result))


def test_the_split_is_seeded_and_stratified(penguins):
    first, again, other = (compare(penguins, "species", ["year"], seed=s) for s in (0, 0, 1))
    assert str(first) == str(again)
    assert list(first.held_out_positions) != list(other.held_out_positions)
    assert list(np.bincount(first.truths)) == [152 / 4, 68 / 4, 124 / 4]


def test_nothing_is_learned_from_held_out_rows(penguins):
    features = ["body_mass_g", "island"]
    before = compare(penguins, "sex", features)
    penguins.loc[before.held_out_positions, features] = [1e6, "Atlantis"]
    after = compare(penguins, "sex", features)
    for name, rung in before.rungs.items():
        assert after.rungs[name].training == rung.training
    assert 'In 83 test rows, "island" has a category that no training row has' in str(after)


def test_an_unseen_category_gets_the_average_of_the_others():
    table = pd.DataFrame({"coat": ["long", "short", "short"] * 8, "dog": [1, 0, 0, 1] * 6})
    table.loc[compare(table, "dog", "coat").held_out_positions[0], "coat"] = "none"
    assert compare(table, "dog", "coat").predictions["line"][0] == pytest.approx(0.5)


def test_a_probability_that_rounds_to_one_has_a_finite_log_loss(pets):
    first = compare(pets, "pet", "x")
    row = first.held_out_positions[first.truths == 0][0]
    pets.loc[row, "x"] = 1e4
    training, held_out = halves(pets, result := compare(pets, "pet", "x"))
    b, w = sm.Logit(training.pet == "dog", sm.add_constant(training.x)).fit(disp=0).params
    z = (b + w * held_out.x) * np.where(held_out.pet == "dog", -1, 1)
    assert result.predictions["logistic"].max() == 1
    assert result.rungs["logistic"].held_out.log_loss == pytest.approx(np.logaddexp(0, z).mean())


def test_a_lines_certain_mistake_reads_as_infinity():
    table = pd.DataFrame({"barks": [0, 1] * 12, "dog": [0, 1] * 12})
    row = compare(table, "dog", "barks").held_out_positions[0]
    table.loc[row, "barks"] = 1 - table.barks[row]
    result = compare(table, "dog", "barks")
    assert result.rungs["line"].training.log_loss == 0
    assert re.search(r"line +83.3% +1 +0.167 +infinity", str(result))
    assert result.rungs["logistic"].model.separable
    assert result.rungs["logistic"].model.note in str(result)


def made_up(seed, rows, columns=1, weight=0.0, shares=(0.5, 0.5)):
    """Features, and a label "y" whose classes lean on the first of them by `weight`."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, columns))
    scores = np.log(shares) + weight * X[:, :1] * np.arange(len(shares))
    y = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    return pd.DataFrame(X).assign(y=y)


@pytest.mark.parametrize(
    ("rows", "columns", "shares"),
    [(24, 1, [0.5] * 2), (100, 1, [0.5] * 2), (200, 4, [0.9, 0.1]), (60, 2, [1 / 3] * 3)],
)
def test_noise_wins_at_most_one_table_in_twenty(rows, columns, shares):
    tables = [made_up(seed, rows, columns, shares=shares) for seed in range(20)]
    results = [compare(table, "y", range(columns)) for table in tables]
    assert sum(each.beats_baseline or each.better_loss is not None for each in results) <= 1
    assert sum("No model clearly beats" in each.verdict for each in results) >= 19


@pytest.mark.parametrize("shares", [[0.5] * 2, [0.95, 0.05], [1 / 3] * 3])
def test_a_real_signal_beats_the_baseline(shares):
    for seed in range(3):
        assert compare(made_up(seed, 1000, 2, 2, shares), "y", [0, 1]).beats_baseline


@pytest.mark.parametrize(
    ("other", "words"), [("baseline", "log loss is lower by"), (SIGMOID, "differ in log loss by")]
)
def test_the_margin_is_a_paired_t_interval_or_its_floor(penguins, other, words):
    result = compare(penguins, "sex", "body_mass_g")
    theirs, ours = (
        -np.log(np.where(result.truths, p, 1 - p))
        for p in map(result.predictions.get, [other, "logistic"])
    )
    low, high = ttest_rel(theirs, ours).confidence_interval(0.95)
    margin = (high - low) / 2 if other == "baseline" else np.log(20) / len(ours)
    assert f"{words} {(low + high) / 2:.3f} ± {margin:.3f}" in result.verdict


def test_no_split_of_the_penguins_names_a_better_loss(penguins):
    for seed in range(10):
        result = compare(penguins, "sex", ["body_mass_g", "species"], seed=seed)
        assert (result.beats_baseline, result.better_loss) == (True, None)


def test_squared_error_wins_when_the_training_set_has_wild_wrong_labels():
    table = made_up(0, 1000, weight=3)
    training, _ = halves(table, compare(table, "y", [0]))
    table.loc[training.index[training.y == 0][:10], 0] = 40
    result = compare(table, "y", [0])
    assert result.better_loss == "squared error"
    assert "Training on squared error did clearly better" in result.verdict


def test_neither_loss_wins_when_each_is_ahead_by_its_own_measure():
    table = made_up(0, 2000, weight=3)
    table.loc[::50, [0, "y"]] = [15, 0]
    result = compare(table, "y", [0])
    logistic, squared = result.rungs["logistic"].held_out, result.rungs[SIGMOID].held_out
    assert logistic.log_loss < squared.log_loss and squared.mse < logistic.mse
    assert result.better_loss is None


def test_log_loss_wins_where_a_line_masks_the_middle_class():
    result = compare(made_up(0, 1000, weight=5, shares=[0.1, 0.8, 0.1]), "y", [0])
    assert result.better_loss == "log loss"
    assert "a different model too" in result.verdict


def test_separable_classes_beat_the_baseline_but_rank_no_loss():
    for seed in range(5):
        result = compare(made_up(seed, 200, 8, weight=1e6), "y", range(8))
        assert (result.beats_baseline, result.better_loss) == (True, None)
        assert "depends on where each fit stopped" in result.verdict


@pytest.mark.parametrize(
    ("values", "named"),
    [
        (np.arange(80), True),
        (np.arange(80)[::-1] + 1.0, True),
        (np.arange(80) * 7 % 80, True),
        (np.arange(80) * 4 // 3, True),
        (np.arange(80) // 2, False),
        (np.arange(80) ** 2, False),
        (np.linspace(0, 79, 80) ** 0.9, False),
    ],
)
def test_a_row_number_gets_a_word_and_a_measurement_does_not(pets, values, named):
    assert (
        '"n" looks like a row number' in str(compare(pets.assign(n=values), "pet", "n"))
    ) == named


@pytest.mark.parametrize("texts", [["AA", "Aa", "aa"], ["01", "1", "1.0"], ["NA", "", "null"]])
def test_texts_that_differ_stay_apart(texts):
    table = pd.DataFrame({"text": texts * 20, "y": [0, 1, 0] * 20})
    result = compare(table, "y", "text")
    assert (result.left_out, result.rungs["logistic"].held_out.mistakes) == (0, 0)
    assert result.beats_baseline
    assert sorted(compare(table, "text", "y").classes) == sorted(texts)


def test_what_the_reader_did_is_in_the_report():
    table = read_bytes(b"My pets\n\nx,pet\n" + b"1,cat\n2,dog\n3,Cat\n4,dog\n" * 5, "pets.csv")
    assert table.attrs["notes"]
    assert all(note in str(compare(table[2:], "pet", "x")) for note in table.attrs["notes"])


def test_a_long_fit_is_named_while_it_runs(monkeypatch, capsys):
    shown, fit = [], maths.fit_logistic

    def watched(X, y):
        shown.append("".join(capsys.readouterr()))
        return fit(X, y)

    monkeypatch.setitem(TWO_CLASSES, "logistic", watched)
    compare(made_up(0, 4000, 20), "y", range(20))
    assert shown[0].strip().endswith("Fitting model 3 of 3, logistic regression")
    assert "".join(capsys.readouterr()).isspace()


@pytest.mark.parametrize(
    ("values", "dtype", "classes"),
    [
        ([False, True], bool, ["False", "True"]),
        ([False, True], "boolean", ["False", "True"]),
        ([-1, 10], "Int64", ["-1", "10"]),
        ([0.5, 2.0], float, ["0.5", "2"]),
        (["02", "2"], object, ["02", "2"]),
        ([2, 10], object, ["2", "10"]),
        (["cat", "Dog"], "string", ["cat", "Dog"]),
        (["low", "high"], pd.CategoricalDtype(["low", "unused", "high"]), ["low", "high"]),
    ],
)
def test_any_two_labels_give_the_same_scores(pets, values, dtype, classes):
    label = pd.Series([values[pet == "dog"] for pet in pets.pet], dtype=dtype)
    result = compare(pets.assign(pet=label), "pet", "x")
    assert result.classes == classes
    assert result.rungs["logistic"].held_out == compare(pets, "pet", "x").rungs["logistic"].held_out


def test_a_users_own_dtypes_act_as_their_numbers_and_the_table_is_unchanged(pets):
    n = np.arange(80)
    plain = pets.assign(day=n, flag=n % 2, size=n % 7, coat=n % 3 == 0)
    own = pets.assign(
        day=pd.date_range("2024-01-01", periods=80, tz="UTC"),
        flag=pd.array(n % 2 == 1, "boolean"),
        size=pd.array(n % 7, "Int64"),
        coat=pd.Categorical(np.where(n % 3 == 0, "long", "short")),
        x=pets.x.astype("Float64"),
    ).set_axis(["same"] * 80)
    own.iloc[0, 0], own.iloc[1, 4], own.iloc[2, 2] = np.inf, pd.NA, pd.NaT
    copy = own.copy()
    features = ["x", "day", "flag", "size", "coat"]
    result, expected = compare(own, "pet", features), compare(plain[3:], "pet", features)
    np.testing.assert_allclose(result.predictions["logistic"], expected.predictions["logistic"])
    assert result.left_out == 3
    assert '3 rows with a missing or infinite value in "x", "day", "size"' in str(result)
    pd.testing.assert_frame_equal(own, copy)


def test_a_class_with_one_row_is_trained_on_and_reported(pets):
    pets.loc[0, "pet"] = "mouse"
    result = compare(pets, "pet", "x")
    assert 0 not in result.held_out_positions
    assert 'too rare to be judged well: "mouse"' in str(result)


def test_more_columns_than_rows_is_explained():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(12, 30))).assign(y=[0, 1] * 6)
    result = compare(table, "y", range(30))
    assert result.rungs["line"].training.mistakes == 0
    assert result.rungs["logistic"].model.separable


@pytest.mark.parametrize(
    ("label", "features", "cause"),
    [
        ("Pet", ["x"], 'There is no column "Pet". The columns are "x", "pet"'),
        ("pet", [], "at least one feature"),
        ("pet", ["x", "pet"], "cannot be a feature too"),
        ("same", ["x"], "one class only"),
        ("name", ["x"], "looks like an ID or a measurement"),
        ("x", ["pet"], "looks like an ID or a measurement"),
        ("pet", ["name"], "looks like an ID, a date or free text"),
        ("pet", ["x", "wild"], 'Column "wild" has a value of size 1e+12'),
        ("pet", ["empty"], "No row is left"),
        ("pet", ["mass"], "convert it with pandas.to_numeric"),
    ],
)
def test_a_bad_choice_is_refused_with_the_cause(pets, label, features, cause):
    names = [f"pet {i}" for i in range(80)]
    table = pets.assign(same=1, name=names, empty=None, mass=[*range(79), "heavy"])
    table["wild"] = [1e12] * 4 + [*range(76)]
    with pytest.raises(ValueError, match=re.escape(cause)):
        compare(table, label, features)


def test_more_than_fifty_classes_are_refused():
    table = pd.DataFrame({"x": range(510), "y": np.arange(510) % 51})
    with pytest.raises(ValueError, match="2 to 50 classes"):
        compare(table, "y", "x")


def test_a_doubtful_column_stops_only_those_who_use_it():
    text = "Title\nx;mass;price;pet\n1;big;1.200;cat\n" + "2;5;1.300;dog\n3;4;900;cat\n" * 4
    table = read_bytes(text.encode(), "pets.csv")
    assert compare(table, "pet", "x").left_out == 0
    for name, cause in (("mass", '"big" is not a number'), ("price", '"1.200" could have')):
        with pytest.raises(ValueError, match=f'Column "{name}", row 3: {cause}'):
            compare(table, "pet", name)
    assert compare(table[1:], "pet", "mass").left_out == 0


def test_names_and_labels_stay_text_in_html(pets):
    table = pd.DataFrame({"<i>x": pets.x, "<u>$y$": pets.pet.map({"cat": "猫", "dog": "<script>"})})
    html = compare(table, "<u>$y$", "<i>x")._repr_html_()
    assert not re.search("<(i|u|script)>", html)
    assert all(text in html for text in ("&lt;i&gt;x", "&lt;u&gt;$y$", "&lt;script&gt;", "猫"))


def test_progress_rises_from_nothing_to_done(pets):
    calls = []
    compare(pets, "pet", "x", progress=lambda *call: calls.append(call))
    assert [fraction for fraction, _ in calls] == [0, 0.25, 0.5, 0.75, 1]
    assert calls[3][1] == "Fitting model 3 of 3, logistic regression"
