"""Lesson 01: two kinds of task, and squared error at home on house prices."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from helpers import data
from helpers.live import Borrowed, Handle, Live, Readout, Readouts
from helpers.live.sliders import FloatSlider, IntSlider
from helpers.maths import Loss, absolute_error, mse
from helpers.plot import look
from helpers.plot.examples import least_squares, pets_panel
from helpers.plot.look import ABSOLUTE, CAT, DOG, INK, MODEL, RULE, SOFT, SQUARED
from helpers.plot.numbers import slider, to_places

SQUARE_FEET, DOLLARS = data.houses()
AREA, PRICE = (SQUARE_FEET - SQUARE_FEET.mean()) / SQUARE_FEET.std(), DOLLARS / 1000
BEST_BIAS, BEST_WEIGHT = least_squares(AREA, PRICE).tolist()
AREA_ENDS = np.array([-2.7, 2.7])
RATES = np.round(np.linspace(0.05, 1.1, 22), 2).tolist()
STEPS = 20


def two_tasks() -> Live:
    """A model that answers with a number, beside one that answers with a class."""
    houses = look.panel("Regression: how much?", "floor area, square feet", "price, $1,000s")
    ends, (bias, weight) = np.array([350, 2250]), least_squares(SQUARE_FEET, PRICE)
    houses.set(xlim=ends, ylim=(0, 240))
    look.dots(houses, RULE, SQUARE_FEET, PRICE, ms=7, mew=0.5, zorder=1)
    look.curve(houses, MODEL, ends, bias + weight * ends, lw=2.5)
    pets = pets_panel("Classification: which kind?", 9, (-0.3, 1.45))
    pets.set(yticks=[0, 1], yticklabels=["cat", "dog"], ylabel="")
    look.decisions(pets, 4.5)
    look.curve(pets, MODEL, [0, 4.5, 4.5, 9], [0, 0, 1, 1], lw=2.5)
    readings = [look.guide(ax, color=INK) for ax in (houses, pets)]
    points = [look.dots(ax, INK, marker="D", zorder=5) for ax in (houses, pets)]

    def update(area: int, mass: float) -> Readouts:
        price, kind = bias + weight * area, DOG if mass >= 4.5 else CAT
        for reading, point, x, y in zip(
            readings, points, (area, mass), (price, kind.label), strict=True
        ):
            reading.set_data([x, x, 0], [-1, y, y])
            point.set_data([x], [y])
        return {
            "the answer is a number": Readout(f"${price:.0f},000", "large"),
            "the answer is a class": Readout(kind.name, "large", kind.ink),
        }

    return Live(
        update,
        moving=[*readings, *points],
        title="A price changes smoothly, but a class jumps",
        description="A line through 96 houses turns any floor area into a price. Beside it, a step "
        "through four cats and four dogs turns any body mass into one of two words.",
        presets={"a big house": {"area": 2000}, "a heavy animal": {"mass": 7.5}},
        handles=[Handle(points[0], x="area"), Handle(points[1], x="mass")],
        area=IntSlider(1200, min=500, max=2100, step=50, description="area, sq ft"),
        mass=FloatSlider(2.5, min=0.5, max=8.5, step=0.25, description="mass, kg"),
    )


def fit_a_line(loss: Loss = mse) -> Live:
    """A line through the houses, with a square on each error."""
    loss = Borrowed(loss)
    ax = look.panel("", "floor area x (0 is average)", "price, $1,000s")
    ax.set(xlim=AREA_ENDS, ylim=(-25, 275))
    look.dots(ax, SOFT, AREA, PRICE, ms=6, mew=0.5)
    line = look.curve(ax, MODEL, lw=2.5, zorder=5)
    face, edge = (SQUARED.colour, 0.16), (SQUARED.colour, 0.7)
    squares = PathPatch(Path(np.empty((0, 2))), fc=face, ec=edge, lw=0.8, snap=False)
    ax.add_artist(squares)

    def update(weight: float, bias: float) -> Readouts:
        predictions = bias + weight * AREA
        squares.set_path(_squares(ax, predictions))
        line.set_data(AREA_ENDS, bias + weight * AREA_ENDS)
        return {"mean loss": Readout(loss(PRICE, predictions), "large", SQUARED.ink)}

    best = {"weight": BEST_WEIGHT, "bias": BEST_BIAS}
    return Live(
        update,
        moving=[squares, line],
        title="The best line makes the squares smallest",
        description="Prices of 96 houses against floor area, with a line through them. Each "
        "house's error is the side of a square.",
        presets={"flat line": {"weight": 0}, "best line": best},
        borrowed=[loss],
        still=best,
        weight=slider(_stops_through(BEST_WEIGHT, 0, 50), 10, "weight w", ".1f"),
        bias=slider(_stops_through(BEST_BIAS, 100, 150), 110, "bias b", ".1f"),
    )


def one_error_grows(*, loss: Loss = mse, other: Loss = absolute_error) -> Live:
    """One error beside four errors of 1: its loss, slope and share, under two losses."""
    borrowed, errors = [Borrowed(loss), Borrowed(other)], np.linspace(-4, 4, 81)
    heights = [partial(_loss_of_error, each) for each in borrowed]
    curves = [[height(error) for error in errors] for height in heights]
    limits = look.room_for(*curves, above=0.06)
    left = look.panel("The five losses", "", "loss", xlim=(-1, 11), ylim=limits)
    left.set_xticks([2, 8], ["squared", "absolute"], size=look.TYPE_SIZE, color=INK)
    right = look.panel(
        "The fifth loss, as a curve", "the fifth error", xlim=(-4.6, 4.6), ylim=limits
    )
    names, pens, parts = ("MSE", "absolute error"), (SQUARED, ABSOLUTE), []
    for pen, curve, height, first in zip(pens, curves, heights, (0, 6), strict=True):
        four = look.stems(first + np.arange(4), np.zeros(4), np.full(4, height(1)))
        look.bars(left, pen.colour, 24, *four, alpha=0.4)
        look.curve(right, pen, errors, curve)
        tangents = [look.curve(right, MODEL, lw=1.2) for _side in range(2)]
        parts.append(
            (look.dots(right, pen.colour, ms=14), look.bars(left, pen.colour, 24), *tangents)
        )
    look.tag(right, errors[13], curves[0][13], "squared", SQUARED.ink, (10, 0), weight="bold")
    look.tag(right, errors[15], curves[1][15], "absolute", ABSOLUTE.ink, (-1, -17), weight="bold")

    def update(error: float) -> Readouts:
        shares, slopes = {}, {}
        for name, pen, height, (dot, bar, *tangents), place in zip(
            names, pens, heights, parts, (4, 10), strict=True
        ):
            fifth, each, (before, after) = height(error), height(1), _slopes(height, error)
            dot.set_data([error], [fifth])
            bar.set_data([place, place], [0, fifth])
            for tangent, slope in zip(tangents, (before, after), strict=True):
                _touch(tangent, error, fifth, slope, reach=1.2)
            # Only losses of zero or more are parts of a whole.
            share = np.divide(fifth, fifth + 4 * each) if min(fifth, each) >= 0 else np.nan
            text = f"{share:.0%}" if np.isfinite(share) else "not a number"
            shares[f"share of {name}"] = Readout(text, "large", pen.ink)
            kink = abs(after - before) > 1e-3 * (1 + abs(after))
            text = "none: a kink" if kink else to_places((before + after) / 2, 1)
            slopes[f"slope, {name.replace('MSE', 'squared error')}"] = Readout(text, colour=pen.ink)
        return shares | slopes

    return Live(
        update,
        moving=[each for part in parts for each in part],
        title="Squaring lets one large error dominate",
        description="Bars show five losses, squared and absolute: four errors of 1, and a fifth "
        "that moves. Beside them, its loss is a bowl when squared and a V when absolute.",
        presets={f"error {error}": {"error": error} for error in (0, 4)},
        handles=[Handle(parts[0][0], x="error")],
        borrowed=borrowed,
        panels=[left, right],
        still={"error": 4},
        error=FloatSlider(3, min=-4, max=4, step=0.2, description="fifth error"),
    )


def walk_downhill(
    loss: Loss = mse,
    step: Callable[[float, float, float], float] = lambda w, slope, rate: w - rate * slope,
) -> Live:
    """Gradient descent on the weight. The slope is measured on `loss`, so the two always agree."""
    loss, step = Borrowed(loss), Borrowed(step)

    def height(weight: float) -> float:
        # A weight that a faulty step has lost is no fault of the loss.
        return loss(PRICE, BEST_BIAS + weight * AREA) if np.isfinite(weight) else np.nan

    def walk(rate: float) -> np.ndarray:
        """Weight, loss and slope, at the start and after each step."""
        weight, visits = 0.0, []
        for _ in range(STEPS + 1):
            slope = sum(_slopes(height, weight)) / 2
            visits.append((weight, height(weight), slope))
            weight = step(weight, slope, rate)
        return np.array(visits)

    walks = {rate: walk(rate) for rate in RATES}
    weights = np.linspace(-25, 85, 56)
    heights = [height(weight) for weight in weights]
    ax = look.panel("", "the line's weight w", "mean loss", xlim=(-25, 85))
    ax.set_ylim(look.room_for(heights, above=0))
    look.curve(ax, SQUARED, weights, heights)
    look.tag(ax, 0, height(0), "start", SOFT, (-14, -10))
    ahead = look.curve(ax, MODEL, color=RULE, lw=1.2, marker="o", ms=5)
    trail = look.curve(ax, MODEL, lw=1.5, marker="o", ms=6)
    tangent, walker = look.guide(ax, lw=1.8), look.dots(ax, INK, ms=15)

    def update(rate: float, steps: int) -> Readouts:
        weight, reached, slope = walks[rate][steps]
        ahead.set_data(*walks[rate][steps:, :2].T)
        trail.set_data(*walks[rate][: steps + 1, :2].T)
        walker.set_data([weight], [reached])
        _touch(tangent, weight, reached, slope, reach=16)
        return {
            "mean loss": Readout(reached, "large", SQUARED.ink),
            "weight": to_places(weight, 1),
            "slope": to_places(slope, 1),
        }

    return Live(
        update,
        moving=[ahead, trail, tangent, walker],
        title="Follow the slope downhill, one step at a time",
        description="A dot steps along the bowl of mean loss against weight and leaves a trail. "
        "The steps still to come are pale.",
        presets={f"rate {rate}": {"rate": rate} for rate in (0.1, 0.5, 1.05)},
        play="steps",
        borrowed=[step, loss],
        still={"steps": STEPS},
        rate=slider(RATES, 0.1, "learning rate", ".2f"),
        steps=IntSlider(0, min=0, max=STEPS),
    )


def _loss_of_error(loss: Loss, error: float) -> float:
    return loss(np.zeros(1), np.array([error], dtype=float))


def _stops_through(best: float, low: float, high: float) -> list[float]:
    """Even stops, except that the one nearest to `best` is moved on to it."""
    values = np.linspace(low, high, 21)
    values[np.argmin(np.abs(values - best))] = best
    return values.tolist()


def _squares(ax: Axes, predictions: np.ndarray) -> Path:
    """A square from each house to its prediction, in numbers that repeat and so compress well."""
    order = AREA.argsort()
    x, y = ax.transData.transform(np.c_[AREA, PRICE])[order].round().T
    heights = ax.transData.transform(np.c_[AREA, predictions])[order, 1]
    # In even pixels. The line is wide enough to hide the difference.
    up = 2 * np.round((heights - y) / 2)
    # Clear of a rising line, except near the ends, where a square would leave the axes.
    across = np.where(np.abs(AREA[order]) < 1.4, up, -np.sign(AREA[order]) * np.abs(up))
    near, far = map(ax.transData.inverted().transform, (np.c_[x, y], np.c_[x + across, y + up]))
    (x0, y0), (x1, y1) = near.T, far.T
    # All are traced the same way round, or their overlaps would cancel and leave holes.
    x0, x1 = np.where((x1 > x0) == (y1 > y0), (x0, x1), (x1, x0))
    corners = np.array([(x0, y0), (x0, y1), (x1, y1), (x1, y0)])
    return Path.make_compound_path_from_polys(corners.transpose(2, 0, 1))


def _slopes(height: Callable[[float], float], at: float) -> tuple[float, float]:
    """The slope just left of a point and just right of it. At a kink they differ."""
    nudge = 1e-5 * max(1, abs(at))
    here = height(at)
    return (here - height(at - nudge)) / nudge, (height(at + nudge) - here) / nudge


def _touch(tangent: Line2D, x: float, y: float, slope: float, reach: float) -> None:
    tangent.set_data([x - reach, x + reach], [y - slope * reach, y + slope * reach])
