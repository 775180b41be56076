from functools import cache

import numpy as np
import pandas as pd
from scipy.optimize import least_squares
from scipy.special import expit
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, log_loss, mean_absolute_error

from helpers.data import table_path

STUDENTS = pd.read_csv(table_path("study_hours"))


def honest_forecaster(forecast, rainy):
    y, p = [1] * rainy + [0] * (10 - rainy), [forecast] * 10
    return {
        # scikit-learn clips a certain mistake, whose true loss is infinite.
        "log loss": np.inf if forecast in (0, 1) else log_loss(y, p),
        "MSE": brier_score_loss(y, p),
        "absolute error": mean_absolute_error(y, p),
    }


@cache
def fits(*extra):
    """The weight of each fit, with fails added at these hours."""
    x, y = np.r_[STUDENTS.hours, extra], np.r_[STUDENTS.passed, [0] * len(extra)]
    tight = {"xtol": 1e-14, "ftol": 1e-14, "gtol": 1e-14}
    squared = min(
        (
            least_squares(lambda at: expit(at[0] + at[1] * x) - y, start, **tight)
            for start in ((0, 0), (-4, 1.5))
        ),
        key=lambda fit: fit.cost,
    )
    logistic = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(x[:, None], y)
    return {"MSE": squared.x[1], "log loss": logistic.coef_.item()}


def wrong_label(hours):
    return {
        **{f"{name}: steepness": weight for name, weight in fits(hours).items()},
        **{f"{name}: steepness before": weight for name, weight in fits().items()},
    }


def bell_curve(error):
    bell = norm(scale=0.5**0.5)
    surprise = bell.logpdf(0) - bell.logpdf(error)
    height = bell.pdf(error) / bell.pdf(0)
    return {"surprise": surprise, "error squared": error**2, "height of the bell": height}


def endless_weight(weight, penalty):
    losses = {"MSE": lambda m: expit(-m) ** 2, "log loss": lambda m: np.log1p(np.exp(-m))}
    readouts = {}
    for name, loss in losses.items():
        w = np.r_[weight, np.arange(200) / 10]
        totals = (loss(w) + loss(2 * w)) / 2 + penalty * w**2
        readouts[f"{name} + penalty"] = totals[0]
        readouts[f"{name}: best weight"] = totals[1:].argmin() / 10 if penalty else "none"
    return readouts
