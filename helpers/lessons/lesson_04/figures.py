"""Lesson 04: MSE gives one certain mistake the same price as a little doubt everywhere."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.live import Borrowed, Handle, Live, Readout, Readouts
from helpers.live.readouts import written
from helpers.live.sliders import IntSlider, SelectionSlider
from helpers.maths import Loss, mse, sigmoid
from helpers.plot import look
from helpers.plot.evaluate import count_mistakes, loss_of, losses_of
from helpers.plot.look import CAT, DOG, INK, MODEL, SOFT, SQUARED
from helpers.plot.numbers import in_full, slider
from helpers.plot.two_models import (
    better,
    columns,
    model_a,
    model_b,
    one_odd_dog,
    truths,
)

SIZES = (1, 2, 3, 4, 5, 7, 10, 15, 20, 25, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000)


def a_against_b(loss: Loss = mse) -> Live:
    """Two models of 1,000 animals, which MSE can hardly tell apart."""
    return one_odd_dog(loss, SQUARED, "MSE", 2, "Two very different models, one MSE")


def one_mistake(loss: Loss = mse) -> Live:
    """The loss of one wrong prediction, and the mean loss when all the others are perfect."""
    loss = Borrowed(loss)
    small = [first / 10**place for place in range(4, 0, -1) for first in (1, 1.5, 2, 3, 5, 7)]
    stops, grid = [*small, 0.8, 0.9, 0.95], sigmoid(np.linspace(-10, 4, 43))
    alone, ceiling = losses_of(loss, DOG.label, grid), loss_of(loss, DOG.label, 0)
    # On a logit scale, a prediction lies at the place of its score.
    ax = look.panel("", "← more wrong        the dog's score z", "loss", xscale="logit")
    scores = np.arange(-8, 5, 4)
    ax.set_xticks(sigmoid(scores), map(written, scores))
    ax.minorticks_off()
    ax.set(xlim=grid[[0, -1]], ylim=look.room_for(alone, ceiling, above=0.3))
    look.guide(ax, ax.get_xlim(), [ceiling] * 2, color=INK)
    look.tag(ax, grid[-1], ceiling, "the ceiling", INK, (-1, 13), weight="bold")
    look.curve(ax, SQUARED, grid, alone)
    look.tag(ax, grid[1], alone[1], "the dog's own loss", SQUARED.ink, (1, -30))
    means, point = look.curve(ax, MODEL, lw=2), look.dots(ax, INK, marker="D", zorder=3)
    name, dog = look.tag(ax, 0.5, 0, "", INK, (1, 20)), look.animals(ax, DOG)
    chance = look.tag(ax, 0.5, 0, "", DOG.ink, (4, 31), bbox={"fc": "white", "lw": 0, "pad": 1})
    curves = {n: [loss(truths(n), model_a(n, p)) for p in grid] for n in SIZES}

    def update(prediction: float, n: int) -> Readouts:
        own, mean = loss_of(loss, DOG.label, prediction), loss(truths(n), model_a(n, prediction))
        dog.set_data([prediction], [own])
        point.set_data([prediction], [mean])
        means.set(data=(grid, curves[n]), visible=n > 1)
        name.set(text=f"mean loss of {n:,} animals", visible=n > 1)
        chance.set(text=f"p = {prediction:g}", ha="right" if prediction > 0.8 else "left")
        name.xy, chance.xy = (grid[1], curves[n][1]), (prediction, own)
        return {
            "the dog's loss": Readout(own, "large", SQUARED.ink, digits=4),
            "mean loss": Readout(in_full(mean, 4 if n == 1 else 2), "large"),
        }

    options = [(f"{p:g}", round(p, 9)) for p in stops]
    return Live(
        update,
        moving=[means, point, name, chance, dog],
        title="However wrong the model gets, the loss stops at 1",
        description="As a dog's score falls, its loss levels off under a ceiling. The mean loss "
        "sinks to the floor as perfectly predicted animals join it.",
        presets={
            "0.1": {"prediction": 0.1},
            "0.001": {"prediction": 0.001},
            "1,000 animals": {"n": 1000},
        },
        handles=[Handle(dog, x="prediction")],
        borrowed=[loss],
        still={"prediction": 0.001, "n": 1000},
        prediction=SelectionSlider(options=options, value=0.1),
        n=slider(SIZES, 1, "animals", ","),
    )


def find_the_tie(tie: Callable[[int], float], loss: Loss = mse) -> Live:
    """B's loss at the error that `tie` gives, against A's with one certain mistake."""
    tie, loss = Borrowed(tie), Borrowed(loss)
    errors = np.linspace(0, 0.6, 31)
    losses = [loss(truths(2), model_b(2, error)) for error in errors]
    ax = look.panel("", "B's error", "mean loss", xlim=(-0.02, 0.6), ylim=look.room_for(losses))
    look.curve(ax, MODEL, errors, losses, lw=2)
    look.tag(ax, errors[-3], losses[-3], "model B", INK, (-12, 6))
    level, point = look.curve(ax, SQUARED), look.dots(ax, INK, marker="D")
    name = look.tag(ax, 0, 0, "model A", SQUARED.ink, (-1, 13))

    def update(n: int) -> Readouts:
        error = tie(n)
        a, b = (loss(truths(n), p) for p in (model_a(n, 0), model_b(n, error)))
        level.set_data(ax.get_xlim(), [a, a])
        name.xy = 0.595, a
        point.set_data([error], [b])
        return {**_scores(a, b), "your answer": error}

    return Live(
        update,
        moving=[level, name, point],
        title="Does your diamond land where the two losses meet?",
        description="B's mean loss is a curve against its error, and A's is a level line. A "
        "diamond on the curve marks the error that your function gives.",
        presets={f"{n:,} animals": {"n": n} for n in (25, 100, 1000)},
        borrowed=[tie, loss],
        n=slider(SIZES[4:], 10, "animals", ","),
    )


def your_two_models(models: Callable[[np.ndarray], Any], loss: Loss = mse) -> Live:
    """The two arrays of predictions that `models` gives for a few animals."""
    models, loss = Borrowed(models), Borrowed(loss)
    ax = columns({"Model A": "your first array", "Model B": "your second array"}, rows=0)
    stems, rings = look.guide(ax, color=SOFT), look.rings(ax, 26)
    cats, dogs = (look.animals(ax, kind, ms=18) for kind in (CAT, DOG))

    def update(n: int) -> Readouts:
        a, b = models.array((2, n), truths(n))
        row = np.linspace(-0.4, 0.4, n)
        x, y, p = np.r_[row, row + 1], np.tile(truths(n), 2), np.r_[a, b]
        stems.set_data(*look.stems(x, y, p))
        for marks, chosen in ((cats, y == 0), (dogs, y == 1), (rings, (p >= 0.5) != y)):
            marks.set_data(x[chosen], p[chosen])
        return {
            **_scores(loss(y[:n], a), loss(y[:n], b)),
            "A's mistakes": count_mistakes(y[:n], a),
            "B's mistakes": count_mistakes(y[:n], b),
        }

    return Live(
        update,
        moving=[stems, rings, cats, dogs],
        title="Your two models",
        description="For each model, a row of cats and dogs at the heights of their predictions. "
        "A ring marks each mistake.",
        presets={f"{n} animals": {"n": n} for n in (5, 12)},
        borrowed=[models, loss],
        n=IntSlider(10, min=5, max=12, description="animals"),
    )


def _scores(a: float, b: float) -> Readouts:
    return {
        "A's mean loss": Readout(a, "large", SQUARED.ink),
        "B's mean loss": Readout(b, "large"),
        "lower loss": better(a, b),
    }
