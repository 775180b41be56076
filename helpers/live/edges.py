"""Marks the edge of the axes where a moving point has left them."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

# In points, with its tip on the origin, pointing right.
ARROW = Path([(0, 0), (-15, 9), (-11, 0), (-15, -9), (0, 0)], closed=True)


def inside(axes: Axes, points: np.ndarray) -> np.ndarray:
    """The nearest points that the axes show."""
    corners = axes.viewLim.get_points()
    return np.clip(points, corners.min(axis=0), corners.max(axis=0))


def draw_marked(source: Any, renderer: Any) -> None:
    """Draw an artist, and an arrowhead for each of its points that lies beyond the axes."""
    type(source).draw(source, renderer)  # A panel may have put this function in place of `draw`.
    if not source.get_visible() or not _is_points(source):
        return
    axes, is_line = source.axes, isinstance(source, Line2D)
    points = np.asarray(source.get_xydata() if is_line else source.get_offsets())
    shown = inside(axes, points)
    gone = (points != shown).any(axis=1) & ~np.isnan(points).any(axis=1)
    for point, beyond in zip(shown[gone], points[gone], strict=True):
        colours = [source.get_color()] if is_line else [*source.get_facecolor(), "black"]
        right, up = np.sign(beyond - point) * np.sign(axes.viewLim.size)
        place = Affine2D().scale(renderer.points_to_pixels(1)).rotate(np.arctan2(up, right))
        place.translate(*axes.transData.transform(point))
        pen = renderer.new_gc()
        pen.set_foreground("white")
        renderer.draw_path(pen, ARROW, place, to_rgba(colours[0]))


def _is_points(artist: Artist) -> bool:
    """Whether the artist is markers alone, placed by their data coordinates."""
    if artist.axes is None:
        return False
    if isinstance(artist, PathCollection):
        return artist.get_offset_transform() is artist.axes.transData
    if not isinstance(artist, Line2D) or artist.get_transform() is not artist.axes.transData:
        return False
    marked = artist.get_marker() not in ("None", "none", "")
    return marked and (artist.get_linestyle() == "None" or len(np.asarray(artist.get_xydata())) < 2)
