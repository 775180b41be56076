"""Every exercise's check, as in `check.mse(my_mse, figure=figures.fit_a_line)`."""

from helpers.practice.lesson_01 import mse, step
from helpers.practice.lesson_02 import decide, one_sided
from helpers.practice.lesson_03 import logit, sigmoid
from helpers.practice.lesson_04 import tie, two_models
from helpers.practice.lesson_05 import log_loss, log_loss_from_scores
from helpers.practice.lesson_06 import normalise, softmax

__all__ = [
    "decide",
    "log_loss",
    "log_loss_from_scores",
    "logit",
    "mse",
    "normalise",
    "one_sided",
    "sigmoid",
    "softmax",
    "step",
    "tie",
    "two_models",
]
