"""Mistakes that several exercises share."""

import numpy as np

from helpers.practice.diagnosis import Mistake, Slip, Symptom
from helpers.practice.trial import Function

SUM_FOR_MEAN = Slip(
    "This is the sum, not the mean. Divide by the number of predictions, or use `np.mean`.",
    lambda loss, y, _: loss * len(y),
)
WRONG_BASES = [
    Slip(
        f"Your logs are in base {base}. These lessons use the natural log, `np.log`.",
        lambda result, *_, base=base: result / np.log(base),
    )
    for base in (10, 2)
]
ARRAY_FOR_MEAN = Symptom(
    "Your function returns an array, but a loss is one number. Take the mean of the whole "
    "expression, as the last step.",
    lambda trial: trial.value.shape == trial.args[0].shape,
)


def loop_mistakes(loss: Function) -> list[Mistake]:
    """What goes wrong when a mean loss is written as a loop."""
    return [
        Mistake(
            "Only the first prediction counts. Is `return` inside the loop?",
            lambda y, p: loss(y[:1], p[:1]),
            lambda y, p: loss(y[:1], p[:1]) / len(y),
        ),
        Mistake(
            "Only the last prediction counts. Does the loop replace the total with `=`, where "
            "it should add to it with `+=`?",
            lambda y, p: loss(y[-1:], p[-1:]),
            lambda y, p: loss(y[-1:], p[-1:]) / len(y),
        ),
    ]
