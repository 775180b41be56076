"""Lesson 08: where squared error does as well as log loss, or better."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from scipy.optimize import minimize

from helpers import maths
from helpers.live import Borrowed, Handle, Live, Readout, Readouts
from helpers.live.sliders import FloatSlider, IntSlider
from helpers.maths import Loss, sigmoid
from helpers.plot import look
from helpers.plot.evaluate import chances, loss_at
from helpers.plot.look import ABSOLUTE, CAT, DOG, INK, LOG, MODEL, RULE, SOFT, SQUARED
from helpers.plot.numbers import slider, to_places
from helpers.plot.students import HOURS, PASSED, students_panel
from helpers.plot.two_losses import both, loss_pair, refuse_swapped

# Each loss's name, its pen, and the forecast in percent at which the name has room.
KNOWN = {
    "mse": ("MSE", SQUARED, 40),
    "log_loss": ("log loss", LOG, 34),
    "absolute_error": ("absolute error", ABSOLUTE, 0),
}
FORECASTS = np.arange(101) / 100


def honest_forecaster(**losses: Loss) -> Live:
    """The mean loss of giving ten days the same forecast of rain, under each named loss."""
    losses = losses or {name: getattr(maths, name) for name in KNOWN}
    refuse_swapped(losses.get("mse", maths.mse), losses.get("log_loss", maths.log_loss))
    looks = [KNOWN.get(name, (name.replace("_", " "), MODEL, 34)) for name in losses]
    borrowed = [Borrowed(loss) for loss in losses.values()]
    weather = {rainy: (np.arange(10) < rainy).astype(int) for rainy in range(1, 10)}
    curves = {
        rainy: np.array([[loss(y, np.full(10, p)) for p in FORECASTS] for loss in borrowed])
        for rainy, y in weather.items()
    }
    # A loss may have no ceiling, so its two ends are left to run off the top.
    low, high = look.room_for(*(each[:, 25:-25] for each in curves.values()), above=0)
    # A blank title leaves room for the word over the line of truth.
    ax = look.panel(" ", "forecast: the chance of rain", "mean loss", ylim=(low, high))
    ax.set(xlim=(-0.05, 1.05), xticks=FORECASTS[::50])
    ax.xaxis.set_major_formatter("{x:.0%}")
    truth = look.guide(ax)
    word = look.label(ax, 0, 1.05, "", SOFT, transform=ax.get_xaxis_transform())
    lines = [look.curve(ax, pen) for _, pen, _ in looks]
    names = [look.label(ax, 0, 0, name, pen.ink, va="bottom") for name, pen, _ in looks]
    stars = [_star(ax, pen.ink) for _, pen, _ in looks]
    balls = [look.dots(ax, pen.ink, ms=11) for _, pen, _ in looks]

    def update(forecast: float, rainy: int) -> Readouts:
        truth.set_data([rainy / 10] * 2, [low, high])
        word.set(x=rainy / 10, text=f"truth: {rainy / 10:.0%}")
        readouts = {}
        for i, (heights, (name, pen, at)) in enumerate(zip(curves[rainy], looks, strict=True)):
            # The names sit on the side away from the truth, where the curves are furthest apart.
            at, side = (at, "left") if rainy >= 5 else (100 - at, "right")
            value, level = heights[round(100 * forecast)], heights[at] + 0.015 * (high - low)
            lines[i].set_data(FORECASTS, heights)
            names[i].set(position=(at / 100, level), ha=side, visible=low < level < high)
            stars[i].set_data(*_lowest_point(FORECASTS, heights))
            balls[i].set_data([forecast], [value])
            readouts[name] = Readout(value, "large" if i < 2 else "small", pen.ink)
        return {**readouts, "stars": Readout("A star marks a loss's best forecast.", "sentence")}

    return Live(
        update,
        moving=[truth, word, *lines, *names, *stars, *balls],
        title="An honest loss is lowest at the truth",
        description="Mean loss against the forecast of rain, with a star at each curve's lowest "
        "point. For log loss and MSE it lies on the true share of rainy days. For absolute error "
        "it lies at certainty.",
        presets={f"say {p:.0%}": {"forecast": p} for p in (0.7, 0.9)},
        handles=[Handle(balls[0], x="forecast")],
        still={"forecast": 0.7},
        borrowed=borrowed,
        forecast=slider(FORECASTS[::2], 0.9, form=".0%"),
        rainy=IntSlider(7, min=1, max=9, description="rainy days in 10"),
    )


def wrong_label(mse: Loss = maths.mse, log_loss: Loss = maths.log_loss) -> Live:
    """The best sigmoid under each loss, with one more student recorded as failing."""
    pair, borrowed = loss_pair(mse, log_loss)
    y, span = np.r_[PASSED, 0], np.linspace(0, 12.6, 64)
    clean = [_fit(each.loss, HOURS, PASSED, np.zeros(2)) for each in pair]
    fits = {
        hours: [
            _fit(each.loss, np.r_[HOURS, hours], y, before)
            for each, before in zip(pair, clean, strict=True)
        ]
        for hours in np.arange(6, 25) / 2
    }
    lines, extras, tags = [], [], []
    for each, before in zip(pair, clean, strict=True):
        ax = students_panel(f"Trained on {each.name}", span[-1])
        look.curve(ax, MODEL, span, chances(before, span), color=RULE, lw=8)
        look.label(ax, 12.5, 0.3, "grey: before the wrong label", SOFT, ha="right")
        lines.append(look.curve(ax, each.pen))
        extras.append(look.dots(ax, INK, marker=CAT.dot, ms=16))
        tags.append(look.label(ax, 0, -0.15, "wrong label"))

    def update(hours: float) -> Readouts:
        for line, extra, tag, fit in zip(lines, extras, tags, fits[hours], strict=True):
            line.set_data(span, chances(fit, span))
            extra.set_data([hours], [0])
            tag.set_x(np.clip(hours, 4.2, 10.8))
        return {
            **both(pair, "{}: steepness", map(_weight, fits[hours]), "large"),
            **both(pair, "{}: steepness before", map(_weight, clean)),
        }

    return Live(
        update,
        moving=[*lines, *extras, *tags],
        title="One far-out wrong label bends the log-loss fit",
        description="Passes and fails by hours of study, with one extra fail in black. As it "
        "moves far to the right, the log-loss curve flattens and the MSE curve returns to almost "
        "where it was. Grey curves are the fits without that fail.",
        presets={f"{hours} hours": {"hours": hours} for hours in (4, 10)},
        handles=[Handle(extra, x="hours") for extra in extras],
        borrowed=borrowed,
        hours=FloatSlider(10, min=3, max=12, step=0.5, description="hours studied"),
    )


def bell_curve() -> Live:
    """The height of a bell curve at one error, and the surprise that minus its log gives."""
    errors = np.linspace(-2.6, 2.6, 105)
    left = look.panel("How likely the error is", "error", "height of the bell", ylim=(-0.08, 1.1))
    right = look.panel("Minus the log of that", "error", "surprise", ylim=(-0.5, 7))
    for ax, pen, heights in zip((left, right), (MODEL, SQUARED), _bell(errors), strict=True):
        look.curve(ax, pen, errors, heights)
    marks = [look.dots(left, INK, ms=15), look.dots(right, SQUARED.ink, ms=15)]

    def update(error: float) -> Readouts:
        height, surprise = _bell(error)
        for mark, up in zip(marks, (height, surprise), strict=True):
            mark.set_data([error], [up])
        return {
            "surprise": Readout(to_places(surprise, 2), "large", SQUARED.ink),
            "error squared": Readout(to_places(error**2, 2), "large"),
            "height of the bell": height,
        }

    return Live(
        update,
        moving=marks,
        title="Under a bell curve, surprise is squared error",
        description="A bell curve says how likely each error is. Beside it, minus its log is a "
        "bowl, which is the square of the error.",
        presets={f"error {error}": {"error": error} for error in (0, 2)},
        handles=[Handle(mark, x="error") for mark in marks],
        still={"error": 2},
        error=FloatSlider(1, min=-2.5, max=2.5, step=0.1),
    )


def endless_weight(mse: Loss = maths.mse, log_loss: Loss = maths.log_loss) -> Live:
    """Each loss, plus a penalty, against the weight on separable data."""
    pair, borrowed = loss_pair(mse, log_loss)
    x, y = np.array([-2, -1, 1, 2]), np.array([0, 0, 1, 1])
    weights, span = np.arange(101) / 10, np.sinh(np.linspace(-1.7, 1.7, 61))
    bare = np.array([[loss_at(e.loss, np.array([0, w]), x, y) for w in weights] for e in pair])
    left = look.panel("", "feature, x (made up)", "chance of a dog")
    left.set(xlim=(-2.6, 2.6), ylim=(-0.13, 1.13))
    for kind in (CAT, DOG):
        look.animals(left, kind, x[y == kind.label], y[y == kind.label])
    model = look.curve(left, MODEL, lw=2.5)
    right = look.panel("", "weight, w", "mean loss plus penalty", xlim=(-0.5, 10.5))
    right.set_ylim(look.room_for(bare, above=0.55))
    look.key(right, {each.name: each.pen for each in pair}, [(0.12, 0.84), (0.12, 0.93)])
    lines = [look.curve(right, each.pen) for each in pair]
    stars = [_star(right, each.pen.ink) for each in pair]
    balls = [
        look.dots(right, each.pen.ink, marker=marker, ms=size)
        for each, marker, size in zip(pair, "oD", (15, 9), strict=True)
    ]

    def update(weight: float, penalty: float) -> Readouts:
        model.set_data(span, sigmoid(weight * span))
        curves, bests = bare + penalty * weights**2, []
        totals = curves[:, round(10 * weight)]
        for heights, total, line, ball, star in zip(
            curves, totals, lines, balls, stars, strict=True
        ):
            line.set_data(weights, heights)
            ball.set_data([weight], [total])
            point = _lowest_point(weights, heights)
            point = point[:, point[0] < weights[-1]]  # At the edge, the curve is still falling.
            star.set_data(*point)
            bests.append(f"{point[0, 0]:.1f}" if point.size else "none")
        return {
            **both(pair, "{} + penalty", totals, "large"),
            **both(pair, "{}: best weight", bests),
        }

    return Live(
        update,
        moving=[model, *lines, *stars, *balls],
        title="On separable animals, there is no best weight without a penalty",
        description="A sigmoid through two cats and two dogs, beside each loss against the "
        "weight. With no penalty both losses fall for ever. With one, each has a lowest point.",
        presets={"weight 10": {"weight": 10}, "penalty 0.01": {"penalty": 0.01}},
        handles=[Handle(balls[1], x="weight")],
        still={"weight": 2.4, "penalty": 0.01},
        borrowed=borrowed,
        weight=FloatSlider(1, min=0, max=10, step=0.2),
        penalty=slider((0, 0.0001, 0.0003, 0.001, 0.003, 0.01), 0),
    )


@np.errstate(all="ignore")
def _fit(loss: Loss, x: np.ndarray, y: np.ndarray, start: np.ndarray) -> np.ndarray:
    """Bias and weight at the bottom of the nearest valley, or NaN if the loss has none."""
    options: Any = {"gtol": 1e-7, "maxiter": 60}
    found = minimize(lambda here: loss_at(loss, here, x, y), start, jac="3-point", options=options)
    return found.x if found.success and look.usable(found.fun) else np.full(2, np.nan)


def _bell(error: Any) -> tuple[Any, Any]:
    """The bell curve's height, and minus its log."""
    height = np.exp(-(error**2))
    return height, -np.log(height)


def _weight(fit: np.ndarray) -> str:
    return to_places(fit[1], 2) if look.usable(fit).all() else "no fit"


def _star(ax: Axes, colour: str) -> Line2D:
    """The mark of a lowest point: hollow, and large enough to show round a dot."""
    return look.dots(ax, "white", marker="*", ms=30, mec=colour, mew=1.8, zorder=3)


def _lowest_point(places: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """A curve's lowest point as a column, or no column if it has no single one."""
    least = np.fmin.reduce(heights)
    found = np.isclose(heights, least, rtol=1e-12, atol=0) & (least < np.inf)
    return np.array([places, heights])[:, found & (found.sum() == 1)]
