"""Losses, squashing, gradient descent and fits. Arrays in, numbers out."""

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
    "Loss",
    "absolute_error",
    "cross_entropy",
    "decide",
    "log_loss",
    "log_loss_from_scores",
    "logit",
    "mistakes",
    "mse",
    "normalise",
    "sigmoid",
    "softmax",
]
