"""Runs in a lesson's kernel, and draws ahead every frame that a page will offer."""

import base64
import math
import zlib
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from IPython.display import display

from helpers.live import Live
from helpers.live.controls import Stops
from helpers.live.panels import still_picture

BAKED = "application/vnd.why-not-mse.baked+json"
MOST_FRAMES = 10_000
MOST_BYTES = 1_300_000  # Of one figure's frames, compressed.
FEWEST_STOPS = 6  # A slider that must be coarser than this is no longer worth dragging.

Grid = list[list[int]]
"""For each control, the stops that a page keeps."""


def bake_figures() -> None:
    """From now on a figure shows itself as data for a page, in place of a widget."""

    def show(self: Live) -> None:
        display({BAKED: baked(self)}, raw=True)

    Live._ipython_display_ = show  # type: ignore[method-assign]


def baked(live: Live) -> dict[str, Any]:
    spec = live.spec()
    named = [live.stops(), live.start, *live.presets.values()]
    whole = [list(range(len(control.values))) for control in live.controls]
    grid = thinned(spec["controls"], named, _affordable(live))
    kept = grid or whole

    def renumbered(stops: Sequence[int | None]) -> tuple[int | None, ...]:
        pairs = zip(kept, stops, strict=True)
        return tuple(None if stop is None else each.index(stop) for each, stop in pairs)

    places = product(*grid) if grid else dict.fromkeys([*named, *_one_at_a_time(live)])
    frames = _packed(
        f"{','.join(map(str, renumbered(stops)))}\t{live.encoded(stops)}" for stops in places
    )
    for control, stops in zip(spec["controls"], kept, strict=True):
        control["texts"] = [control["texts"][stop] for stop in stops]
    spec["handles"] = [_thinned_handle(handle, kept) for handle in spec["handles"] if grid]
    spec["presets"] = [
        (label, renumbered(stops if grid else live.presets.get(label, stops)))
        for label, stops in spec["presets"]
    ]
    spec["first"][0] = renumbered(spec["first"][0])
    return {
        "spec": spec,
        "frames": base64.b64encode(frames).decode(),
        "reach": "whole" if grid == whole else "thinned" if grid else "singly",
        "summary": live.summary(),
        "stills": _stills(live),
    }


def thinned(controls: Sequence[Any], named: Sequence[Stops], most: int) -> Grid | None:
    """The finest grid of at most `most` positions, or None if it would be too coarse to use.

    It keeps the `named` positions, both ends of each slider and every option of a choice.
    """

    def stops(index: int, limit: int) -> list[int]:
        last = len(controls[index]["texts"]) - 1
        # A whole stride keeps the steps even and the values round.
        stride = math.ceil(last / (limit - 1)) if last and controls[index]["slides"] else 1
        return sorted({*range(0, last, stride), last, *(each[index] for each in named)})

    longest = max(FEWEST_STOPS, *(len(control["texts"]) for control in controls))
    for limit in range(longest, FEWEST_STOPS - 1, -1):
        grid = [stops(index, limit) for index in range(len(controls))]
        if math.prod(map(len, grid)) <= most:
            return grid
    return None


def _affordable(live: Live) -> int:
    """How many frames fit the budget, judged from a sample."""
    sample = [live.encoded(stops) for stops in _one_at_a_time(live)]
    return min(MOST_FRAMES, MOST_BYTES * len(sample) // len(_packed(sample)))


def _one_at_a_time(live: Live) -> list[Stops]:
    return [
        (*live.start[:index], stop, *live.start[index + 1 :])
        for index, control in enumerate(live.controls)
        for stop in range(len(control.values))
    ]


def _packed(lines: Iterable[str]) -> bytes:
    return zlib.compress("\n".join(lines).encode())


def _thinned_handle(handle: dict[str, Any], grid: Grid) -> dict[str, Any]:
    axes = [
        {**axis, "snaps": [axis["snaps"][stop] for stop in grid[axis["control"]]]}
        for axis in handle["axes"]
    ]
    return {**handle, "axes": axes}


def _stills(live: Live) -> list[str]:
    """One picture a panel, so that they wrap on a phone as the live panels do."""
    drawn = "art" in live.frame(live.stops())
    return [base64.b64encode(still_picture([each], drawn)[0]).decode() for each in live.panels]
