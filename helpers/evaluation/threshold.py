"""The live threshold, on the predictions that `compare` made or `judge` was given.

A learner's names go in readouts, never on a plot, whose font lacks many scripts.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, MaxNLocator

from helpers.evaluation import reliability
from helpers.evaluation.comparison import Comparison
from helpers.live import Borrowed, Handle, Live, Readout, Readouts
from helpers.live.sliders import FloatSlider
from helpers.plot import look
from helpers.plot.look import CAT, DOG, INK, LOG, MODEL, SOFT

if TYPE_CHECKING:
    from helpers.evaluation.judgement import Judgement

BARS = 40
EDGES = np.arange(BARS + 1) / BARS
# At 1 itself, a prediction of exactly 1 would be positive though its bar lies to the left.
THRESHOLDS = EDGES[1:-1]


def count_errors(y: np.ndarray, p: np.ndarray, threshold: float) -> tuple[int, int]:
    """The false positives and the false negatives."""
    return np.sum((p >= threshold) & (y == 0)), np.sum((p < threshold) & (y == 1))


def threshold(result: Comparison | Judgement, errors: Callable[..., Any] = count_errors) -> Live:
    """Both kinds of mistake at any threshold. Rows are counted once, so no frame reads them."""
    y, p = held_out(result)
    count = Borrowed(errors)
    bars = np.array([np.histogram(p[y == k], EDGES)[0] for k in (0, 1)])
    if errors is count_errors:
        # The bars give every threshold's counts at once, which matters on a million rows.
        negatives, positives = bars.cumsum(axis=1)
        counts = np.array([negatives[-1] - negatives[:-1], positives[:-1]], float)
    else:
        counts = np.transpose([count.array((2,), y, p, each) for each in THRESHOLDS])
    rows, moving, move_rows = _rows_panel(bars)
    handles = [Handle(moving[-1], x="threshold")]
    marks: list[Line2D]
    if not isinstance(result, Comparison):
        marks, unmoved = [], {}  # The report above it gives the log loss.
        panels = [reliability.diagram(y, p, "prediction", "share of positive rows"), rows]
        title = "Is the model calibrated, and where should the threshold go?"
        beside = reliability.DESCRIPTION
    else:
        tally, marks = _tally_panel(counts)
        panels, log_loss = [rows, tally], result.rungs["logistic"].held_out.log_loss
        unmoved = {"log loss": Readout(log_loss, colour=LOG.ink, digits=3)}
        title = "A threshold trades false positives for false negatives"
        beside = "Two curves count each kind of mistake at every threshold."
    names = f'"{result.classes[1]}" is positive and "{result.classes[0]}" is negative.'

    def update(threshold: float) -> Readouts:
        bar = round(threshold * BARS)
        move_rows(bar)
        here = counts[:, bar - 1]
        for mark, height in zip(marks, here, strict=False):
            mark.set_data([threshold], [height])
        return {
            "false positives": Readout(_whole(here[0]), "large", CAT.ink),
            "false negatives": Readout(_whole(here[1]), "large", DOG.ink),
            **unmoved,
            "classes": Readout(f"{names} Solid bars are mistakes.", "sentence"),
        }

    return Live(
        update,
        moving=[*moving, *marks],
        title=title,
        description="Rows by their prediction, with positives above the axis and negatives below. "
        f"Bars on the wrong side of the threshold are solid. {beside}",
        presets={f"threshold {each}": {"threshold": each} for each in (0.1, 0.9)},
        handles=handles,
        borrowed=[count],
        panels=panels,
        still={"threshold": 0.1 if marks else 0.5},
        threshold=FloatSlider(0.5, min=THRESHOLDS[0], max=THRESHOLDS[-1], step=1 / BARS),
    )


def held_out(result: Comparison | Judgement) -> tuple[np.ndarray, np.ndarray]:
    """The test set's labels, and each row's chance of being positive."""
    if not hasattr(result, "truths"):
        raise ValueError("This figure needs the result of compare or of judge.")
    if len(result.classes) != 2:
        raise ValueError(f"A threshold needs two classes, and there are {len(result.classes)}.")
    return result.truths, result.probabilities[:, 1]


def counting_panel(xlabel: str, ylabel: str, ylim: tuple[float, float]) -> Axes:
    """Counts over the range from 0 to 1, with ticks that stay short for many rows."""
    ax = look.panel(xlabel=xlabel, ylabel=ylabel, xlim=(-0.02, 1.02), ylim=ylim)
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))
    ax.yaxis.set_major_formatter(EngFormatter(sep=""))
    return ax


def _rows_panel(bars: np.ndarray) -> tuple[Axes, list[Any], Callable[[int], None]]:
    """The rows by their prediction, with positives upwards and negatives downwards."""
    negatives, positives = bars
    # The common class may run off the chart, so that a rare one can still be seen.
    top = 1.3 * min(bars.max(), 15 * max(bars.max(axis=1).min(), 1))
    ax = counting_panel("prediction", "rows", (-top, top))
    ax.yaxis.set_major_formatter(lambda height, _: EngFormatter(sep="")(abs(height)))
    solid = []
    for kind, heights in ((CAT, -negatives), (DOG, positives)):
        ax.stairs(heights, EDGES, fill=True, color=kind.colour, alpha=0.3, lw=0)
        solid += ax.fill([0], [0], color=kind.colour, lw=0)
    for x, side, name, kind, weight in (
        (0, -1, "true negatives", CAT, "normal"),
        (1, -1, "false positives", CAT, "bold"),
        (1, 1, "true positives", DOG, "normal"),
        (0, 1, "false negatives", DOG, "bold"),
    ):
        align = "right" if x else "left"
        look.label(ax, x, 0.9 * side * top, name, kind.ink, ha=align, weight=weight)
    ax.axhline(0, color=SOFT, lw=1)
    line, grip = look.curve(ax, MODEL, lw=2), look.dots(ax, INK, marker="D")

    def move(bar: int) -> None:
        solid[0].set_xy(_outline(EDGES[bar:], -negatives[bar:]))
        solid[1].set_xy(_outline(EDGES[: bar + 1], positives[:bar]))
        line.set_data([EDGES[bar]] * 2, [-0.8 * top, 0.8 * top])
        grip.set_data([EDGES[bar]], [-0.6 * top])

    return ax, [*solid, line, grip], move


def _tally_panel(counts: np.ndarray) -> tuple[Axes, list[Line2D]]:
    """Each kind of mistake at every threshold, and a mark to move along each curve."""
    ax = counting_panel("threshold", "mistakes", look.room_for(counts, above=0.28))
    marks = []
    for kind, each, dashes in zip((CAT, DOG), counts, ("-", (0, (3, 1))), strict=True):
        look.curve(ax, MODEL, THRESHOLDS, each, color=kind.colour, ls=dashes, lw=2.5)
        marks.append(look.dots(ax, kind.colour, marker=kind.dot))
    look.label(ax, 0.03, 0.95, "▲ false positives", CAT.ink, ha="left", transform=ax.transAxes)
    look.label(ax, 0.97, 0.95, "● false negatives", DOG.ink, ha="right", transform=ax.transAxes)
    return ax, marks


def _outline(edges: np.ndarray, heights: np.ndarray) -> np.ndarray:
    return np.column_stack([edges.repeat(2), np.r_[0, heights.repeat(2), 0]])


def _whole(count: float) -> float:
    """A count reads without decimals. A learner's function may give any other number."""
    return int(count) if count.is_integer() and abs(count) < 1e9 else count
