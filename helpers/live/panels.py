"""Splits a matplotlib figure into what stays, drawn once, and what moves, drawn each frame."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from PIL import Image

from helpers.live.edges import draw_marked
from helpers.live.recorder import Record, Recorder

STILL_SCALE = 1.5


class Panel:
    """One matplotlib figure. `layers[i]` lies just beneath `moving[i]`; the last tops all."""

    def __init__(self, figure: Figure, moving: Sequence[Any]) -> None:
        self.figure = figure
        self.size = [round(side) for side in figure.bbox.size]
        self.moving: list[Artist] = []
        self.layers: list[list[Record]] = []
        self._recorder = Recorder(self.size[0], self.size[1], figure.dpi)
        if figure.canvas.manager is not None:
            import matplotlib.pyplot as plt

            # Otherwise the notebook would also show it, as a picture that follows nothing.
            plt.close(figure)
        self._record_layers(moving)
        # Frames are laid over these layers, so from here on the axes must not move.
        figure.set_layout_engine("none")
        for axes in figure.axes:
            axes.set_autoscale_on(False)

    def draw(self) -> list[list[Record]]:
        """The moving artists as they stand."""
        self._recorder.take()  # An artist that raised may have left half of itself behind.
        drawn = []
        for artist in self.moving:
            draw_marked(artist, self._recorder)
            drawn.append(self._recorder.take())
        return drawn

    def picture(self, scale: float = 1) -> Image.Image:
        """The whole panel as matplotlib itself paints it."""
        file, figure = io.BytesIO(), self.figure
        figure.savefig(file, format="tiff", dpi=figure.dpi * scale, bbox_inches=figure.bbox_inches)
        return Image.open(file)

    def _record_layers(self, moving: Sequence[Any]) -> None:
        def leave_gap(artist: Artist, renderer: Any) -> None:
            if renderer is self._recorder:
                self.layers.append(renderer.take())
                self.moving.append(artist)

        for artist in moving:
            # The figure then turns stale only when something changes that should not.
            artist.stale_callback = None
        with _drawn_by(leave_gap, moving):
            self.figure.draw(self._recorder)
        self.layers.append(self._recorder.take())


@np.errstate(all="ignore")
def still_picture(panels: Sequence[Panel], moving: bool) -> tuple[bytes, int]:
    """The panels side by side as a small PNG, and the width to show it at."""

    def draw(artist: Artist, renderer: Any) -> None:
        # Agg raises on text that is placed very far away, where it would not show.
        with suppress(RuntimeError, TypeError):
            if moving:
                draw_marked(artist, renderer)

    with _drawn_by(draw, [each for panel in panels for each in panel.moving]):
        pictures = [panel.picture(STILL_SCALE) for panel in panels]
    size = (sum(each.width for each in pictures), max(each.height for each in pictures))
    joined, left = Image.new("RGB", size, "white"), 0
    for picture in pictures:
        joined.paste(picture, (left, 0), picture)
        left += picture.width
    png = io.BytesIO()
    joined.quantize(256, Image.Quantize.FASTOCTREE).save(png, "PNG")
    return png.getvalue(), round(joined.width / STILL_SCALE)


@contextmanager
def _drawn_by(draw: Callable[[Artist, Any], None], artists: Sequence[Any]) -> Iterator[None]:
    """Call `draw` in place of each artist's own."""
    for artist in artists:
        artist.draw = partial(draw, artist)
    try:
        yield
    finally:
        for artist in artists:
            del artist.draw
