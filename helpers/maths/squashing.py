"""From scores to probabilities and back."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.maths.checks import Array, amounts, below_top, numbers, probabilities, quietly


@quietly
def sigmoid(z: ArrayLike) -> Array:
    """Squash scores into probabilities: 1 / (1 + exp(-z))."""
    z = numbers(z, "z")
    # For negative z, top and bottom are multiplied by exp(z), so that nothing overflows.
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))


@quietly
def logit(p: ArrayLike) -> Array:
    """The score whose sigmoid is `p`: log(p / (1 - p)). It is infinite at 0 and 1."""
    p = probabilities(p, "p")
    # Both forms say the same. The second keeps its digits near 0.5, where the answer is tiny.
    return np.where(p < 0.25, np.log(p / (1 - p)), np.log1p((2 * p - 1) / (1 - p)))[()]


@quietly
def softmax(z: ArrayLike) -> Array:
    """Turn each row of scores into probabilities: exp(z), divided by its sum."""
    # Taking the highest score from the whole row changes no ratio, and exp cannot overflow.
    powers = np.exp(below_top(z))
    return powers / powers.sum(axis=-1, keepdims=True)


@quietly
def normalise(p: ArrayLike) -> Array:
    """Divide each row by its sum."""
    p = amounts(p)
    # Scaling the row first changes no ratio, and the sum cannot overflow.
    p = p / p.max(axis=-1, keepdims=True)
    return p / p.sum(axis=-1, keepdims=True)
