import numpy as np
import pandas as pd
from scipy.stats import linregress

from helpers.data import table_path

FLIGHTS = pd.read_csv(table_path("o_rings"))


def one_dog(output):
    return {
        "the dog's loss": (1 - output) ** 2,
        "its mirror's loss": (1 - output) ** 2,
        "the dog's decision": "dog: right" if output >= 0.5 else "cat: wrong",
        "its mirror's decision": "dog: right" if output <= 1.5 else "cat: wrong",
    }


def obvious_dog(mass):
    x, y = np.array([*range(1, 9), mass]), [0] * 4 + [1] * 5
    weight, bias = np.polyfit(x, y, 1)
    return {
        "mean loss": np.mean((bias + weight * x - y) ** 2),
        "decision boundary, kg": (0.5 - bias) / weight,
        "accuracy": "8 of 9" if mass > 14 else "9 of 9",
    }


def o_rings(temperature):
    line = linregress(FLIGHTS.temperature_f, FLIGHTS.damaged)
    output = line.intercept + line.slope * temperature
    return {
        "line's output": output,
        "a possible chance?": "yes" if 51 <= temperature <= 77 else "no",
        "loss if damaged": (1 - output) ** 2,
    }
