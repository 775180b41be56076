"""Lesson 03: a yes/no model has no slope to follow, and the sigmoid gives it one."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from helpers import maths
from helpers.live import Borrowed, Handle, Live, Readout, Readouts
from helpers.live.readouts import written
from helpers.live.sliders import FloatSlider
from helpers.maths import Loss, mse
from helpers.plot import examples, look
from helpers.plot.evaluate import accuracy, chances, loss_of, losses_of
from helpers.plot.examples import DAMAGED, LABELS, MASSES, TEMPERATURES, WITH_BIG_DOG, least_squares
from helpers.plot.look import CAT, DOG, INK, MODEL, PALE_DOG, RULE, SOFT, SQUARED
from helpers.plot.numbers import in_full, to_places
from helpers.plot.students import HOURS, PASSED, students_panel

OneNumber = Callable[[float], Any]


def melt_the_step(loss: Loss = mse) -> Live:
    """A step and its staircase of loss, softened into a sigmoid and a slope."""
    loss, x, y = Borrowed(loss), MASSES, LABELS
    # A point just past each whole number makes the staircase's jumps upright.
    boundaries = np.sort(np.r_[np.arange(73) / 8, x + 1e-9])

    def model(mass: np.ndarray, boundary: Any, softness: float) -> np.ndarray:
        return maths.sigmoid((mass - boundary) / softness) if softness else 1.0 * (mass >= boundary)

    @cache
    def losses(softness: float) -> np.ndarray:
        return np.array([loss(y, outputs) for outputs in model(x, boundaries[:, None], softness)])

    left = examples.pets_panel("The model", 9, (-0.12, 1.12))
    right = look.panel("Its loss, wherever the boundary goes", "decision boundary, kg", "mean loss")
    right.set(xlim=(0, 9), ylim=look.room_for(losses(0), losses(1)))
    errors, step = look.curve(left, SQUARED, lw=2), look.curve(left, MODEL, lw=2.5)
    middle = look.dots(left, INK, marker="D")
    stairs, tangent = look.curve(right, SQUARED), look.curve(right, MODEL, lw=1.5)
    here = look.dots(right, INK, marker="D")

    def update(boundary: float, softness: float) -> Readouts:
        before, now, after = (loss(y, model(x, boundary + by, softness)) for by in (-1e-6, 0, 1e-6))
        jumps = not softness and before != after
        slope = np.nan if jumps else (after - before) / 2e-6
        masses = boundary + max(softness, 1e-6) * np.r_[-1e7, np.linspace(-7, 7, 43), 1e7]
        step.set_data(masses, model(masses, boundary, softness))
        errors.set_data(*look.stems(x, y, model(x, boundary, softness)))
        middle.set_data([boundary], [0.5])
        stairs.set_data(boundaries, losses(softness))
        tangent.set_data([boundary - 1.3, boundary + 1.3], [now - 1.3 * slope, now + 1.3 * slope])
        here.set_data([boundary], [now])
        return {
            "slope": Readout("undefined" if jumps else to_places(slope, 3), "large"),
            "mean loss": Readout(now, "large", SQUARED.ink),
        }

    return Live(
        update,
        moving=[errors, step, middle, stairs, tangent, here],
        title="Melt the step, and there is a slope to follow",
        description="A step from 0 to 1 runs through four cats and four dogs. Its mean loss, as "
        "the boundary moves, is a staircase. Softness turns both into smooth curves.",
        presets={"hard": {"softness": 0}, "melted": {"softness": 0.5}},
        handles=[Handle(middle, x="boundary"), Handle(here, x="boundary")],
        borrowed=[loss],
        still={"softness": 0.5},
        boundary=FloatSlider(7.5, min=0.5, max=8.5, step=0.25, description="boundary, kg"),
        softness=FloatSlider(0, min=0, max=1, step=0.025),
    )


def the_sigmoid(sigmoid: OneNumber = maths.sigmoid, loss: Loss = mse) -> Live:
    """The sigmoid from -10 to 10, read off at any score."""
    squash, loss = Borrowed(sigmoid), Borrowed(loss)
    scores = np.linspace(-10.8, 10.8, 109).round(9)
    outputs = _each(squash, scores)
    ax = look.panel(xlabel="score z", ylabel="prediction p", xlim=scores[[0, -1]])
    # A curve that runs off to thousands would flatten the range that matters.
    ax.set_ylim(look.room_for(1, np.clip(outputs, -1, 2), above=0.08))
    for kind, low in ((CAT, 0), (DOG, 0.5)):
        look.shade(ax, kind, low, low + 0.5, "y")
        look.label(ax, 10.3, low + 0.25, f"says {kind.name}", kind.ink, ha="right")
    look.curve(ax, MODEL, scores, outputs)
    reading, point = look.guide(ax), look.dots(ax, INK, marker="D")

    def update(score: float) -> Readouts:
        p = squash(score)
        point.set_data([score], [p])
        reading.set_data([scores[0], score], [p, p])
        return {
            "prediction p": Readout(to_places(p, 5 if abs(score) > 5 else 3), "large"),
            "a probability?": "yes" if 0 <= p <= 1 else "no",
            "loss for a dog": Readout(in_full(loss_of(loss, DOG.label, p)), "small", SQUARED.ink),
        }

    return Live(
        update,
        moving=[reading, point],
        title="The sigmoid squashes any score to between 0 and 1",
        description="The sigmoid is an S-shaped curve. It is nearly 0 at a score of -10, exactly "
        "0.5 at 0, and nearly 1 at 10.",
        presets={f"score {written(z)}": {"score": z} for z in (-5, 0, 5)},
        handles=[Handle(point, x="score")],
        borrowed=[squash, loss],
        still={"score": 5},
        score=FloatSlider(1, min=-10, max=10, step=0.5, description="score z"),
    )


def weight_and_bias(sigmoid: OneNumber = maths.sigmoid, loss: Loss = mse) -> Live:
    """A sigmoid fitted by hand to the study hours."""
    squash, loss = Borrowed(sigmoid), Borrowed(loss)
    hours, ax = np.linspace(0, 6, 37), students_panel("")
    errors, line = look.curve(ax, SQUARED, lw=1.5), look.curve(ax, MODEL, lw=2.5)

    def update(weight: float, bias: float) -> Readouts:
        drawn, p = np.split(_each(squash, bias + weight * np.r_[hours, HOURS]), [len(hours)])
        line.set_data(hours, drawn)
        errors.set_data(*look.stems(HOURS, PASSED, p))
        return {
            "mean loss": Readout(loss(PASSED, p), "large", SQUARED.ink),
            "accuracy": accuracy(PASSED, p),
        }

    best = {"weight": 1.2, "bias": -3.25}
    return Live(
        update,
        moving=[errors, line],
        title="The weight steepens the curve, and the bias slides it",
        description="Twenty students by hours of study, at height 1 for a pass and 0 for a fail. "
        "A sigmoid runs between them, and an upright line shows its error on each.",
        presets={"near the best": best},
        borrowed=[squash, loss],
        still=best,
        weight=FloatSlider(1, min=-1, max=3, step=0.1),
        bias=FloatSlider(-5.5, min=-8, max=2, step=0.25),
    )


def one_dog_again(sigmoid: OneNumber = maths.sigmoid, loss: Loss = mse) -> Live:
    """One dog's loss when its score is the output, and when its score is squashed first."""
    squash, loss = Borrowed(sigmoid), Borrowed(loss)
    scores = np.linspace(-4.5, 4.5, 91).round(9)
    bare, squashed = (losses_of(loss, DOG.label, each) for each in (scores, _each(squash, scores)))
    ax = look.panel("", "← cat        the dog's score z        dog →", "loss", xlim=(-4.5, 4.5))
    ax.set_ylim(look.room_for(bare[np.abs(scores - DOG.label) <= 2], squashed))
    look.curve(ax, MODEL, scores, bare, color=RULE)
    look.curve(ax, SQUARED, scores, squashed)
    look.tag(ax, scores[38], bare[38], "with a line", SOFT, (-10, 0), weight="bold")
    look.tag(ax, scores[2], squashed[2], "with a sigmoid", SQUARED.ink, (1, 29), weight="bold")
    dogs = [look.animals(ax, DOG, color=PALE_DOG), look.animals(ax, DOG)]

    def update(score: float) -> Readouts:
        heights = losses_of(loss, DOG.label, (score, squash(score)))
        for dog, height in zip(dogs, heights, strict=True):
            dog.set_data([score], [height])
        return {
            "loss with a line": Readout(heights[0], "large", SOFT, digits=2),
            "loss with a sigmoid": Readout(in_full(heights[1]), "large", SQUARED.ink),
        }

    return Live(
        update,
        moving=dogs,
        title="With a sigmoid, more right is always better",
        description="A dog's loss against its score. With a line it is a bowl that rises on "
        "both sides of 1. With a sigmoid it falls all the way, from nearly 1 to nearly 0.",
        presets={f"score {written(z)}": {"score": z} for z in (3, -4)},
        handles=[Handle(dogs[1], x="score")],
        borrowed=[squash, loss],
        still={"score": 3},
        score=FloatSlider(2, min=-4, max=4, step=0.2, description="score z"),
    )


def both_mended(loss: Loss = mse) -> Live:
    """Lesson 02's big dog and O-rings, with a sigmoid in place of each line."""
    from scipy.optimize import minimize_scalar

    loss = Borrowed(loss)

    def fit(x: np.ndarray, y: np.ndarray, weight: float) -> float:
        """The boundary with the least loss. The weight is held, as it could grow without end."""

        def objective(boundary: float) -> float:
            return loss(y, maths.sigmoid(weight * (x - boundary)))

        found = minimize_scalar(objective, bounds=np.quantile(x, [0, 0.85]))
        return found.x if np.isfinite(found.fun) else np.nan

    pets = examples.pets_panel("The big dog", 21.3, (-0.3, 1.6))
    masses = np.r_[np.linspace(0, 9, 37), 21.3]
    old, curve = look.curve(pets, MODEL, color=RULE, lw=2), look.curve(pets, MODEL, lw=2.5)
    name = look.tag(pets, 0, 0, "the old line", SOFT, (14, -6))
    boundary, big = look.guide(pets, color=INK), look.animals(pets, DOG)

    flights, degrees = examples.o_rings_panel("The O-rings"), np.linspace(26, 88, 63)
    line = np.polyval(least_squares(TEMPERATURES, DAMAGED)[::-1], degrees)
    look.curve(flights, MODEL, degrees, line, color=RULE, lw=2)
    look.tag(flights, degrees[6], line[6], "the old line", SOFT, (14, 6))
    risks = chances(np.array([fit(TEMPERATURES, DAMAGED, -0.25), -1]) / 4, degrees)
    look.curve(flights, MODEL, degrees, risks, lw=2.5)
    morning = look.dots(flights, INK, marker="D")

    def update(mass: float, temperature: int) -> Readouts:
        x, risk = np.r_[MASSES, mass], np.interp(temperature, degrees, risks)
        middle, (bias, weight) = fit(x, WITH_BIG_DOG, 2), least_squares(x, WITH_BIG_DOG)
        model = np.array([-2 * middle, 2])
        old.set_data(masses[[0, -1]], bias + weight * masses[[0, -1]])
        name.xy = (0.7 - bias) / weight, 0.7
        curve.set_data(masses, chances(model, masses))
        boundary.set_data([middle] * 2, pets.get_ylim())
        big.set_data([mass], [DOG.label])
        morning.set_data([temperature], [risk])
        return {
            "decision boundary, kg": Readout(middle, "large", digits=2),
            "chance of damage": Readout(to_places(risk, 4), "large"),
            "accuracy on the pets": examples.right_of_nine(chances(model, x)),
        }

    return Live(
        update,
        moving=[old, name, curve, boundary, big, morning],
        title="The sigmoid mends both",
        description="However heavy the big dog grows, the sigmoid's boundary stays between the "
        "cats and the dogs. However cold the launch, its chance of damage stays below 1. "
        "Each sigmoid has a fixed steepness, and is slid to where its loss is least.",
        presets={"20 kg": {"mass": 20}, "31 °F": {"temperature": 31}},
        handles=[Handle(big, x="mass"), Handle(morning, x="temperature")],
        borrowed=[loss],
        still={"mass": 20, "temperature": 31},
        mass=examples.big_dog_slider(),
        temperature=examples.launch_slider(),
    )


def there_and_back(logit: OneNumber = maths.logit) -> Live:
    """The score that a logit gives each probability. A true inverse retraces the sigmoid."""
    undo = Borrowed(logit)
    scores = np.linspace(-5, 5, 81)
    outputs = maths.sigmoid(scores)
    ax = look.panel(xlabel="score z", ylabel="probability p", xlim=(-5, 5), ylim=(-0.08, 1.08))
    look.curve(ax, MODEL, scores, outputs, lw=9, alpha=0.15)
    look.curve(ax, MODEL, _each(undo, outputs), outputs, lw=2, ls=(0, (3, 1.5)))
    look.label(ax, 4.9, 0.2, "pale: the sigmoid", SOFT, ha="right")
    look.label(ax, 4.9, 0.1, "dashed: the logit", ha="right")
    reading, point = look.guide(ax), look.dots(ax, INK, marker="D")

    def update(probability: float) -> Readouts:
        score = undo(probability)
        point.set_data([score], [probability])
        reading.set_data([-5, score], [probability, probability])
        return {
            "score": Readout(score, "large"),
            "its sigmoid": Readout(score if np.isnan(score) else maths.sigmoid(score), "large"),
        }

    return Live(
        update,
        moving=[reading, point],
        title="The logit reads the sigmoid backwards",
        description="A dashed curve shows the score that the logit gives each probability. When "
        "the logit is right, it lies on the sigmoid.",
        presets={f"p = {p}": {"probability": p} for p in (0.1, 0.5, 0.9)},
        handles=[Handle(point, y="probability")],
        borrowed=[undo],
        probability=FloatSlider(0.8, min=0.025, max=0.975, step=0.025),
    )


def _each(function: Borrowed, values: np.ndarray) -> np.ndarray:
    """One call for each distinct value, since a function that uses `math` cannot take an array."""
    distinct, places = np.unique(values.round(9), return_inverse=True)
    return np.array([function(value) for value in distinct])[places].reshape(values.shape)
