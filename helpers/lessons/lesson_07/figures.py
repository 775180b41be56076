"""Lesson 07: races between two copies of a model, one trained on each loss."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy.special import expit

from helpers import maths
from helpers.lessons.lesson_07.names import STEPS, accuracies
from helpers.live import Borrowed, Handle, Live, Readouts
from helpers.live.sliders import FloatSlider, IntSlider, ToggleButtons
from helpers.maths import Gradient, Loss
from helpers.plot import look
from helpers.plot.look import CAT, DOG, INK, SOFT
from helpers.plot.numbers import slider
from helpers.plot.students import CONFIDENTLY_WRONG, HOURS, PASSED, standardised
from helpers.plot.training_curves import TrainingCurves
from helpers.plot.two_losses import NamedLoss, Slope, both, loss_pair, loss_pair_with_slopes

Method = Callable[..., Iterator[np.ndarray]]

# Every race ends at this value of the true MSE, so rescaling a loss cannot move the finish.
GOAL = 0.14
LIMIT = 15_000
RACE_STEPS = [0, *(n * 10**k for k in range(4) for n in (1, 2, 3, 4, 5, 6, 8)), 10_000, LIMIT]
STUDENTS = np.array([np.ones(len(HOURS)), standardised(HOURS)])
PLAIN, ADAM = partial(maths.descend, rate=1), partial(maths.adam, rate=0.1)
# With 500 names, log loss reaches the most that four letters allow at 70. MSE peaks near 700.
RATES = (70, 700, 7000)

# Made up. The small dog, between a kitten and the other cats, makes MSE's second valley.
CAT_MASSES, DOG_MASSES = (0.5, 3.5, 4, 4.5, 5, 5.5, 7), (1.5, 6, 6.5, 7, 7.5)
STEEPNESS = 4


def training_race(
    mse: Loss = maths.mse,
    log_loss: Loss = maths.log_loss,
    mse_slope: Slope = maths.mse_slope,
    log_loss_slope: Slope = maths.log_loss_slope,
) -> Live:
    """Descent at rate 1 on the 20 students, from a weight of 0 and a chosen bias."""
    pair, borrowed = loss_pair_with_slopes(mse, log_loss, mse_slope, log_loss_slope)
    biases = range(-10, 1)
    runs = [_errors(each, PLAIN, [(bias, 0) for bias in biases]) for each in pair]
    return _race(
        pair,
        dict(zip(biases, zip(*runs, strict=True), strict=True)),
        "bias",
        title="The worse the start, the further MSE falls behind",
        description="Error against training step for a model trained on each loss. From a "
        "confidently wrong start, the MSE model hardly improves for thousands of steps.",
        presets={"mild start": {"bias": 0}, "bad start": {"bias": -10}},
        still={"bias": -10},
        borrowed=borrowed,
        bias=IntSlider(-4, min=-10, max=0, description="starting bias"),
    )


def fair_race(
    mse: Loss = maths.mse,
    log_loss: Loss = maths.log_loss,
    mse_slope: Slope = maths.mse_slope,
    log_loss_slope: Slope = maths.log_loss_slope,
    step: Callable[[np.ndarray, np.ndarray], np.ndarray] | None = None,
) -> Live:
    """The race from the bad start, with a choice of method. `step` replaces Adam with your own."""
    pair, borrowed = loss_pair_with_slopes(mse, log_loss, mse_slope, log_loss_slope)
    methods: dict[str, Method] = {"plain descent": PLAIN, "Adam": ADAM}
    if step is not None:
        borrowed.insert(0, Borrowed(step))
        methods = {"your step": partial(_walk, borrowed[0]), "plain descent": PLAIN}
    runs = {
        name: [_errors(each, method, CONFIDENTLY_WRONG)[0] for each in pair]
        for name, method in methods.items()
    }
    return _race(
        pair,
        runs,
        "method",
        title="Does your step close the gap?" if step else "Switch to Adam, and the gap narrows",
        description="Error against training step from a confidently wrong start. Under plain "
        "descent the MSE model is far behind. With Adam the two finish almost together.",
        presets={"step 200": {"step": 200}, "the finish": {"step": LIMIT}},
        still={"method": "Adam"} if step is None else None,
        borrowed=borrowed,
        method=ToggleButtons(options=list(methods)),
    )


def name_the_pet() -> Live:
    """Accuracy against step from all-zero weights. Plain descent gets each loss's best rate."""
    pair, _ = loss_pair(maths.mse, maths.log_loss)
    methods = {"plain descent": (maths.descend, RATES), "Adam": (maths.adam, (0.1,))}
    counts = (10, 500)
    runs = {
        (count, name): [
            max((accuracies(count, squared, method, rate) for rate in rates), key=_final_percent)
            for squared in (True, False)
        ]
        for count in counts
        for name, (method, rates) in methods.items()
    }
    ax = look.panel("", "training step", "pets named correctly", xlim=(-3, 125), ylim=(0, 1.14))
    ax.set_xticks(range(0, STEPS + 1, 25))
    ax.yaxis.set_major_formatter("{x:.0%}")
    curves = TrainingCurves(ax, {each.name: each.pen for each in pair}, above="log loss")

    def update(names: int, method: str, step: int) -> Readouts:
        parts = curves.show(runs[names, method], step)
        return both(pair, "{}: accuracy", [f"{p[-1]:.0%}" for p in parts], "large")

    return Live(
        update,
        moving=curves.moving,
        title="With hundreds of classes, MSE falls behind from a neutral start",
        description="Accuracy against training step for a model trained on each loss. With 10 "
        "names both reach 100%. With 500, plain descent on MSE is far behind, and Adam mends that.",
        presets={f"step {step}": {"step": step} for step in (10, STEPS)},
        play="step",
        names=ToggleButtons(
            options=[(f"{count} names", count) for count in counts],
            value=500,
            description="classes",
        ),
        method=ToggleButtons(options=list(methods)),
        step=slider([*range(10), *range(10, STEPS + 1, 3)], STEPS),
    )


def two_valleys(
    mse: Loss = maths.mse,
    log_loss: Loss = maths.log_loss,
    mse_slope: Slope = maths.mse_slope,
    log_loss_slope: Slope = maths.log_loss_slope,
) -> Live:
    """A sigmoid of fixed steepness learns its decision boundary, above each loss's valleys."""
    pair, borrowed = loss_pair_with_slopes(mse, log_loss, mse_slope, log_loss_slope)
    masses = np.r_[CAT_MASSES, DOG_MASSES]
    y = np.repeat([CAT.label, DOG.label], [len(CAT_MASSES), len(DOG_MASSES)])
    span, starts = np.linspace(0, 8, 81), np.arange(1, 29) / 4

    def predict(boundaries: Any, at: np.ndarray = masses) -> np.ndarray:
        return expit(STEEPNESS * (at - np.asarray(boundaries)[..., None]))

    def gradient(each: NamedLoss, boundaries: np.ndarray) -> np.ndarray:
        return -STEEPNESS * each.slopes(y, predict(boundaries)).mean(axis=1)

    methods = {"plain descent": partial(maths.descend, rate=0.5), "Adam": ADAM}
    with np.errstate(all="ignore"):
        runs = {
            name: [maths.path(method(partial(gradient, each), starts), 80) for each in pair]
            for name, method in methods.items()
        }
        heights = [_stretched([each.loss(y, p) for p in predict(span)]) for each in pair]

    valleys = look.panel("Where each copy rolls", "decision boundary, kg", "mean loss")
    valleys.set(xlim=(0, 8), ylim=(-0.25, 1.4), yticks=[])
    pets = look.panel("What each copy learns", "body mass, kg (made up)", "chance of a dog")
    pets.set(xlim=(0, 8), ylim=(-0.15, 1.15), yticks=[0, 0.5, 1])
    for kind in (CAT, DOG):
        own = masses[y == kind.label]
        look.animals(pets, kind, own, np.full(len(own), kind.label), ms=22)
    for each, height, at, side in zip(pair, heights, (40, 24), (12, -22), strict=True):
        look.curve(valleys, each.pen, span, height)
        look.tag(valleys, span[at], height[at], each.name, each.pen.ink, (side, 0), weight="bold")
    left, middle, right = heights[0][:-2], heights[0][1:-1], heights[0][2:]
    for dip in span[1:-1][(middle > 0) & (middle < left) & (middle < right)][:1]:
        look.label(valleys, dip, 1.17, "local\nminimum\n↓", pair[0].pen.ink)
    models = [look.curve(pets, each.pen) for each in pair]
    origin = look.dots(valleys, "white", mec=INK, mew=1.5, marker="^", ms=13)
    upright, tag = look.guide(valleys), look.tag(valleys, 0, 0, "start", SOFT, (24, 0))
    balls = [
        look.dots(valleys, each.pen.ink, marker=marker, ms=size)
        for each, marker, size in zip(pair, "oD", (19, 11), strict=True)
    ]

    def update(start: float, method: str, step: int) -> Readouts:
        boundaries = [run[step, starts.searchsorted(start)] for run in runs[method]]
        origin.set_data([start], [-0.15])
        upright.set_data([start, start], [-0.15, 1])
        tag.xy = start, -0.15
        for model, ball, at, height in zip(models, balls, boundaries, heights, strict=True):
            model.set_data(span, predict(at, span))
            ball.set_data([at], [np.interp(at, span, height)])
        correct = [
            f"{np.mean((masses >= at) == y):.0%}" if look.usable(at) else "broke down"
            for at in boundaries
        ]
        return both(pair, "{}: accuracy", correct, "large")

    return Live(
        update,
        moving=[upright, origin, tag, *balls, *models],
        title="From a bad start, MSE settles in the wrong valley",
        description="Each loss against the decision boundary, on its own scale, beside twelve "
        "made-up animals and the two trained curves. Log loss has one valley. MSE has a second, "
        "near 1 kg, where the model calls every cat but the kitten a dog.",
        presets={"good start": {"start": 4}, "bad start": {"start": 2}},
        handles=[Handle(origin, x="start")],
        play="step",
        borrowed=borrowed,
        start=FloatSlider(2, min=0.25, max=7, step=0.25, description="starting boundary"),
        method=ToggleButtons(options=list(methods)),
        step=slider([*range(20), *range(20, 81, 4)], 80),
    )


def _race(pair: list[NamedLoss], runs: dict[Any, Any], setting: str, **options: Any) -> Live:
    """Both models' errors against step, for each value of the slider named `setting`."""
    ax = look.panel("", "training step (each mark is 10 times the last)", "MSE on the students")
    ax.set_xscale("symlog", linthresh=1, linscale=0.3)
    ax.set_xticks([1, 10, 100, 1000, 10_000], ["1", "10", "100", "1,000", "10,000"])
    ax.minorticks_off()
    ax.set(xlim=(-0.4, 90_000), ylim=(0, 0.6))
    look.guide(ax, ax.get_xlim(), [GOAL, GOAL])
    look.label(ax, 0, GOAL - 0.035, "goal", SOFT, ha="left")
    curves = TrainingCurves(ax, {each.name: each.pen for each in pair}, above="MSE")

    def update(step: int, **chosen: Any) -> Readouts:
        parts = curves.show(runs[chosen[setting]], step)
        return both(pair, "{}: steps to goal", map(_count, parts), "large")

    steps = slider(RACE_STEPS, LIMIT, form=",")
    return Live(update, moving=curves.moving, play="step", **options, step=steps)


def _count(errors: np.ndarray) -> int | str:
    """A stopwatch that stops at the goal."""
    if np.isnan(errors[-1]):
        return "broke down"
    return len(errors) - 1 if errors[-1] <= GOAL else f"over {len(errors) - 1:,}"


@np.errstate(all="ignore")
def _errors(each: NamedLoss, method: Method, starts: Any) -> list[np.ndarray]:
    """For each start (b, w), the MSE at every step until it meets the goal or is not a number.

    All the starts train at once, which takes little longer than one.
    """

    def gradient(here: np.ndarray) -> np.ndarray:
        return each.slopes(PASSED, expit(here @ STUDENTS)) @ STUDENTS.T / len(PASSED)

    walk = method(gradient, starts)
    errors = np.empty((np.size(starts) // 2, 0))
    while errors.shape[1] <= LIMIT and (errors > GOAL).all(axis=1).any():
        p = expit(maths.path(walk, 250) @ STUDENTS)
        errors = np.column_stack([errors, np.atleast_2d(np.mean((p - PASSED) ** 2, axis=-1).T)])
    ends = [min([LIMIT, *np.flatnonzero(~(row > GOAL))[:1]]) for row in errors]
    return [row[: end + 1] for row, end in zip(errors, ends, strict=True)]


def _walk(step: Borrowed, gradient: Gradient, start: tuple[int, int]) -> Iterator[np.ndarray]:
    here = np.array(start, dtype=float)
    while True:
        yield here
        here = step.array((2,), here, gradient(here))


def _final_percent(run: np.ndarray) -> int:
    """Rounded, so that the choice between two equally good rates is the same on any machine."""
    return round(100 * run[-1])


def _stretched(losses: list[float]) -> np.ndarray:
    """Scaled to run from 0 to 1, since only the shapes of the two losses are compared."""
    known = np.where(look.usable(losses), losses, np.nan)
    above = known - np.fmin.reduce(known)
    return above / np.fmax.reduce(above)
