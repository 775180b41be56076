"""Lesson 00: a first figure to drag, which also shows that the set-up works."""

import numpy as np

from helpers.live import Borrowed, Handle, Live, Readout, Readouts
from helpers.live.sliders import FloatSlider
from helpers.maths import Loss, decide, mse
from helpers.plot import look
from helpers.plot.evaluate import loss_of, losses_of
from helpers.plot.look import DOG, SOFT, SQUARED

PREDICTIONS = np.linspace(0, 1, 51)
# What the dog says, from the lowest prediction at which it says it.
CALLS = {0: "Miaow!", 0.2: "Miaow?", 0.5: "Woof?", 0.8: "Woof.", 1: "Woof!"}
SAND = "#c9a66b"


def first_dog(loss: Loss = mse) -> Live:
    """A dog slides down the curve of its loss, towards a bone at the true label."""
    loss = Borrowed(loss)
    losses = losses_of(loss, DOG.label, PREDICTIONS)
    low, high = look.room_for(losses, above=0.42)
    rise = high - low
    ax = look.panel(xlabel="the model's prediction for a dog", ylabel="loss")
    ax.set(xlim=(-0.1, 1.18), ylim=(low - 0.06 * rise, high), xticks=[0, 0.5, 1])
    look.decisions(ax, 0.5)
    look.curve(ax, SQUARED, PREDICTIONS, losses)

    # The bone lies at the height of the dog's mouth.
    along, up = np.array([0.92, 1.08]), losses[-1] - rise * np.array([0.03, 0.06])
    ax.plot(along, [up.mean()] * 2, color=SAND, lw=7)
    look.dots(ax, SAND, np.repeat(along, 2), np.tile(up, 2), ms=10, mew=0)

    reading = look.guide(ax)
    dog = look.animals(ax, DOG, ms=33)
    bubble = {"boxstyle": "round,pad=0.35,rounding_size=0.7", "fc": "white", "ec": SOFT}
    call = look.label(ax, 0, 0, "", weight="bold", bbox=bubble, clip_on=True)

    def update(prediction: float) -> Readouts:
        height = loss_of(loss, DOG.label, prediction)
        dog.set_data([prediction], [height])
        reading.set_data([-0.1, prediction, prediction], [height, height, low - rise])
        call.set_text(CALLS[max(start for start in CALLS if start <= prediction)])
        call.set_position((prediction + 0.22 - 0.17 * prediction, height + 0.125 * rise))
        call.set_visible(low <= height <= high)
        return {
            "loss": Readout(height, "large", SQUARED.ink),
            "chance of a dog": f"{prediction:.0%}",
            "decision": "dog: right" if decide(prediction) else "cat: wrong",
        }

    return Live(
        update,
        moving=[reading, dog, call],
        title="Drag the dog to its bone",
        description="A dog sits on a curve of loss against prediction, with a bone at the true "
        "label, 1. It miaows while the model calls it a cat, and barks from 0.5 up.",
        presets={
            "surely a cat": {"prediction": 0},
            "no idea": {"prediction": 0.5},
            "surely a dog": {"prediction": 1},
        },
        handles=[Handle(dog, x="prediction")],
        borrowed=[loss],
        still={"prediction": 1},
        prediction=FloatSlider(0.2, min=0, max=1, step=0.02),
    )
