"""Cat, dog and mouse faces, as matplotlib markers."""

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

Point = tuple[float, float]


def _face(right_side: list[Point], holes: list[Path]) -> Path:
    """A head from its right side, chin to crown: a point, then pairs of a control and a point."""
    left_side = [(-x, y) for x, y in reversed(right_side[:-1])]
    points = [*right_side, *left_side, right_side[0]]
    codes = [Path.MOVETO, *[Path.CURVE3] * (len(points) - 2), Path.CLOSEPOLY]
    return Path.make_compound_path(Path(points, codes), *holes)


def _hole(x: float, y: float, width: float, height: float) -> Path:
    """An oval that winds clockwise, against the head, so that it is left unfilled."""
    points = [(1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, 0)]
    oval = Path(np.array(points), [Path.MOVETO, *[Path.CURVE3] * 8, Path.CLOSEPOLY])
    return oval.transformed(Affine2D().scale(width, height).translate(x, y))


def _eyes(x: float, y: float, width: float, height: float) -> list[Path]:
    return [_hole(side * x, y, width, height) for side in (-1, 1)]


# fmt: off
CAT_FACE = _face(
    [(0, -.8), (.92, -.8), (.92, -.08), (.92, .15), (.82, .32), (.92, .7), (.8, 1), (.5, .88),
     (.3, .58), (.15, .62), (0, .62)],
    [*_eyes(.38, 0, .13, .17), _hole(0, -.36, .12, .08)],
)
DOG_FACE = _face(
    [(0, -.92), (.5, -.92), (.54, -.3), (.56, 0), (.56, .3), (.6, -.38), (.82, -.38), (1.08, -.3),
     (1, .2), (.9, .84), (.42, .8), (.22, .88), (0, .88)],
    [*_eyes(.27, .24, .11, .12), _hole(0, -.38, .22, .15)],
)
MOUSE_FACE = _face(
    [(0, -.95), (.52, -.5), (.56, -.02), (1, .02), (1, .46), (.98, .9), (.56, .9), (.2, .88),
     (.16, .42), (.08, .44), (0, .44)],
    [*_eyes(.23, -.14, .09, .1), _hole(0, -.62, .08, .07), *_eyes(.58, .48, .19, .19)],
)
# fmt: on
