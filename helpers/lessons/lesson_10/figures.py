"""Lesson 10: what rounding, clipping and a second sigmoid do to log loss in real code."""

from functools import partial

import numpy as np
from scipy.special import expit

from helpers.live import Borrowed, Handle, Live, Readout, Readouts
from helpers.live.sliders import SelectionSlider, ToggleButtons
from helpers.maths import Loss, log_loss, log_loss_from_scores
from helpers.plot import look
from helpers.plot.evaluate import accuracy, chances, losses_of, trained
from helpers.plot.look import CAT, INK, LOG, MODEL, SOFT
from helpers.plot.numbers import slider
from helpers.plot.training_curves import TrainingCurves
from helpers.plot.two_models import COUNT, ERROR, model_a, model_b, truths

# Keras, and scikit-learn on float64, clip the prediction. PyTorch floors each log at -100, which
# is a clip at exp(-100).
RULES: dict[str, Loss] = {
    "no clip": log_loss,
    "Keras": partial(log_loss, clip=1e-7),
    "scikit-learn": partial(log_loss, clip=2.0**-52),
    "PyTorch": partial(log_loss, clip=np.exp(-100)),
}
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def one_score(loss: Loss = log_loss_from_scores, from_p: Loss = log_loss) -> Live:
    """A cat's loss from its score by `loss`, and from the rounded probability by `from_p`."""
    loss, from_p = Borrowed(loss), Borrowed(from_p)
    # The last score is far off the chart. It shows whether `loss` overflows.
    scores = np.r_[:46, 1000]
    direct = losses_of(loss, CAT.label, scores)
    rounded = {
        precision: losses_of(from_p, CAT.label, 1 / (1 + np.exp(-scores.astype(precision))))
        for precision in ("float32", "float64")
    }
    ax = look.panel("", "a cat's score, z", "log loss", xlim=(-3, 48))
    low, high = look.room_for(direct[:-1], 45, above=0.15)
    ax.set_ylim(low, high)
    look.label(ax, 0.97, 0.48, "from the score", LOG.ink, ha="right", transform=ax.transAxes)
    through = look.bars(ax, SOFT, 8, alpha=0.45)
    look.curve(ax, LOG, scores[:-1], direct[:-1])
    note = look.label(ax, 0, 0.86 * high, "from the\nprobability:\ninfinity", SOFT, ha="right")
    dot, cat = look.dots(ax, SOFT), look.animals(ax, CAT)

    def update(z: int, precision: str) -> Readouts:
        at, other = scores.searchsorted(z), rounded[precision]
        # Infinity is drawn as a climb off the top, where the curve would otherwise just stop.
        through.set_data(scores, np.minimum(other, 100 * high))
        note.set(x=scores[np.isinf(other).argmax()] - 2.5, visible=np.isinf(other[:-1]).any())
        cat.set_data([z], [direct[at]])
        dot.set_data([z], [other[at]])
        return {
            "from the score": Readout(direct[at], "large", LOG.ink),
            "from the probability": Readout(other[at], "large", SOFT),
        }

    return Live(
        update,
        moving=[through, note, dot, cat],
        title="Once the probability rounds to 1, the loss leaps to infinity",
        description="A cat's log loss against its score. The line computed from the score is "
        "unbroken. The one computed from the probability leaps to infinity where that rounds to "
        "1: at a score of 17 in float32, and 37 in float64.",
        presets={f"score {z}": {"z": z} for z in (17, 37)},
        handles=[Handle(cat, x="z")],
        still={"z": 17},
        borrowed=[loss, from_p],
        z=slider(scores.tolist(), 10, "score", ","),
        precision=ToggleButtons(options=list(rounded)),
    )


def clipped() -> Live:
    """Models A and B under log loss, as each library's rule scores them."""
    y, b, edge = truths(COUNT), model_b(COUNT, ERROR), 0.12
    ax = look.panel("", "log loss", xlim=(0, edge), ylim=(-0.6, 1.9), xticks=[0, 0.05, 0.1])
    ax.set_yticks([1, 0], ["A", "B"], size=22, weight="bold", color=INK)
    ax.tick_params(axis="y", length=0, pad=12)
    for row, words in ((1, "one dog called a cat"), (0, "no mistakes")):
        look.label(ax, 0.002, row + 0.42, words, ha="left", bbox={"fc": "white", "lw": 0})
    bars = [look.bars(ax, colour, 48) for colour in (LOG.colour, SOFT)]
    level, tip = look.guide(ax, color=INK), look.dots(ax, LOG.colour, marker=">", ms=48, mew=0)
    endless = look.label(ax, 0.07, 1, "infinity", "white", weight="bold")
    winner = look.label(ax, 0, 0, "← the lower loss", ha="left", weight="bold")

    def update(rule: str, dog: float) -> Readouts:
        losses = [RULES[rule](y, p) for p in (model_a(COUNT, dog), b)]
        for bar, row, loss in zip(bars, (1, 0), losses, strict=True):
            bar.set_data([0, min(loss, 0.105)], [row, row])
        level.set_data([losses[1]] * 2, [-0.6, 1.3])
        tip.set(data=([0.112], [1]), visible=losses[0] > edge)
        endless.set_visible(losses[0] == np.inf)
        winner.set_position((losses[1] + 0.003, int(losses[0] < losses[1])))
        return {
            "A's log loss": Readout(losses[0], "large", LOG.ink),
            "B's log loss": Readout(losses[1], "large", SOFT),
        }

    tiny = [(f"10{str(k).translate(SUPERSCRIPTS)}", float(f"1e{k}")) for k in range(-20, 0)]
    return Live(
        update,
        moving=[*bars, level, tip, endless, winner],
        title="A library's clip can change the winner",
        description="Two bars show the log loss of models A and B. With no clip, A's runs off to "
        "infinity. Under Keras's clip it is shorter than B's.",
        presets={"certain mistake": {"dog": 0}, "one in a trillion": {"dog": 1e-12}},
        still={"rule": "Keras"},
        rule=ToggleButtons(options=list(RULES)),
        dog=SelectionSlider(options=[("0", 0), *tiny], description="A's odd dog"),
    )


def squashed_twice(loss: Loss = log_loss) -> Live:
    """Descent on separable cats and dogs, with the sigmoid applied once and applied twice."""
    loss, last = Borrowed(loss), 100
    x, y = np.array([-2, -1.5, -1, 1, 1.5, 2]), np.repeat([0, 1], 3)
    losses, accuracies = zip(*(_history(loss, x, y, times, last) for times in (2, 1)), strict=True)
    # The best that a second sigmoid can do is to be handed the labels themselves.
    floor = loss(y, expit(y))
    ax = look.panel("", "training step", "log loss", xlim=(-4, 122))
    ax.set(ylim=look.room_for(*losses, -0.06, above=0.15), xticks=range(0, last + 1, 25))
    if look.usable(floor):
        look.guide(ax, ax.get_xlim(), [floor, floor])
        look.label(ax, 65, 0.86 * floor, f"the floor for two sigmoids: {floor:.3f}", SOFT)
    pens = {"twice": MODEL, "once": LOG}
    curves = TrainingCurves(ax, pens, above="twice")

    def update(step: int) -> Readouts:
        twice, once = (part[-1] for part in curves.show(losses, step))
        return {
            "log loss, squashed once": Readout(once, "large", LOG.ink),
            "log loss, squashed twice": Readout(twice, "large"),
            "accuracy, once": Readout(accuracies[1][step], colour=LOG.ink),
            "accuracy, twice": accuracies[0][step],
        }

    return Live(
        update,
        moving=curves.moving,
        title="Squash twice, and the loss sticks at a floor",
        description="Log loss against training step on cats and dogs that are easy to tell apart. "
        "With one sigmoid it falls towards 0. With two it levels off just above 0.503.",
        presets={"the end": {"step": last}},
        play="step",
        still={"step": last},
        borrowed=[loss],
        step=slider([*range(10), *range(10, last + 1, 3)], 0),
    )


def _history(
    loss: Loss, x: np.ndarray, y: np.ndarray, sigmoids: int, steps: int
) -> tuple[np.ndarray, list[str]]:
    """The loss, and the accuracy of the model's own output, at the start and after each step."""

    def predict(here: np.ndarray) -> np.ndarray:
        return chances(here, x) if sigmoids == 1 else expit(chances(here, x))

    places = trained(loss, y, predict, start=(0, 0), rate=0.5, steps=steps)
    losses = [loss(y, predict(here)) if look.usable(here).all() else np.nan for here in places]
    return np.array(losses), [accuracy(y, chances(here, x)) for here in places]
