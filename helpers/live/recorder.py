"""A matplotlib renderer that writes down what it is asked to draw, for a browser to repeat.

It sits below the artists, so every kind of artist works. Coordinates are whole tenths of a
pixel, with y upwards. `browser/paint.js` reads these records.
"""

import base64
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import weight_dict
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform

Record = dict[str, Any]

UNIT = 10
FAR = 1e6  # Pixels. Far enough out to look the same as any further, and fits a 32-bit integer.
LETTERS = bytes.maketrans(
    bytes([Path.MOVETO, Path.LINETO, Path.CURVE3, Path.CURVE4, Path.CLOSEPOLY]), b"MLQCZ"
)
ANCHORS = {"left": 0, "center": 0.5, "right": 1}
CAPS = {"butt": "butt", "round": "round", "projecting": "square"}


class Recorder(RendererBase):
    def __init__(self, width: float, height: float, dpi: float) -> None:
        super().__init__()
        self.width, self.height, self.dpi = width, height, dpi
        self._records: list[Record] = []

    def take(self) -> list[Record]:
        """What was drawn since the last call."""
        records, self._records = self._records, []
        return records

    def draw_path(self, gc: Any, path: Path, transform: Any, rgbFace: Any = None) -> None:
        hatched = gc.get_hatch() is not None
        # Cutting an outline at the panel's edge would change the area inside it.
        shape = self._shape(path, transform, cut=rgbFace is None and not hatched)
        if shape[0]:
            record = {"shape": shape, **self._pen(gc, rgbFace)}
            self._records.append({**record, "hatch": self._hatch(gc)} if hatched else record)

    def draw_markers(
        self,
        gc: Any,
        marker_path: Path,
        marker_trans: Any,
        path: Path,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        points = trans.transform(path.vertices)
        points = points[(np.abs(points) < FAR).all(axis=1)]
        if len(points):
            shape = self._shape(marker_path, marker_trans)
            self._records.append({"shape": shape, "at": _tenths(points), **self._pen(gc, rgbFace)})

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        weight = weight_dict.get(prop.get_weight(), prop.get_weight())
        size = self.points_to_pixels(prop.get_size_in_points())
        # The browser's font is not matplotlib's, so it gets the room and the side to keep to.
        room = self.get_text_width_height_descent(s, prop, False)[0]
        self._records.append(
            {
                "text": s,
                "at": _tenths(np.array([x, y])),
                "angle": float(angle),
                "room": round(room * UNIT),
                "anchor": ANCHORS[mtext.get_horizontalalignment()] if mtext else 0.5,
                "font": f"{prop.get_style()} {weight} {size * UNIT:.0f}px",
                "fill": _colour(gc.get_rgb()),
                **self._clips(gc),
            }
        )

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        self._records.append(
            {
                "image": base64.b64encode(im.tobytes()).decode(),
                "size": [im.shape[1], im.shape[0]],
                "place": [UNIT, 0, 0, UNIT, *_tenths(np.array([x, y]))],
                **self._clips(gc),
            }
        )

    def flipy(self) -> bool:
        return False

    def option_image_nocomposite(self) -> bool:
        return True

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def _shape(self, path: Path, transform: Transform, cut: bool = False) -> list[Any]:
        """One letter and one pair of coordinates a vertex."""
        clean: Any = path.cleaned(
            transform,
            remove_nans=True,
            clip=(-50, -50, self.width + 50, self.height + 50) if cut else None,
            simplify=cut and path.should_simplify,
            curves=True,
        )
        letters = clean.codes[:-1].tobytes().translate(LETTERS).decode()
        return [letters, _tenths(clean.vertices[:-1])]

    def _pen(self, gc: Any, face: Any) -> Record:
        pen = self._clips(gc)
        if face is not None:
            forced = gc.get_forced_alpha() or len(face) == 3
            pen["fill"] = _colour((*face[:3], gc.get_alpha()) if forced else face)
        if gc.get_linewidth() > 0 and gc.get_rgb()[3] > 0:
            scale = self.points_to_pixels(UNIT)
            offset, dashes = gc.get_dashes()
            pen["stroke"] = [
                _colour(gc.get_rgb()),
                round(gc.get_linewidth() * scale),
                CAPS[gc.get_capstyle()],
                gc.get_joinstyle(),
                [] if dashes is None else [round(dash * scale) for dash in dashes],
                round((offset or 0) * scale),
            ]
        return pen

    def _clips(self, gc: Any) -> Record:
        clips: Record = {}
        if (box := gc.get_clip_rectangle()) is not None:
            clips["box"] = [round(side * UNIT) for side in box.bounds]
        path, transform = gc.get_clip_path()
        if path is not None and transform is not None:
            clips["clip"] = self._shape(path, transform)
        return clips

    def _hatch(self, gc: Any) -> Record:
        """One inch-square tile of the pattern, and its places, which start from the top left."""
        corners = np.mgrid[0 : self.width : self.dpi, self.height : -self.dpi : -self.dpi]
        colour = _colour(gc.get_hatch_color())
        width = round(self.points_to_pixels(gc.get_hatch_linewidth()) * UNIT)
        return {
            "side": round(self.dpi * UNIT),
            "corners": [_tenths(corner) for corner in corners.reshape(2, -1).T],
            "shape": self._shape(gc.get_hatch_path(), Affine2D().scale(self.dpi)),
            "fill": colour,
            "stroke": [colour, width, "butt", "miter", [], 0],
        }


def _tenths(pixels: np.ndarray) -> list[int]:
    return np.rint(np.fmax(np.fmin(pixels, FAR), -FAR) * UNIT).astype(int).ravel().tolist()


def _colour(rgba: Any) -> str:
    return "#" + bytes(round(part * 255) for part in rgba).hex()
