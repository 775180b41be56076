"""Every exercise's check, as in `check.mse(my_mse, figure=figures.fit_a_line)`."""

# ruff: noqa: F401
from helpers.practice.lesson_01 import mse, step
from helpers.practice.lesson_02 import decide, one_sided
from helpers.practice.lesson_03 import logit, sigmoid
from helpers.practice.lesson_04 import tie, two_models
from helpers.practice.lesson_05 import log_loss, log_loss_from_scores
from helpers.practice.lesson_06 import normalise, softmax
from helpers.practice.lesson_07 import even_step, mse_slope
from helpers.practice.lesson_08 import honest_loss, sharpen
from helpers.practice.lesson_09 import errors, priced_threshold
