import math
from functools import cache

import numpy as np
import pandas as pd
from scipy.special import logit, softmax
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers.data import table_path

FEATURES = ["flipper_length_mm", "body_mass_g"]
PENGUINS = pd.read_csv(table_path("penguins")).dropna(subset=FEATURES)
X, (Y, NAMES) = PENGUINS[FEATURES].to_numpy(), pd.factorize(PENGUINS.species, sort=True)


def divided_cost(raw, truth):
    if not any(raw):
        return "no answer"
    return math.log(sum(raw) / raw[truth]) if raw[truth] else math.inf


def three_classifiers(cat, dog, mouse):
    raw = [cat, dog, mouse]
    return {
        "cost if it is a dog": divided_cost(raw, 1),
        "raw sum": sum(raw),
        "new sum": 1 if any(raw) else "no answer",
    }


def three_sliders(cat, dog, mouse, truth):
    raw = [cat, dog, mouse]
    inside = all(0 < each < 1 for each in raw)
    return {
        "cost, divided": divided_cost(raw, truth),
        "cost, softmax": -math.log(softmax(logit(raw))[truth]) if inside else "no answer",
        **{
            f"{name}'s score": z
            for name, z in zip(("cat", "dog", "mouse"), logit(raw), strict=True)
        },
    }


@cache
def predictor(method):
    if method == "least squares":
        return LinearRegression().fit(X, np.eye(3)[Y]).predict
    model = LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-12)
    model = OneVsRestClassifier(model) if method == "one-vs-rest" else model
    return make_pipeline(StandardScaler(), model).fit(X, Y).predict_proba


def penguin_regions(method, flipper, mass):
    P, (probe,) = predictor(method)(X), predictor(method)([[flipper, mass]])
    called = P.argmax(axis=1)
    return {
        "cross-entropy": "no answer" if method == "least squares" else log_loss(Y, P),
        "called Chinstrap": np.sum(called == 1),
        "Chinstraps found": np.sum(called[Y == 1] == 1),
        "mistakes": np.sum(called != Y),
        "probe is called": NAMES[probe.argmax()],
        **{f"probe: {name}": output for name, output in zip(NAMES, probe, strict=True)},
    }


ORACLES = [three_classifiers, three_sliders, penguin_regions]
