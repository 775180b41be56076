"""Lesson 09: where to cut a logistic model's predictions, on any table with two classes.

A learner's names go in titles and readouts, never on a plot, whose font lacks many scripts.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, MaxNLocator

from helpers.comparison import Comparison
from helpers.figures import look
from helpers.figures.look import CAT, DOG, INK, LOG, MODEL, SOFT
from helpers.live import Borrowed, Handle, Live, Readout, Readouts
from helpers.live.sliders import FloatSlider

BARS = 40
EDGES = np.arange(BARS + 1) / BARS
# At 1 itself, a prediction of exactly 1 would be class 1 though its bar lies to the left.
THRESHOLDS = EDGES[1:-1]


def _errors(y: np.ndarray, p: np.ndarray, threshold: float) -> tuple[int, int]:
    return np.sum((p >= threshold) & (y == 0)), np.sum((p < threshold) & (y == 1))


def threshold(result: Comparison, errors: Callable[..., Any] = _errors) -> Live:
    """The held-out mistakes at any threshold. Rows are counted once, so no frame reads them."""
    y, p = _held_out(result)
    count = Borrowed(errors)
    alarms, misses = np.transpose([count.array((2,), y, p, each) for each in THRESHOLDS])
    with np.errstate(all="ignore"):
        mistakes = alarms + misses
    zeros, ones = (np.histogram(p[y == k], EDGES)[0] for k in (0, 1))
    log_loss = result.rungs["logistic"].held_out.log_loss
    names = f'Class 1 is "{result.classes[1]}" and class 0 is "{result.classes[0]}".'

    top = 1.3 * max(zeros.max(), ones.max())
    rows = _counting("logistic model's prediction", "held-out rows", (-top, top))
    rows.yaxis.set_major_formatter(lambda height, _: EngFormatter(sep="")(abs(height)))
    solid = []
    for kind, heights, side in ((CAT, -zeros, -1), (DOG, ones, 1)):
        rows.stairs(heights, EDGES, fill=True, color=kind.colour, alpha=0.3, lw=0)
        solid += rows.fill([0], [0], color=kind.colour, lw=0)
        look.label(rows, 0.5, 0.9 * side * top, f"truly class {kind.label}", kind.ink)
    rows.axhline(0, color=SOFT, lw=1)
    cut, grip = look.curve(rows, MODEL, lw=2), look.dots(rows, INK, marker="D")

    tally = _counting("threshold", "mistakes", look.room_for(alarms, misses, mistakes, above=0.28))
    look.curve(tally, MODEL, THRESHOLDS, mistakes, lw=7, alpha=0.2)
    marks = []
    for kind, counts, dashes in ((CAT, alarms, "-"), (DOG, misses, (0, (3, 1)))):
        look.curve(tally, MODEL, THRESHOLDS, counts, color=kind.colour, ls=dashes, lw=2.5)
        marks.append(look.dots(tally, kind.colour, marker=kind.dot, ms=11))
    look.label(tally, 0.03, 0.95, "▲ false alarms", CAT.ink, ha="left", transform=tally.transAxes)
    look.label(tally, 0.55, 0.95, "◆ total", INK, transform=tally.transAxes)
    look.label(tally, 0.97, 0.95, "● misses", DOG.ink, ha="right", transform=tally.transAxes)
    both = look.dots(tally, INK, marker="D")

    def update(threshold: float) -> Readouts:
        bar = round(threshold * BARS)
        solid[0].set_xy(_outline(EDGES[bar:], -zeros[bar:]))
        solid[1].set_xy(_outline(EDGES[: bar + 1], ones[:bar]))
        cut.set_data([threshold] * 2, [-0.8 * top, 0.8 * top])
        grip.set_data([threshold], [-0.6 * top])
        here = [counts[bar - 1] for counts in (alarms, misses, mistakes)]
        for mark, height in zip([*marks, both], here, strict=True):
            mark.set_data([threshold], [height])
        return {
            "mistakes": Readout(_whole(here[2]), "large"),
            "log loss": Readout(log_loss, "large", LOG.ink, digits=4),
            "false alarms": Readout(_whole(here[0]), colour=CAT.ink),
            "misses": Readout(_whole(here[1]), colour=DOG.ink),
            "classes": Readout(f"{names} Solid bars are mistakes.", "sentence"),
        }

    return Live(
        update,
        moving=[*solid, cut, grip, *marks, both],
        title=f'A threshold for "{result.label}"',
        description="Held-out rows by their prediction, with class 1 above the axis and class 0 "
        "below. Bars on the wrong side of the threshold are solid. Beside them are the counts of "
        "false alarms, of misses and of both at every threshold.",
        presets={f"threshold {each}": {"threshold": each} for each in (0.1, 0.9)},
        handles=[Handle(grip, x="threshold"), Handle(both, x="threshold")],
        borrowed=[count],
        threshold=FloatSlider(0.5, min=THRESHOLDS[0], max=THRESHOLDS[-1], step=1 / BARS),
    )


def dear_misses(result: Comparison, rule: Callable[[float], object]) -> Live:
    """The bill for the held-out mistakes, at the threshold that `rule` gives for a miss's price."""
    y, p = _held_out(result)
    choose = Borrowed(rule)
    zeros, ones = np.sort(p[y == 0]), np.sort(p[y == 1])
    thresholds = np.arange(101) / 100
    ax = _counting("threshold", "bill", (-0.08 * len(y), 1.3 * len(y)))
    look.guide(ax, [0.5, 0.5], ax.get_ylim())
    bills, chosen = look.curve(ax, MODEL, lw=2.5), look.dots(ax, LOG.colour, marker="D")

    def bill(price: float, at: Any) -> Any:
        total = len(zeros) - zeros.searchsorted(at) + price * ones.searchsorted(at)
        return np.where(np.isnan(at), np.nan, total)

    def update(price: float) -> Readouts:
        at = choose(price)
        bills.set_data(thresholds, bill(price, thresholds))
        chosen.set_data([at], [bill(price, at)])
        return {
            "bill at your threshold": Readout(bill(price, at), "large", LOG.ink),
            "bill at 0.5": Readout(bill(price, 0.5), "large"),
            "your threshold": at,
        }

    return Live(
        update,
        moving=[bills, chosen],
        title="When a miss is dearer than a false alarm",
        description="The bill for all the held-out mistakes at every threshold, with a diamond at "
        "the threshold that the rule gives.",
        presets={f"price {price}": {"price": price} for price in (1, 9)},
        borrowed=[choose],
        price=FloatSlider(4, min=1, max=20, step=0.5, description="price of a miss"),
    )


def _held_out(result: Comparison) -> tuple[np.ndarray, np.ndarray]:
    if not isinstance(result, Comparison):
        raise ValueError("This figure needs the result of compare(table, label, features).")
    if len(result.classes) != 2:
        raise ValueError(
            f'A threshold needs two classes, and "{result.label}" has {len(result.classes)}.'
        )
    return result.truths, result.predictions["logistic"]


def _counting(xlabel: str, ylabel: str, ylim: tuple[float, float]) -> Axes:
    """Counts over the range from 0 to 1, with ticks that stay short for many rows."""
    ax = look.panel(xlabel=xlabel, ylabel=ylabel, xlim=(-0.02, 1.02), ylim=ylim)
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))
    ax.yaxis.set_major_formatter(EngFormatter(sep=""))
    return ax


def _outline(edges: np.ndarray, heights: np.ndarray) -> np.ndarray:
    return np.column_stack([edges.repeat(2), np.r_[0, heights.repeat(2), 0]])


def _whole(count: float) -> float:
    """A count reads without decimals. A learner's function may give any other number."""
    return int(count) if count.is_integer() and abs(count) < 1e9 else count
