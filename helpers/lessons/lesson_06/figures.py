"""Lesson 06: with more than two classes, the outputs have to share one whole."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from helpers import maths
from helpers.lessons.lesson_06.language_model import guessing_game
from helpers.live import Borrowed, Handle, Live, Readout, Readouts
from helpers.live.sliders import FloatSlider
from helpers.maths import Loss, cross_entropy
from helpers.plot import look
from helpers.plot.look import DOG, INK, KINDS, LOG, SOFT
from helpers.plot.numbers import to_places

Share = Callable[[np.ndarray], Any]

NO_ANSWER = "no answer"
ONE_HOT = np.eye(3)[DOG.label]


def three_classifiers(normalise: Share = maths.normalise, loss: Loss = cross_entropy) -> Live:
    """Three yes/no outputs for a dog's photo, and the same divided by their sum."""
    divide, loss = Borrowed(normalise), Borrowed(loss)
    ax = look.panel(ylabel="output", ylim=(-0.09, 1.1))
    bars = _Bars(ax, ["three separate answers", "divided by their total"])

    def update(cat: float, dog: float, mouse: float) -> Readouts:
        answers = np.array([cat, dog, mouse])
        shares = divide.array((3,), answers) if answers.any() else np.full(3, np.nan)
        bars.show([answers, shares])
        share = shares[DOG.label] if answers.any() else NO_ANSWER
        return {
            "total of the answers": Readout(answers.sum(), "large", digits=1),
            "the dog's share": Readout(share, "large", DOG.ink, digits=2),
            "loss if it is a dog": Readout(_dogs_loss(loss, shares), colour=LOG.ink, digits=2),
        }

    starts = {"cat": 0.2, "dog": 0.9, "mouse": 0.6}
    sliders: dict[str, Any] = {
        name: FloatSlider(start, min=0, max=1, step=0.1) for name, start in starts.items()
    }
    return Live(
        update,
        moving=bars.artists,
        title="Three answers are made to share one whole",
        description="Three bars show the separate answers for cat, dog and mouse. Three more show "
        "them divided by their total, so that together they make 1.",
        presets={"more mouse": {"mouse": 1}, "less mouse": {"mouse": 0.1}},
        handles=[Handle(top, y=kind.name) for top, kind in zip(bars.tops, KINDS, strict=True)],
        borrowed=[divide, loss],
        **sliders,
    )


def three_sliders(
    normalise: Share = maths.normalise, softmax: Share | None = None, loss: Loss = cross_entropy
) -> Live:
    """The softmax of three scores, against a dog's one-hot label.

    Without a `softmax`, it is `normalise` applied to the scores' exponentials.
    """
    squash, loss = Borrowed(softmax or (lambda z: normalise(np.exp(z)))), Borrowed(loss)
    ax = look.panel(ylabel="probability", ylim=(-0.2, 1.2), yticks=[0, 0.5, 1])
    bars = _Bars(ax, [""])
    (x,) = bars.x
    ax.set_xticks(x, [kind.name for kind in KINDS])
    for place, label in zip(x, ONE_HOT, strict=True):
        ax.plot([place - 0.4, place + 0.45], [label] * 2, color=INK, lw=3)
        look.label(ax, place, label + (0.12 if label else -0.13), f"label {label:.0f}", size=14)
    beside = x + 0.36
    shafts = look.bars(ax, LOG.colour, 3)
    heads = [look.dots(ax, LOG.colour, marker="^" if label else "v", mew=0) for label in ONE_HOT]

    def update(cat: float, dog: float, mouse: float) -> Readouts:
        p = squash.array((3,), np.array([cat, dog, mouse]))
        bars.show([p])
        tips = np.where(abs(p - ONE_HOT) > 0.06, abs(ONE_HOT - 0.035), np.nan)
        shafts.set_data(*look.stems(beside, np.clip(p, -9, 9), np.where(tips > 0, tips, ONE_HOT)))
        for head, place, tip in zip(heads, beside, tips, strict=True):
            head.set_data([place], [tip])
        return {
            "loss": Readout(_dogs_loss(loss, p), "large", LOG.ink, digits=2),
            **{
                f"{kind.name}'s p − y": Readout(to_places(gap, 2), colour=kind.ink)
                for kind, gap in zip(KINDS, p - ONE_HOT, strict=True)
            },
        }

    sliders: dict[str, Any] = {
        name: FloatSlider(start, min=-5, max=5, step=1, description=f"{name}'s score")
        for name, start in {"cat": 1, "dog": 0, "mouse": -1}.items()
    }
    return Live(
        update,
        moving=[*bars.artists, shafts, *heads],
        title="Every class is corrected by its distance from its label",
        description="Softmax's probabilities for cat, dog and mouse, as bars. The animal is a dog, "
        "so an arrow leads from the dog's bar up to 1, and from each of the others down to 0.",
        presets={
            "sure of a cat": {"cat": 5, "dog": 0, "mouse": -1},
            "sure of a dog": {"cat": 0, "dog": 5, "mouse": -1},
        },
        borrowed=[squash, loss],
        **sliders,
    )


def next_word() -> Live:
    """GPT-2's saved guesses at each word of a sentence, and its surprise at the true one."""
    return guessing_game()


class _Bars:
    """A bar for each class in each named group, topped by the class's face."""

    def __init__(self, ax: Axes, groups: Sequence[str]) -> None:
        self.x = 4 * np.arange(len(groups))[:, None] + np.arange(3)
        ax.set_xlim(-0.7, self.x.max() + 0.7)
        ax.set_xticks(self.x[:, 1], groups, color=INK)
        ax.tick_params(axis="x", length=0, pad=8)
        ax.axhline(0, color=SOFT, lw=0.8)
        self.bars = [look.bars(ax, kind.colour, 38, alpha=0.35) for kind in KINDS]
        self.tops = [look.animals(ax, kind, ms=28) for kind in KINDS]
        self.artists: list[Line2D] = [*self.bars, *self.tops]

    def show(self, groups: ArrayLike) -> None:
        for bar, top, x, y in zip(
            self.bars, self.tops, self.x.T, np.transpose(groups), strict=True
        ):
            bar.set_data(*look.stems(x, np.zeros(len(x)), np.clip(y, -9, 9)))
            top.set_data(x, y)


def _dogs_loss(loss: Loss, p: np.ndarray) -> float | str:
    """The loss, which only probabilities have. `cross_entropy` refuses anything else."""
    y, P = np.array([DOG.label]), p[None]
    with suppress(ValueError):
        cross_entropy(y, P)
        return loss(y, P)
    return NO_ANSWER
