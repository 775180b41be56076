"""The look that all figures share. Colours are Okabe and Ito's, and never the only cue."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Annotation, Text
from numpy.typing import ArrayLike

from helpers.plot.faces import CAT_FACE, DOG_FACE, MOUSE_FACE, Face, Faces

INK, SOFT, RULE = "#1c2430", "#55606e", "#b4bcc8"
WIDTH, HEIGHT = 440, 320  # At 72 dots an inch, a point is a pixel.
TYPE_SIZE = 15
PALE_DOG, ALARM = "#99c7e0", "#c4161c"


@dataclass(frozen=True)
class Kind:
    """A class. `ink` is its colour made dark enough for text; `dot` is its marker in a crowd."""

    name: str
    label: int
    colour: str
    ink: str
    face: Face
    dot: str


@dataclass(frozen=True)
class Pen:
    """How a loss, or a model, is drawn."""

    colour: str
    ink: str
    dashes: Any


CAT = Kind("cat", 0, "#E69F00", "#8f6200", CAT_FACE, "^")
DOG = Kind("dog", 1, "#0072B2", "#0068a3", DOG_FACE, "o")
MOUSE = Kind("mouse", 2, "#CC79A7", "#a1467a", MOUSE_FACE, "s")
KINDS = (CAT, DOG, MOUSE)

SQUARED = Pen("#D55E00", "#b84f00", "-")
LOG = Pen("#009E73", "#00795a", (0, (4, 1.2)))
ABSOLUTE = Pen(SOFT, SOFT, (0, (1, 1.2)))
MODEL = Pen(INK, INK, "-")
COLOURS = [each.colour for each in (DOG, SQUARED, LOG, MOUSE, CAT)]


def panel(title: str = "", xlabel: str = "", ylabel: str = "", **settings: Any) -> Axes:
    """Axes on a figure of their own, so that panels can wrap. `settings` go to `Axes.set`."""
    figure = Figure(figsize=(WIDTH / 72, HEIGHT / 72), dpi=72, facecolor="white")
    figure.set_layout_engine("none")
    # Fixed margins: a layout engine would cost more than all the rest of the drawing.
    left, bottom, right, top = 66, 50, 14, 30 if title else 12
    box = (left, bottom, WIDTH - left - right, HEIGHT - bottom - top)
    ax = figure.add_axes(tuple(np.divide(box, [WIDTH, HEIGHT] * 2)), facecolor="none")
    # So that a bare `ax.plot` is as bold as the lessons' own lines.
    ax.set_prop_cycle(color=COLOURS, linewidth=[3] * len(COLOURS), markersize=[12] * len(COLOURS))
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(SOFT)
    ax.tick_params(colors=SOFT, labelsize=TYPE_SIZE - 1)
    ax.locator_params(nbins=5, steps=[1, 2, 5, 10])
    words: dict[str, Any] = {"size": TYPE_SIZE, "color": INK, "parse_math": False}
    ax.set_title(title, y=1, pad=10, weight="bold", **words)
    ax.set_xlabel(xlabel, **words)
    ax.set_ylabel(ylabel, **words)
    ax.xaxis.set_label_coords(0.5, -29 / box[3])
    ax.yaxis.set_label_coords(-47 / box[2], 0.5)
    ax.set(**settings)
    return ax


def curve(ax: Axes, pen: Pen, x: ArrayLike = (), y: ArrayLike = (), **style: Any) -> Line2D:
    return ax.plot(x, y, **{"color": pen.colour, "ls": pen.dashes, "lw": 3, **style})[0]


def guide(ax: Axes, x: ArrayLike = (), y: ArrayLike = (), **style: Any) -> Line2D:
    """A thin dashed line that leads the eye."""
    return ax.plot(x, y, **{"color": SOFT, "ls": (0, (3, 3)), "lw": 1.2, **style})[0]


def bars(ax: Axes, colour: str, width: float, *points: ArrayLike, **style: Any) -> Line2D:
    """Bars as one thick line with gaps, which is much cheaper to draw than a rectangle each."""
    return curve(ax, Pen(colour, colour, "-"), *points, lw=width, solid_capstyle="butt", **style)


def dots(ax: Axes, colour: str, x: ArrayLike = (), y: ArrayLike = (), **style: Any) -> Line2D:
    look = {"color": colour, "marker": "o", "ms": 13, "mec": "white", "mew": 1, "zorder": 4}
    return ax.plot(x, y, **{"ls": "none", **look, **style})[0]


def animals(ax: Axes, kind: Kind, x: ArrayLike = (), y: ArrayLike = (), **style: Any) -> Line2D:
    """Faces, for a few animals. For a crowd, use `dots` with the kind's `dot`."""
    look: dict[str, Any] = {"color": kind.colour, "ms": 30, "zorder": 4, **style}
    return ax.add_line(Faces(kind.face, x, y, **look))


def rings(ax: Axes, size: float) -> Line2D:
    """The mark of a mistake, to go behind each animal that is called wrongly."""
    return dots(ax, "white", ms=size, mec=ALARM, mew=size / 13, zorder=3.5, clip_on=False)


def label(ax: Axes, x: float, y: float, text: str, colour: str = INK, **style: Any) -> Text:
    look = {"color": colour, "size": TYPE_SIZE, "ha": "center", "va": "center", "zorder": 5}
    return ax.text(x, y, text, **{"parse_math": False, **look, **style})


def tag(
    ax: Axes, x: float, y: float, text: str, colour: str, offset: tuple[float, float], **style: Any
) -> Annotation:
    """A label `offset` pixels from a point, its `xy`. It hides while the point is off the axes."""
    side = {1: "left", 0: "center", -1: "right"}[np.sign(offset[0])]
    look = {"color": colour, "size": TYPE_SIZE, "ha": side, "va": "center", "zorder": 5, **style}
    return ax.annotate(text, (x, y), offset, textcoords="offset points", parse_math=False, **look)


def key(ax: Axes, pens: Mapping[str, Pen], places: Sequence[tuple[float, float]]) -> None:
    """Name two curves. A learner's curve can go anywhere, so its name cannot sit beside it."""
    for (left, up), (name, pen) in zip(places, pens.items(), strict=True):
        curve(ax, pen, [left, left + 0.08], [up, up], transform=ax.transAxes, clip_on=False)
        label(ax, left + 0.1, up, name, pen.ink, ha="left", transform=ax.transAxes)


def shade(ax: Axes, kind: Kind, low: float, high: float, across: str = "x") -> None:
    """Tint the stretch of an axis where the model says `kind`."""
    span = ax.axvspan if across == "x" else ax.axhspan
    span(low, high, color=kind.colour, alpha=0.11, lw=0, zorder=0)


def decisions(ax: Axes, boundary: float, words: Sequence[str] = ("says cat", "says dog")) -> None:
    """Tint the axes on either side of an upright decision boundary, and name the two sides."""
    left, right = ax.get_xlim()
    for kind, edge, text in zip((CAT, DOG), (left, right), words, strict=True):
        shade(ax, kind, edge, boundary)
        label(ax, (edge + boundary) / 2, 0.95, text, kind.ink, transform=ax.get_xaxis_transform())


def stems(x: np.ndarray, start: np.ndarray, end: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Upright segments as one line with gaps, which is cheaper to draw than many lines."""
    return np.repeat(x, 3), np.column_stack([start, end, np.full(len(x), np.nan)]).ravel()


def usable(values: ArrayLike) -> np.ndarray:
    """Which values are numbers small enough to compute with and to draw."""
    return np.abs(values) < 1e100


def room_for(*values: ArrayLike, above: float = 0.12) -> tuple[float, float]:
    """Limits that hold zero and every finite value, whatever a learner's function gave."""
    numbers = np.concatenate([np.ravel(each) for each in (0, *values)])
    numbers = numbers[usable(numbers)]
    low, high = numbers.min(), numbers.max()
    span = high - low or 1.0
    return float(low - 0.08 * span), float(low + (1 + above) * span)
