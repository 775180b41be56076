from functools import cache

import numpy as np
import pandas as pd
from scipy.optimize import least_squares
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, log_loss, mean_absolute_error

from helpers.data import table_path

STUDENTS = pd.read_csv(table_path("study_hours"))
METRICS = {"mse": brier_score_loss, "log_loss": log_loss, "absolute_error": mean_absolute_error}


def honest_forecaster(forecast, dogs, loss):
    value = METRICS[loss]([1] * dogs + [0] * (10 - dogs), [forecast] * 10)
    # scikit-learn clips a certain mistake, which truly costs infinity.
    certain = loss == "log_loss" and forecast in (0, 1)
    median = "a tie" if dogs == 5 else int(dogs > 5)
    return {
        "loss": np.inf if certain else value,
        "best forecast": median if loss == "absolute_error" else dogs / 10,
        "share of dogs": dogs / 10,
    }


@cache
def fits(*extra):
    """The loss and the weight of each fit, with fails added at these hours."""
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
    return {
        "MSE": (np.mean(squared.fun**2), squared.x[1]),
        "log loss": (log_loss(y, logistic.predict_proba(x[:, None])), logistic.coef_.item()),
    }


def wrong_label(hours):
    readouts = {}
    for name, (loss, weight) in fits(hours).items():
        readouts |= {name: loss, f"{name}: weight": f"{fits()[name][1]:.3f} → {weight:.3f}"}
    return readouts


def calibration(confidence):
    dogs = np.arange(1, 20, 2)
    forecasts = 1 / (1 + ((20 - dogs) / dogs) ** confidence)
    y, p, counts = [1] * 10 + [0] * 10, np.r_[forecasts, forecasts], np.r_[dogs, 20 - dogs]
    return {
        "MSE": brier_score_loss(y, p, sample_weight=counts),
        "log loss": log_loss(y, p, sample_weight=counts),
        "mistakes": np.minimum(dogs, 20 - dogs).sum(),
        "top group's forecast": forecasts[-1],
    }


def endless_weight(weight, penalty):
    costs = {"MSE": lambda m: expit(-m) ** 2, "log loss": lambda m: np.log1p(np.exp(-m))}
    readouts = {}
    for name, cost in costs.items():

        def total(w, cost=cost):
            return (cost(w) + cost(2 * w)) / 2 + penalty * w**2

        readouts[f"{name} + penalty"] = total(weight)
        best = min(np.arange(200) / 10, key=total)
        readouts[f"{name}: best weight"] = best if penalty else "none in sight"
    return readouts


ORACLES = [honest_forecaster, wrong_label, calibration, endless_weight]
