"""Lesson 09: a real table, its thresholds, and three ways to divide it among three classes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers import data, maths
from helpers.evaluation import Comparison
from helpers.evaluation import threshold as thresholds
from helpers.evaluation.threshold import count_errors, counting_panel, held_out
from helpers.live import Borrowed, Live, Readout, Readouts
from helpers.live.sliders import FloatSlider, ToggleButtons
from helpers.maths import Loss, cross_entropy
from helpers.plot import look
from helpers.plot.look import INK, KINDS, LOG, MODEL, SOFT


def own_data() -> Any:
    """The form that runs `compare` on a file of your own."""
    from helpers.evaluation import form  # The figures need none of it.

    return form.Form()


def threshold(result: Comparison, errors: Callable[..., Any] = count_errors) -> Live:
    """The logistic model's mistakes on the test set, at any threshold."""
    return thresholds.threshold(result, errors)


def dear_misses(result: Comparison, rule: Callable[[float], object]) -> Live:
    """The total cost of the test set's mistakes, at the threshold that `rule` gives for a price."""
    y, p = held_out(result)
    choose = Borrowed(rule)
    zeros, ones = np.sort(p[y == 0]), np.sort(p[y == 1])
    grid = np.arange(101) / 100
    ax = counting_panel("threshold", "total cost", (-0.08 * len(y), 1.3 * len(y)))
    look.guide(ax, [0.5, 0.5], ax.get_ylim())
    line, usual = look.curve(ax, MODEL, lw=2.5), look.dots(ax, SOFT, ms=16)
    chosen = look.dots(ax, LOG.colour, marker="D")
    tag = look.label(ax, 0, 0, "yours", LOG.ink, va="top")

    def total(price: float, at: Any) -> Any:
        cost = len(zeros) - zeros.searchsorted(at) + price * ones.searchsorted(at)
        return np.where(np.isnan(at), np.nan, cost)

    def update(price: float) -> Readouts:
        at = choose(price)
        line.set_data(grid, total(price, grid))
        usual.set_data([0.5], [total(price, 0.5)])
        chosen.set_data([at], [total(price, at)])
        below = np.clip(total(price, at) - 0.06 * len(y), 0.02 * len(y), 1.2 * len(y))
        tag.set(position=(np.clip(at, 0.06, 0.94), below), visible=0 <= at <= 1)
        return {
            "total cost at yours": Readout(total(price, at), "large", LOG.ink, digits=2),
            "total cost at 0.5": Readout(total(price, 0.5), "large", SOFT, digits=2),
            "your threshold": at,
        }

    return Live(
        update,
        moving=[line, usual, chosen, tag],
        title="The dearer a false negative, the lower the best threshold",
        description="The total cost of the test set's mistakes at every threshold, with a dot at "
        "0.5 and a diamond at the threshold that the rule gives. A false positive costs 1.",
        presets={f"price {price}": {"price": price} for price in (1, 9)},
        still={"price": 9},
        borrowed=[choose],
        price=FloatSlider(4, min=1, max=20, step=0.5, description="price"),
    )


def penguin_regions(loss: Loss = cross_entropy) -> Live:
    """The region that each of three methods gives to each species of penguin."""
    loss = Borrowed(loss)
    X, y = data.penguins()
    models = {
        "softmax": maths.fit_softmax(X, y),
        "one-vs-rest": maths.fit_one_vs_rest(X, y),
        "least squares": maths.fit_line(X, np.eye(3)[y]),
    }
    ax = look.panel("Which species wins where", "flipper length, mm", "body mass, g")
    ax.set(xlim=(168, 236), ylim=(2300, 6700))
    flippers = np.arange(168, 237, 2)
    crossing = np.column_stack([flippers, np.full(len(flippers), 3500)])
    look.guide(ax, *crossing.T, color=INK, lw=2)
    along = look.panel("The outputs along the dashed line", "flipper length, mm", "output")
    along.set(xlim=(168, 236), ylim=(-0.5, 1.5), yticks=[0, 0.5, 1])
    corners = np.array([(168, 2300), (236, 2300), (236, 6700), (168, 6700)])
    places = [(180, 5400), (208, 2550), (210, 6450)]
    regions, curves = [], []
    for kind, name, at in zip(KINDS, data.SPECIES, places, strict=True):
        look.dots(ax, kind.colour, *X[y == kind.label].T, marker=kind.dot, ms=6, mew=0.4, zorder=1)
        look.label(ax, *at, name, kind.ink, weight="bold")
        # Above the penguins, which can then be painted once with the background.
        tint = (kind.colour, 0.35 if name == "Chinstrap" else 0.16)
        regions += ax.fill(*corners.T, fc=tint, ec=SOFT, lw=0.8, zorder=2)
        curves.append(
            look.curve(along, MODEL, color=kind.colour, lw=5 if name == "Chinstrap" else 2)
        )
        look.label(along, 183 + 22 * kind.label, 1.25, name, kind.ink, weight="bold")
    outlines = {name: _regions(model, corners) for name, model in models.items()}
    results = {name: _results(loss, y, model.predict(X)) for name, model in models.items()}

    def update(method: str) -> Readouts:
        for region, outline in zip(regions, outlines[method], strict=True):
            region.set_xy(outline)
        for curve, outputs in zip(curves, models[method].predict(crossing).T, strict=True):
            curve.set_data(flippers, outputs)
        return results[method]

    return Live(
        update,
        moving=[*regions, *curves],
        title="The middle species needs a hill, not a straight line",
        description="342 penguins by flipper length and body mass, under the region that a method "
        "gives each species. The Chinstraps lie between the other two, and their region takes "
        "in fewer birds from softmax to one-vs-rest to least squares. Beside that, their output "
        "against flipper length is a hill under softmax, and a straight line under least squares.",
        still={"method": "least squares"},
        borrowed=[loss],
        method=ToggleButtons(options=list(models)),
    )


def _results(loss: Loss, y: np.ndarray, P: np.ndarray) -> Readouts:
    called, chinstrap = P.argmax(axis=1), KINDS[data.SPECIES.index("Chinstrap")]
    return {
        "called Chinstrap": Readout(np.sum(called == chinstrap.label), "large", chinstrap.ink),
        "really Chinstrap": Readout(np.sum(y == chinstrap.label), "large"),
        "accuracy": f"{np.mean(called == y):.0%}",
        # A negative output is not a probability, and has no log.
        "log loss": loss(y, P) if (P >= 0).all() else "none",
    }


def _regions(model: maths.Model, corners: np.ndarray) -> list[np.ndarray]:
    """For each class, the part of a polygon in which its score beats both of the others."""
    outlines = []
    for own in range(3):
        outline = corners
        for other in {0, 1, 2} - {own}:
            scores = model.scores(outline)
            outline = _ahead(outline, scores[:, own] - scores[:, other])
        outlines.append(outline)
    return outlines


def _ahead(corners: np.ndarray, leads: np.ndarray) -> np.ndarray:
    """Clip a polygon along the straight line where a lead, known at each corner, reaches 0."""
    kept = []
    for i, (corner, lead) in enumerate(zip(corners, leads, strict=True)):
        if (lead >= 0) != (leads[i - 1] >= 0):
            kept.append(corner + (corners[i - 1] - corner) * lead / (lead - leads[i - 1]))
        if lead >= 0:
            kept.append(corner)
    return np.array(kept)
