from functools import cache
from math import copysign

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar
from scipy.special import expit, log_expit
from scipy.stats import zscore

from helpers.data import table_path

STUDENTS = pd.read_csv(table_path("study_hours"))
HOURS = zscore(STUDENTS.hours.to_numpy()), STUDENTS.passed.to_numpy()
SEVEN = np.array([-3, -2, -1, 1, 2, 3, 15]), np.array([0, 0, 1, 0, 1, 1, 0])

# Each cost, and its slope, in terms of the margin: the score, signed so that positive is right.
COSTS = {"MSE": lambda m: expit(-m) ** 2, "log loss": lambda m: -log_expit(m)}
PUSHES = {"MSE": lambda m: 2 * expit(-m) ** 2 * expit(m), "log loss": lambda m: expit(-m)}


def loss(name, b, w, x, y):
    return COSTS[name]((2 * y - 1) * (b + w * x)).mean()


def downhill(name, b, w, x, y):
    pushes = (2 * y - 1) * PUSHES[name]((2 * y - 1) * (b + w * x))
    return np.array([pushes.mean(), (pushes * x).mean()])


@cache
def race(name, start, way, limit):
    """The route up to the goal, and how its length is told."""
    route, first, second = [np.array(start, float)], 0, 0
    while loss("MSE", *route[-1], *HOURS) > 0.14:
        t = len(route)
        if t > limit:
            return route, f"over {limit:,}"
        move = downhill(name, *route[-1], *HOURS)
        if way == "Adam":
            first, second = first + (move - first) / 10, second + (move**2 - second) / 1000
            move = 0.1 * first / (1 - 0.9**t) / (np.sqrt(second / (1 - 0.999**t)) + 1e-8)
        elif way == "yours":
            move = [copysign(0.1, each) for each in move]
        else:
            move = move * int(way.removeprefix("rate "))
        route.append(route[-1] + move)
    return route, len(route) - 1


@cache
def valley(name, weight):
    best = minimize_scalar(lambda b: loss(name, b, weight, *SEVEN), bracket=(-0.1, 0), tol=1e-10)
    route = [np.array([best.x, weight])]
    for _ in range(1000):
        route.append(route[-1] + 0.1 * downhill(name, *route[-1], *SEVEN))
    return route


def the_push(score):
    return {
        **{f"{name}: cost": cost(score) for name, cost in COSTS.items()},
        **{f"{name}: push": push(score) for name, push in PUSHES.items()},
        "chance of a dog, p": expit(score),
    }


def training_race(bias, weight, step):
    readouts = {}
    for name in COSTS:
        route, readouts[f"{name}: steps to goal"] = race(name, (bias, weight), "rate 1", 1000)
        readouts[name] = loss(name, *route[: step + 1][-1], *HOURS)
    return readouts


def fair_race(way, step):
    readouts = {}
    for name in COSTS:
        route, readouts[f"{name}: steps to goal"] = race(name, (-10, 0), way, 500)
        readouts[f"MSE, trained on {name}"] = loss("MSE", *route[: step + 1][-1], *HOURS)
    return readouts


def two_valleys(weight, step):
    places = {name: valley(name, weight)[step] for name in COSTS}
    return {
        **{name: loss(name, *here, *SEVEN) for name, here in places.items()},
        **{f"{name}: weight": here[1] for name, here in places.items()},
        "MSE: far cat's score": places["MSE"][0] + 15 * places["MSE"][1],
    }


ORACLES = [the_push, training_race, fair_race, two_valleys]
