"""Lesson 02: a straight line with a threshold at 0.5 is charged for being very right."""

from collections.abc import Callable
from itertools import groupby

import numpy as np

from helpers import maths
from helpers.live import Borrowed, Handle, Live, Readout, Readouts
from helpers.live.sliders import FloatSlider
from helpers.maths import Loss, mse
from helpers.plot import examples, look
from helpers.plot.evaluate import loss_of, losses_of
from helpers.plot.examples import DAMAGED, MASSES, TEMPERATURES, WITH_BIG_DOG, least_squares
from helpers.plot.look import CAT, DOG, INK, MODEL, PALE_DOG, RULE, SOFT, SQUARED
from helpers.plot.numbers import to_places

OUTPUTS = np.arange(-26, 67) / 20
VERDICTS: dict[float, str] = {0: "cat: wrong", 1: "dog: right"}


def one_dog(loss: Loss = mse, decide: Callable[[float], object] = maths.decide) -> Live:
    """The loss of one dog's output, beside the decision that the output leads to."""
    loss, rule = Borrowed(loss), Borrowed(decide)
    losses = losses_of(loss, DOG.label, OUTPUTS)
    ax = look.panel(xlabel="the model's output for a dog", ylabel="loss")
    ax.set(xlim=OUTPUTS[[0, -1]], ylim=look.room_for(losses, above=0.42))
    for decision, run in groupby(OUTPUTS.tolist(), rule):
        first, *rest = run
        if rest and decision in VERDICTS:
            kind, last = (DOG if decision else CAT), rest[-1] + 0.05
            look.shade(ax, kind, first, last)
            if last - first > 1.2:
                middle, top = (first + last) / 2, ax.get_xaxis_transform()
                look.label(ax, middle, 0.95, f"says {kind.name}", kind.ink, transform=top)
    look.curve(ax, SQUARED, OUTPUTS, losses)
    level = look.guide(ax)
    mirror = look.animals(ax, DOG, color=PALE_DOG)
    dog = look.animals(ax, DOG)
    backing = {"boxstyle": "round,pad=0.25", "fc": "white", "ec": RULE}
    tags = [
        look.tag(ax, 0, 0, "", ink, (0, 31), weight="bold", bbox=backing) for ink in (INK, SOFT)
    ]

    def update(output: float) -> Readouts:
        outputs = output, round(2 * DOG.label - output, 9)
        heights = losses_of(loss, DOG.label, outputs)
        says = [VERDICTS.get(rule(each), "neither") for each in outputs]
        level.set_data(outputs, heights)
        for face, tag, x, y, verdict in zip(
            (dog, mirror), tags, outputs, heights, says, strict=True
        ):
            face.set_data([x], [y])
            tag.set_text(verdict.split()[-1])
            # Drawn in from the sides, to stay inside the axes at the ends of the slider.
            tag.xy = 0.93 * x + 0.07, y
        tags[1].set_visible(abs(output - DOG.label) >= 0.5)
        return {
            "the dog's loss": Readout(heights[0], "large", SQUARED.ink),
            "its mirror's loss": Readout(heights[1], "large", SOFT),
            "the dog's decision": says[0],
            "its mirror's decision": says[1],
        }

    return Live(
        update,
        moving=[level, mirror, dog, *tags],
        title="Very right gets the same loss as wrong",
        description="A dog sits on the curve of loss against output, over a background shaded by "
        "the decision. Its pale mirror image is as far from 1 on the other side.",
        presets={f"output {output}": {"output": output} for output in (2, 0, 3)},
        handles=[Handle(dog, x="output")],
        borrowed=[loss, rule],
        output=FloatSlider(2, min=-1, max=3, step=0.1),
    )


def obvious_dog(loss: Loss = mse) -> Live:
    """The line with the least loss, as one dog gets heavier."""
    loss = Borrowed(loss)
    y, ends = WITH_BIG_DOG, np.array([0, 21.3])
    # The blank title leaves room for the decisions, which no line can cross up there.
    ax = examples.pets_panel(" ", ends[1], (-0.3, 1.6))
    look.guide(ax, ends, [0.5, 0.5], ls=":")
    look.label(ax, 21, 0.4, "threshold", SOFT, ha="right")
    sides = [ax.axvspan(0, 0, color=kind.colour, alpha=0.11, lw=0, zorder=0) for kind in (CAT, DOG)]
    names = [look.label(ax, 0, 1.7, f"says {kind.name}", kind.ink) for kind in (CAT, DOG)]
    errors, line = look.curve(ax, SQUARED, lw=2), look.curve(ax, MODEL, lw=2.5)
    boundary, wrong = look.guide(ax, color=INK), look.rings(ax, 25)
    big = look.animals(ax, DOG, zorder=3)

    def update(mass: float) -> Readouts:
        x = np.r_[MASSES, mass]
        bias, weight = _best_line(loss, x, y)
        # Rounded, so that an output of exactly one half is not lost to the last binary digit.
        outputs = np.round(bias + weight * x, 12)
        crossing = (0.5 - bias) / weight
        missed = ((outputs >= 0.5) != y) & ~np.isnan(outputs)
        big.set_data([mass], [DOG.label])
        line.set_data(ends, bias + weight * ends)
        charged = [loss_of(loss, *pair) != 0 for pair in zip(y, outputs, strict=True)]
        errors.set_data(*look.stems(x, y, np.where(charged, outputs, y)))
        boundary.set_data([crossing, crossing], [-0.3, 1.6])
        wrong.set_data(x[missed], y[missed])
        edge = np.clip(np.nan_to_num(crossing), *ends)
        # The line's higher end is on the dogs' side.
        for side, name, end in zip(sides, names, ends if weight >= 0 else ends[::-1], strict=True):
            side.set(x=edge, width=end - edge, visible=not np.isnan(crossing))
            name.set(x=edge + 2.4 * np.sign(end - edge))
            name.set_visible(side.get_visible() and abs(end - edge) > 4)
        return {
            "decision boundary, kg": Readout(crossing, "large", digits=2),
            "accuracy": Readout(examples.right_of_nine(outputs), "large"),
            "mean loss": Readout(loss(y, outputs), "small", SQUARED.ink),
        }

    return Live(
        update,
        moving=[*sides, *names, errors, line, boundary, wrong, big],
        title="One obvious dog drags the decision boundary",
        description="Four cats at height 0 and five dogs at height 1, by body mass, with the best "
        "line and its errors. The background changes at the boundary. A ring marks each mistake.",
        presets={"14 kg": {"mass": 14}, "20 kg": {"mass": 20}},
        handles=[Handle(big, x="mass")],
        borrowed=[loss],
        still={"mass": 20},
        mass=examples.big_dog_slider(),
    )


def o_rings(loss: Loss = mse) -> Live:
    """The least-squares line for O-ring damage, read off at any temperature."""
    loss = Borrowed(loss)
    bias, weight = least_squares(TEMPERATURES, DAMAGED)
    ax = examples.o_rings_panel("")
    ends = np.array(ax.get_xlim())
    look.curve(ax, MODEL, ends, bias + weight * ends, lw=2.5)
    reading, morning = look.guide(ax), look.dots(ax, INK, marker="D")

    def update(temperature: int) -> Readouts:
        output = bias + weight * temperature
        morning.set_data([temperature], [output])
        reading.set_data([temperature, temperature], [output, 1])
        return {
            "line's output": Readout(to_places(output, 2), "large"),
            "a possible chance?": Readout("yes" if 0 <= output <= 1 else "no", "large"),
            "loss if damaged": Readout(loss_of(loss, 1, output), "small", SQUARED.ink),
        }

    return Live(
        update,
        moving=[reading, morning],
        title="On a cold enough day, the line's output is no probability",
        description="Shuttle flights by launch temperature, at height 1 with O-ring damage and 0 "
        "without. The fitted line leaves the band from 0 to 1 at both ends.",
        presets={f"{degrees} °F": {"temperature": degrees} for degrees in (31, 81)},
        handles=[Handle(morning, x="temperature")],
        borrowed=[loss],
        still={"temperature": 31},
        temperature=examples.launch_slider(),
    )


def _best_line(loss: Loss, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Bias and weight with the least loss: by formula for squared error, else by search."""

    def objective(line: np.ndarray) -> float:
        return loss(y, line[0] + line[1] * x)

    start = least_squares(x, y)
    if not np.isfinite(objective(start)):
        return np.full(2, np.nan)
    if all(
        np.isclose(objective(line), mse(y, line[0] + line[1] * x)) for line in (start, 3 * start)
    ):
        return start
    from scipy.optimize import minimize

    return minimize(objective, start, method="Nelder-Mead", tol=1e-6).x
