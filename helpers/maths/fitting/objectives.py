"""Total losses with their gradients and curvatures.

Parameters have one row for each class but the first, whose score is held at 0. Scores and
probabilities have a row a class and a column a sample, the quicker way round for numpy.
"""

from dataclasses import dataclass

import numpy as np

from helpers.maths.checks import Array, Classes
from helpers.maths.fitting.columns import BLOCK


@dataclass(frozen=True)
class Point:
    """An objective at one set of parameters."""

    parameters: Array
    loss: float
    gradient: Array
    truth: Array  # the probability of each sample's own class
    rivals: Array  # the probabilities of the other classes, with 0 for its own


class LogLoss:
    """Cross-entropy of a softmax, which for two classes is log loss of a sigmoid."""

    def __init__(self, Z: Array, y: Classes, classes: int) -> None:
        self.Z, self.y, self.classes = Z, y, classes
        self.own = y * len(y) + np.arange(len(y))  # places in a flattened array of scores

    def scores(self, parameters: Array) -> Array:
        scores = np.zeros((self.classes, len(self.y)))
        np.matmul(parameters, self.Z.T, out=scores[1:])
        return scores

    def at(self, parameters: Array) -> Point:
        scores = self.scores(parameters)
        scores -= scores.max(axis=0)
        own_score = scores.take(self.own)
        rivals = np.exp(scores, out=scores)
        total = rivals.sum(axis=0)
        rivals /= total
        truth = rivals.take(self.own)
        rivals.ravel()[self.own] = 0
        # Summing the rivals keeps digits that 1 - truth would lose.
        miss = rivals.sum(axis=0)
        rivals.ravel()[self.own] = -miss
        loss, slopes = self.loss_and_slopes(np.log(total) - own_score, truth, miss, rivals[1:])
        gradient = slopes @ self.Z
        rivals.ravel()[self.own] = 0
        return Point(parameters, loss, gradient, truth, rivals)

    def loss_and_slopes(
        self, surprise: Array, truth: Array, miss: Array, errors: Array
    ) -> tuple[float, Array]:
        """The total loss, and its slope on each score. `errors` is p - y."""
        return float(surprise.sum()), errors

    def curvature(self, point: Point) -> Array:
        """The Hessian for two classes. For more, a cheaper matrix that equals it on average."""
        rivals, truth = point.rivals, point.truth
        return self.contests(rivals * truth / (rivals + truth + 1e-300))

    def contests(self, weights: Array, stride: int = 1) -> Array:
        """The weighted sum of `a a'`, over every `stride`th sample and each of its rival classes.

        `a @ parameters` is the margin by which the sample's own class beats that rival.
        """
        width, classes = self.Z.shape[1], np.arange(self.classes)
        blocks = np.zeros((self.classes, width, self.classes, width))
        for own in classes:
            members = stride * np.flatnonzero(self.y[::stride] == own)
            for start in range(0, len(members), BLOCK):
                chunk = members[start : start + BLOCK]
                rows, roots = self.Z.take(chunk, axis=0), np.sqrt(weights.take(chunk, axis=1))
                for rival in classes[classes != own]:
                    weighted = rows * roots[rival, :, None]
                    block = weighted.T @ weighted
                    blocks[own, :, rival] -= block
                    blocks[rival, :, own] -= block
        for own in classes:
            blocks[own, :, own] = -blocks[own].sum(axis=1)
        return blocks.reshape(self.classes * width, -1)[width:, width:]


class SquaredError(LogLoss):
    """Squared error of a sigmoid, doubled so that it starts as curved as log loss does."""

    def loss_and_slopes(
        self, surprise: Array, truth: Array, miss: Array, errors: Array
    ) -> tuple[float, Array]:
        return 2 * float(miss @ miss), 4 * errors * truth * miss

    def curvature(self, point: Point) -> Array:
        """The Gauss-Newton matrix. Unlike the Hessian, it never points uphill."""
        return self.contests(4 * (point.rivals * point.truth) ** 2)
