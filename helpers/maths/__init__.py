"""Losses, squashing, gradient descent and fits. Arrays in, numbers out."""

from helpers.maths.descent import (
    Gradient,
    adam,
    descend,
    log_loss_slope,
    mse_slope,
    numerical_gradient,
    path,
    sigmoid_gradient,
    steps_until,
)
from helpers.maths.fits import (
    Model,
    fit_line,
    fit_logistic,
    fit_one_vs_rest,
    fit_sigmoid_mse,
    fit_softmax,
)
from helpers.maths.losses import (
    Loss,
    absolute_error,
    cross_entropy,
    decide,
    log_loss,
    log_loss_from_scores,
    mistakes,
    mse,
)
from helpers.maths.squashing import logit, normalise, sigmoid, softmax

__all__ = [
    "Gradient",
    "Loss",
    "Model",
    "absolute_error",
    "adam",
    "cross_entropy",
    "decide",
    "descend",
    "fit_line",
    "fit_logistic",
    "fit_one_vs_rest",
    "fit_sigmoid_mse",
    "fit_softmax",
    "log_loss",
    "log_loss_from_scores",
    "log_loss_slope",
    "logit",
    "mistakes",
    "mse",
    "mse_slope",
    "normalise",
    "numerical_gradient",
    "path",
    "sigmoid",
    "sigmoid_gradient",
    "softmax",
    "steps_until",
]
