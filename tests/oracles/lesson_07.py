from functools import cache

import numpy as np
import pandas as pd
from scipy.special import expit, softmax
from scipy.stats import zscore

from helpers.data import table_path

STUDENTS = pd.read_csv(table_path("study_hours"))
X, SIGNS = zscore(STUDENTS.hours.to_numpy()), 2 * STUDENTS.passed.to_numpy() - 1
PETS = pd.read_csv(table_path("pet_names"), keep_default_na=False)
MASSES = np.array([0.5, 3.5, 4, 4.5, 5, 5.5, 7, 1.5, 6, 6.5, 7, 7.5])
DOGS = np.array([-1] * 7 + [1] * 5)

# How fast each loss falls with the margin: the score, signed so that positive is right.
FALLS = {"MSE": lambda m: 2 * expit(-m) ** 2 * expit(m), "log loss": lambda m: expit(-m)}


def adam():
    """A function from each slope in turn to its step."""
    first = second = t = 0

    def move(slope):
        nonlocal first, second, t
        first, second, t = first + (slope - first) / 10, second + (slope**2 - second) / 1000, t + 1
        return 0.1 * first / (1 - 0.9**t) / (np.sqrt(second / (1 - 0.999**t)) + 1e-8)

    return move


@cache
def finish(name, bias, method):
    move = {"plain descent": np.array, "Adam": adam(), "your step": lambda g: np.sign(g) / 10}
    here, steps = np.array([bias, 0.0]), 0
    while np.mean(expit(-(margins := SIGNS * (here[0] + here[1] * X))) ** 2) > 0.14:
        falls = SIGNS * FALLS[name](margins)
        here, steps = here + move[method](np.array([falls.sum(), falls @ X]) / 20), steps + 1
    return steps


def training_race(bias, step, method="plain descent"):
    counts = {f"{name}: steps to goal": finish(name, bias, method) for name in FALLS}
    return {label: n if n <= step else f"over {step:,}" for label, n in counts.items()}


def fair_race(method, step):
    return training_race(-10, step, method)


@cache
def naming(name, count, rate):
    """Percent named correctly at each step, by Adam if there is no rate."""
    pets = PETS[:count]
    letters = pd.DataFrame(map(list, pets.name.str.pad(4, "right").str[:4]))
    inputs, y = pd.get_dummies(letters).to_numpy(float), np.eye(count)
    shares = ((pets.cats + pets.dogs) / (pets.cats + pets.dogs).sum()).to_numpy()
    weights, move, record = np.zeros(inputs.T.shape), adam(), []
    for _ in range(101):
        p = softmax(inputs @ weights, axis=1)
        record.append(100 * shares[p.argmax(axis=1) == np.arange(count)].sum())
        slopes = p - y
        if name == "MSE":
            slopes = 2 * p * (slopes - np.sum(slopes * p, axis=1, keepdims=True))
        gradient = np.round(inputs.T * shares @ slopes, 10)
        weights = weights - (rate * gradient if rate else move(gradient))
    return record


def name_the_pet(names, method, step):
    best = {"MSE": 700 if names == 500 else 70, "log loss": 70} if method != "Adam" else {}
    return {f"{name}: accuracy": naming(name, names, best.get(name))[step] for name in FALLS}


def two_valleys(start, method, step):
    readouts = {}
    for name, fall in FALLS.items():
        boundary, move = start, adam() if method == "Adam" else lambda slope: slope / 2
        for _ in range(step):
            boundary -= move(4 * np.mean(DOGS * fall(4 * DOGS * (MASSES - boundary))))
        right = (boundary <= MASSES) == (DOGS == 1)
        readouts[f"{name}: accuracy"] = 100 * right.mean()
    return readouts
