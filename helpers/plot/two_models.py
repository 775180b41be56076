"""Two models side by side, with each animal at the height of its prediction."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import blended_transform_factory

from helpers.live import Borrowed, Handle, Live, Readout, Readouts
from helpers.maths import Loss, mistakes
from helpers.plot import look
from helpers.plot.look import ALARM, CAT, DOG, HEIGHT, INK, SOFT, WIDTH, Kind, Pen
from helpers.plot.numbers import in_full, slider

COUNT = 1000
ERROR = 0.032


def truths(n: int) -> np.ndarray:
    """Half cats, then half dogs."""
    return (np.arange(n) >= n // 2).astype(float)


def model_a(n: int, dog: float) -> np.ndarray:
    """Every animal gets its label, except the last dog."""
    return np.r_[truths(n)[:-1], dog]


def model_b(n: int, error: float) -> np.ndarray:
    """Every animal is the same distance from its label."""
    return np.where(truths(n) == DOG.label, 1 - error, error)


def better(a: float, b: float, names: Sequence[str] = "AB", within: float = 1e-9) -> str:
    """The model with the lower loss. Losses `within` this share of each other are a tie."""
    if math.isnan(a) or math.isnan(b):
        return "no answer"
    return "a tie" if math.isclose(a, b, rel_tol=within) else names[b < a]


def columns(headings: dict[str, str], margin: float = 0.1, rows: int = 2) -> Axes:
    """A column for each model, centred on x = 0 and x = 1, with room beneath for `rows` scores."""
    ax = look.panel(ylabel="prediction", xlim=(-0.5, 1.5), ylim=(-margin, 1 + margin))
    bottom = 6 + 31 * rows
    ax.set_position((72 / WIDTH, bottom / HEIGHT, 344 / WIDTH, (HEIGHT - 46 - bottom) / HEIGHT))
    ax.set(xticks=[], yticks=[0, 0.5, 1], yticklabels=["0", "0.5", "1"])
    ax.spines["bottom"].set_visible(False)
    for kind, edge in ((CAT, -margin), (DOG, 1 + margin)):
        look.shade(ax, kind, edge, 0.5, "y")
        side = {"transform": ax.get_yaxis_transform(), "rotation": -90, "size": 14}
        look.label(ax, 1.035, (edge + 0.5) / 2, f"says {kind.name}", kind.ink, **side)
    ax.axvspan(0.48, 0.52, color="white", lw=0, zorder=1)
    for x, (name, about) in enumerate(headings.items()):
        _in_column(ax, x, HEIGHT - 13, name, INK, size=18, weight="bold")
        _in_column(ax, x, HEIGHT - 34, about, SOFT)
    return ax


def score_row(ax: Axes, row: int, name: str, colour: str, size: int) -> list[Text]:
    """A named row under the columns, counted from the bottom. Gives each model's cell."""
    height = 19 + 31 * row
    _in_column(ax, -0.9, height, name, colour, ha="left")
    return [_in_column(ax, x, height, "", colour, size=size, weight="bold") for x in (0, 1)]


def one_odd_dog(loss: Loss, pen: Pen, name: str, digits: int, title: str) -> Live:
    """Models A and B on 1,000 animals, as A's prediction for one dog moves."""
    loss, y = Borrowed(loss), truths(COUNT)
    ax = columns({"Model A": "perfect on all but one", "Model B": "a little off on all"}, 0.15)
    _crowd(ax, DOG, 0, 1, 499)
    _crowd(ax, CAT, 0, 0, 500)
    _crowd(ax, DOG, 1, 1 - ERROR, 500)
    _crowd(ax, CAT, 1, ERROR, 500)
    b = model_b(COUNT, ERROR)
    loss_b = loss(y, b)
    count_a, count_b = score_row(ax, 1, "mistakes", INK, 19)
    score_a, score_b = score_row(ax, 0, name, pen.ink, 27)
    count_b.set_text(str(mistakes(y, b)))
    score_b.set_text(in_full(loss_b, digits))
    fall = look.guide(ax, color=DOG.colour, lw=1.5)
    ring, face = look.rings(ax, 48), look.animals(ax, DOG, ms=33, clip_on=False)
    ring.set_zorder(4)  # It hides the crowd behind the dog.

    def update(dog: float) -> Readouts:
        a = model_a(COUNT, dog)
        loss_a, wrong = loss(y, a), mistakes(y, a)
        fall.set_data([0.32, 0.32], [1, dog])
        face.set_data([0.32], [dog])
        ring.set(data=([0.32], [dog]), mec=ALARM if wrong else "none")
        count_a.set(text=str(wrong), color=ALARM if wrong else INK)
        score_a.set_text(in_full(loss_a, digits))
        verdict = better(loss_a, loss_b, ["A is better", "B is better"], within=0.03)
        return {
            f"{name} says": Readout(verdict.replace("a tie", "nearly a tie"), "large", pen.ink),
            f"A's {name}": in_full(loss_a, 3),
            f"B's {name}": in_full(loss_b, 3),
        }

    return Live(
        update,
        moving=[fall, ring, face, count_a, score_a],
        title=title,
        description="Two models sort 500 cats and 500 dogs. Model A is perfect but for one dog, "
        "ringed among the cats. Model B is a little off on every animal, and makes no mistake.",
        presets={
            "certain mistake": {"dog": 0},
            "one in a thousand": {"dog": 0.001},
            "near miss": {"dog": 0.4},
        },
        handles=[Handle(face, y="dog")],
        borrowed=[loss],
        dog=slider([0, 0.001, *(i / 50 for i in range(1, 51))], 0, "A's odd dog"),
    )


def _crowd(ax: Axes, kind: Kind, column: int, prediction: float, count: int) -> None:
    """A packed row of faces, for all the animals that share a prediction."""
    look.animals(ax, kind, column + np.linspace(-0.42, 0.42, 13), np.full(13, prediction), ms=13)
    words = f"{count} {kind.name}s at {prediction:g}"
    look.tag(ax, column - 0.46, prediction, words, kind.ink, (1, 20 - 40 * kind.label), size=14)


def _in_column(ax: Axes, x: float, pixels: float, text: str, colour: str, **style: Any) -> Text:
    place = blended_transform_factory(ax.transData, ax.figure.transFigure)
    return look.label(ax, x, pixels / HEIGHT, text, colour, transform=place, **style)
