"""Lesson 05: make the data likely, and the correction becomes p - y."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from helpers import maths
from helpers.live import Handle, Live, Readout, Readouts
from helpers.live.sliders import FloatSlider, IntSlider
from helpers.maths import Loss, sigmoid
from helpers.plot import look
from helpers.plot.evaluate import accuracy, chances, loss_of, losses_of, trained
from helpers.plot.look import DOG, HEIGHT, LOG, MODEL, SOFT, SQUARED, WIDTH
from helpers.plot.numbers import in_full, slider, to_places
from helpers.plot.students import CONFIDENTLY_WRONG, HOURS, PASSED, standardised, students_panel
from helpers.plot.two_losses import Slope, both, loss_pair, loss_pair_with_slopes
from helpers.plot.two_models import better, columns, one_odd_dog, score_row

TWENTIETHS = [i / 20 for i in range(1, 20)]


def two_dogs() -> Live:
    """The likelihood of two dogs, as the area of a rectangle."""
    ax = look.panel("", "prediction for the first dog", "prediction for the second")
    ax.set_position((100 / WIDTH, 60 / HEIGHT, 240 / WIDTH, 240 / HEIGHT))
    ax.set(xlim=(0, 1), ylim=(0, 1), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    ax.tick_params(pad=12)
    ax.xaxis.set_label_coords(0.5, -0.16)
    ax.yaxis.set_label_coords(-0.24, 0.5)
    look.guide(ax, [0, 1, 1], [1, 1, 0], clip_on=False)
    look.tag(ax, 1, 0.9, "perfect:\nthe whole\nsquare", SOFT, (12, 0))
    (area,) = ax.fill([], [], fc="#a6ddce", ec=LOG.colour, lw=2.5, clip_on=False, zorder=3)
    dogs = look.animals(ax, DOG, ms=26, clip_on=False)
    corner = look.dots(ax, LOG.ink, clip_on=False)
    name = look.label(ax, 0, 0, "", LOG.ink, weight="bold", size=17)

    def update(first: float, second: float) -> Readouts:
        likelihood = f"{100 * first * second:.4g}%"
        area.set_xy([(0, 0), (first, 0), (first, second), (0, second)])
        dogs.set_data([first, 0], [0, second])
        corner.set_data([first], [second])
        # Inside the rectangle if there is room, or else above it, or else beside it.
        if min(first, second) >= 0.45:
            place = first / 2, second / 2
        else:
            place = (0.35, second + 0.17) if second < 0.45 else (first + 0.27, second / 2)
        name.set(text=f"likelihood\n{likelihood}", position=place)
        return {
            "likelihood": Readout(likelihood, "large", LOG.ink),
            "width × height": f"{first:g} × {second:g}",
        }

    return Live(
        update,
        moving=[area, dogs, corner, name],
        title="Chances multiply: the likelihood is an area",
        description="Two dogs' predictions are the width and height of a rectangle inside a square "
        "of side 1. Its area is the chance that the model gave to what really happened.",
        presets={"both 0.9": {"first": 0.9, "second": 0.9}, "one at 0": {"second": 0}},
        handles=[Handle(corner, x="first", y="second")],
        first=FloatSlider(0.5, min=0, max=1, step=0.05, description="first dog"),
        second=FloatSlider(0.1, min=0, max=1, step=0.05, description="second dog"),
    )


def one_prediction(*, loss: Loss = maths.log_loss, squared: Loss = maths.mse) -> Live:
    """One dog's log loss and squared error, against its prediction."""
    pair, borrowed = loss_pair(squared, loss)
    grid = sigmoid(np.linspace(-9, 7, 97))
    curves = np.array([losses_of(each.loss, DOG.label, grid) for each in pair])
    ax = look.panel("", "prediction for a dog", "loss", xlim=(-0.07, 1.06), xticks=[0, 0.5, 1])
    # The curves run on past the slider's stops, so one that has no ceiling leaves the top.
    ax.set_ylim(look.room_for(curves[:, grid > 0.0009], above=0.14))
    look.decisions(ax, 0.5)
    look.guide(ax, ax.get_xlim(), [1, 1])
    look.tag(ax, 0.8, 1, "the old ceiling", SOFT, (0, 10))
    for each, heights, name, (p, offset) in zip(
        pair,
        curves,
        ("squared error", "log loss"),
        ((0.02, (1, -33)), (0.04, (22, 6))),
        strict=True,
    ):
        look.curve(ax, each.pen, grid, heights)
        look.tag(ax, p, loss_of(each.loss, DOG.label, p), name, each.pen.ink, offset, weight="bold")
    square, dog = look.dots(ax, SQUARED.colour, marker="s", ms=11), look.animals(ax, DOG)

    def update(p: float) -> Readouts:
        squared_error, log_loss = (loss_of(each.loss, DOG.label, p) for each in pair)
        square.set_data([p], [squared_error])
        dog.set_data([p], [log_loss])
        return {
            "squared error": Readout(in_full(squared_error, 3), "large", SQUARED.ink),
            "log loss": Readout(log_loss, "large", LOG.ink),
        }

    stops = [0.001, 0.002, 0.005, 0.01, 0.02, *TWENTIETHS, 0.99]
    return Live(
        update,
        moving=[square, dog],
        title="Log loss has no ceiling",
        description="A dog's loss against its prediction. Squared error stays below 1, while log "
        "loss climbs ever more steeply towards a certain mistake.",
        presets={f"{p}": {"p": p} for p in (0.1, 0.01, 0.001)},
        handles=[Handle(dog, x="p")],
        borrowed=borrowed,
        still={"p": 0.001},
        p=slider(stops, 0.5, "prediction"),
    )


def ten_animals(*, loss: Loss = maths.log_loss, squared: Loss = maths.mse) -> Live:
    """Two models of ten dogs, and which of them each loss prefers."""
    pair, borrowed = loss_pair(squared, loss)
    y, d = np.ones(10), np.full(10, 0.68)
    ax = columns({"Model C": "nine alike, one apart", "Model D": "0.68 for all ten"})
    look.animals(ax, DOG, np.linspace(0.58, 1.42, 10), d, ms=16)
    cells = [score_row(ax, 1 - i, each.name, each.pen.ink, 21) for i, each in enumerate(pair)]
    row = np.linspace(-0.43, 0.24, 9)
    rings, ring = look.rings(ax, 21), look.rings(ax, 38)
    the_nine, the_tenth = look.animals(ax, DOG, ms=15), look.animals(ax, DOG, ms=26)

    def update(nine: float, tenth: float) -> Readouts:
        the_nine.set_data(row, np.full(9, nine))
        the_tenth.set_data([0.38], [tenth])
        rings.set(data=the_nine.get_data(), visible=nine < 0.5)
        ring.set(data=the_tenth.get_data(), visible=tenth < 0.5)
        winners, scores = [], []
        for each, texts in zip(pair, cells, strict=True):
            losses = [each.loss(y, p) for p in (np.r_[[nine] * 9, tenth], d)]
            winners.append(better(losses[0], losses[1], "CD"))
            for model, text, value in zip("CD", texts, losses, strict=True):
                box = {"boxstyle": "round,pad=0.15", "fc": "none", "ec": each.pen.colour, "lw": 2}
                text.set(
                    text=in_full(value, 2 + (value >= 0.1)),
                    bbox=box if winners[-1] == model else None,
                )
            scores.append(" and ".join(text.get_text() for text in texts))
        return both(pair, "{} prefers", winners, "large") | both(pair, "{} of C and D", scores)

    stops = sorted([0.01, 0.02, *TWENTIETHS, 0.68, 0.99])
    return Live(
        update,
        moving=[rings, ring, the_nine, the_tenth, *cells[0], *cells[1]],
        title="The two losses disagree about the better model",
        description="Ten dogs at the heights of their predictions, under two models. A ring marks "
        "each mistake. Below are both models' scores under each loss, with the lower one boxed.",
        presets={"model C": {"nine": 0.99, "tenth": 0.01}, "near miss": {"tenth": 0.4}},
        handles=[Handle(the_nine, y="nine", index=4), Handle(the_tenth, y="tenth")],
        borrowed=borrowed,
        nine=slider(stops, 0.99, "the nine"),
        tenth=slider(stops, 0.01, "the tenth"),
    )


def a_against_b_again(loss: Loss = maths.log_loss) -> Live:
    """Lesson 04's two models, under log loss."""
    return one_odd_dog(loss, LOG, "log loss", 3, "Log loss never forgives a certain mistake")


def confidently_wrong(*, loss: Loss = maths.log_loss, squared: Loss = maths.mse) -> Live:
    """Two copies of a model descend from the same bad start, one on each loss."""
    pair, borrowed = loss_pair(squared, loss)
    x, hours = standardised(HOURS), np.linspace(0, 6, 37)
    predict = partial(chances, x=x)
    walks = [trained(each.loss, PASSED, predict, CONFIDENTLY_WRONG, 1, 100) for each in pair]
    ax = students_panel("")
    # Both start on the same line. The dashed one goes on top, so that each can be seen.
    curves = [look.curve(ax, SQUARED, lw=5), look.curve(ax, LOG)]
    names = [
        look.tag(ax, 0, 0, f"trained on {each.name}", each.pen.ink, (-1, up), weight="bold")
        for each, up in zip(pair, (-20, 20), strict=True)
    ]

    def update(step: int) -> Readouts:
        for walk, curve, name in zip(walks, curves, names, strict=True):
            p = chances(walk[step], standardised(hours))
            curve.set_data(hours, p)
            name.xy = hours[-2], p[-2]
        accuracies = [accuracy(PASSED, predict(walk[step])) for walk in walks]
        return both(pair, "accuracy, trained on {}", accuracies, "large")

    return Live(
        update,
        moving=[*curves, *names],
        title="From a confident mistake, only log loss recovers quickly",
        description="Twenty students by hours of study, and two models that start sure that all "
        "of them fail. Log loss lifts its curve into an S. The one trained on MSE stays flat.",
        presets={"step 100": {"step": 100}},
        play="step",
        borrowed=borrowed,
        still={"step": 100},
        step=IntSlider(0, min=0, max=100, step=2),
    )


def the_push(
    mse: Loss = maths.mse,
    log_loss: Loss = maths.log_loss,
    mse_slope: Slope = maths.mse_slope,
    log_loss_slope: Slope = maths.log_loss_slope,
) -> Live:
    """One dog's loss against its score, and the correction that the slope of each loss makes."""
    pair, borrowed = loss_pair_with_slopes(mse, log_loss, mse_slope, log_loss_slope)
    z = np.linspace(-12, 6.6, 94)
    losses = [losses_of(each.loss, DOG.label, sigmoid(z)) for each in pair]
    # A dog's score is corrected upwards, against the slope.
    corrections = [-each.slopes(DOG.label, sigmoid(z)) for each in pair]
    left, left_dog, left_dots = _against_score("The loss", "loss", z, losses)
    right, right_dog, right_dots = _against_score(
        "The correction: how steep the loss is", "size of the correction", z, corrections
    )
    for ax, pen, curve, words, at, offset in (
        (left, SQUARED, losses[0], "MSE goes flat", 14, (1, 16)),
        (left, LOG, losses[1], "log loss\nstays steep", 29, (10, 25)),
        (right, SQUARED, corrections[0], "MSE fades", 14, (1, 18)),
        (right, LOG, corrections[1], "log loss:\nfull strength", 12, (1, -28)),
    ):
        look.curve(ax, pen, z, curve)
        look.tag(ax, z[at], curve[at], words, pen.ink, offset, weight="bold")
    plumbs = [look.guide(ax) for ax in (left, right)]
    tangents, reach = [look.curve(left, MODEL, lw=1.5, zorder=3) for _ in pair], np.array([-2, 2])

    def update(score: float) -> Readouts:
        p = sigmoid([score])
        heights = [loss_of(each.loss, DOG.label, p[0]) for each in pair]
        sizes = [-each.slopes(DOG.label, p)[0] for each in pair]
        for ax, plumb, dog in zip((left, right), plumbs, (left_dog, right_dog), strict=True):
            low, high = ax.get_ylim()
            plumb.set_data([score, score], [low, low + 0.92 * (high - low)])
            dog.set_data([score], [low + 0.92 * (high - low)])
        for tangent, height, size in zip(tangents, heights, sizes, strict=True):
            tangent.set_data(score + reach, height - size * reach)
        for dot, height in zip(left_dots + right_dots, heights + sizes, strict=True):
            dot.set_data([score], [height])
        return {
            **both(pair, "{}: size of correction", map(in_full, sizes), "large"),
            "prediction p": to_places(p[0], 5 if abs(score) > 5 else 3),
        }

    return Live(
        update,
        moving=[*plumbs, *tangents, *left_dots, *right_dots, left_dog, right_dog],
        title="Log loss corrects a confident mistake, and MSE hardly does",
        description="A dog's loss and its correction, against its score. As the score gets more "
        "wrong, log loss keeps climbing and its correction nears 1. MSE levels off, and its "
        "correction vanishes.",
        presets={
            "unsure": {"score": 0},
            "wrong": {"score": -2},
            "confidently wrong": {"score": -10},
        },
        handles=[Handle(dog, x="score") for dog in (left_dog, right_dog)],
        borrowed=borrowed,
        still={"score": -10},
        score=FloatSlider(0, min=-10, max=5, step=0.25),
    )


def _against_score(
    title: str, ylabel: str, z: np.ndarray, curves: list[np.ndarray]
) -> tuple[Axes, Line2D, list[Line2D]]:
    """Axes with room for the curves, a dog to go along the top, and a dot for each loss."""
    ax = look.panel(title, "← confidently wrong        score z        right →", ylabel)
    ax.set(xlim=z[[0, -1]], ylim=look.room_for(*curves, above=0.26))
    look.decisions(ax, 0, ("", ""))
    dots = [look.dots(ax, SQUARED.colour, marker="s"), look.dots(ax, LOG.colour, ms=14)]
    return ax, look.animals(ax, DOG), dots
