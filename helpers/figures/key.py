"""A key to a panel's curves."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes

from helpers.figures.look import Pen, curve, label

ABOVE = ((0, 1.06), (0.55, 1.06))


def key(ax: Axes, pens: Mapping[str, Pen], places: Sequence[tuple[float, float]] = ABOVE) -> None:
    """Name two curves. A learner's curve can go anywhere, so its name cannot sit beside it."""
    for (left, up), (name, pen) in zip(places, pens.items(), strict=True):
        curve(ax, pen, [left, left + 0.08], [up, up], transform=ax.transAxes, clip_on=False)
        label(ax, left + 0.1, up, name, pen.ink, ha="left", transform=ax.transAxes)
