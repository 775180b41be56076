"""What the browser paints from the records, against matplotlib's own picture."""

import base64
import io

import numpy as np
import pytest
from ipywidgets import IntSlider
from matplotlib import patches, patheffects
from PIL import Image, ImageFilter

from helpers import Live, panel
from helpers.plot.look import DOG, animals
from tests.support.bare import mounted

X = np.linspace(0.05, 0.95, 9)
GRID = np.add.outer(X, X**2)
HALO = [patheffects.withStroke(linewidth=8, foreground="red")]


def clipped(ax, **look):
    ring = patches.Circle((0.5, 0.5), 0.3, transform=ax.transData)
    return ax.fill_between(X, 0, X, clip_path=ring, **look)


KINDS = {
    "dashes": lambda ax: ax.plot(X, X**2, "--", lw=6)[0],
    "gaps": lambda ax: ax.plot(X, np.r_[X[:4], np.nan, X[5:]], lw=6)[0],
    "far outside": lambda ax: ax.plot([0, 0.5, 0.6], [0, 0.5, 1e12], lw=6)[0],
    "steps": lambda ax: ax.step(X, X, lw=5)[0],
    "markers": lambda ax: ax.plot(X, X, "^", ms=25, mfc="none", mew=4)[0],
    "half markers": lambda ax: ax.plot(X, X, "o", ms=30, fillstyle="left", mfcalt="red")[0],
    "faces": lambda ax: animals(ax, DOG, X[::2], X[::2], ms=70),
    "scatter": lambda ax: ax.scatter(X, X[::-1], s=1500 * X, c=X),
    "bar": lambda ax: ax.bar([0.5], [0.7], 0.3, alpha=0.5)[0],
    "hatch": lambda ax: ax.bar([0.5], [0.7], 0.6, fc="w", ec="k", hatch="/", hatch_linewidth=4)[0],
    "clipped hatch": lambda ax: clipped(ax, fc="w", ec="r", lw=9, hatch="xO", hatch_linewidth=4),
    "fill": lambda ax: ax.fill_between(X, X**2, 2 * X),
    "span": lambda ax: ax.axvspan(0.2, 0.4),
    "segments": lambda ax: ax.vlines(X, 0, X, lw=5),
    "ellipse": lambda ax: ax.add_patch(patches.Ellipse((0.5, 0.5), 0.6, 0.3, angle=30)),
    "arrow": lambda ax: ax.annotate("", (0.9, 0.9), (0.1, 0.2), arrowprops={"width": 9}),
    "quiver": lambda ax: ax.quiver(X, X, X, -X, width=0.02, scale=8),
    "contours": lambda ax: ax.contourf(X, X, GRID),
    "mesh": lambda ax: ax.pcolormesh(X, X, GRID),
    "image": lambda ax: ax.imshow(GRID, extent=(0.1, 0.9, 0.2, 0.7), aspect="auto"),
    "clip path": clipped,
    "mathtext": lambda ax: ax.text(0.1, 0.4, r"$\sqrt{x^2}$", size=70, rotation=20),
    "path effects": lambda ax: ax.text(0.1, 0.4, "halo", size=60, path_effects=HALO),
}
FLATTEN = """(panel, [width, height]) => {
    const flat = Object.assign(document.createElement("canvas"), { width, height });
    for (const canvas of panel.querySelectorAll("canvas"))
        flat.getContext("2d").drawImage(canvas, 0, 0, width, height);
    return flat.toDataURL().split(",")[1];
}"""


@pytest.fixture(scope="module")
def page(browser):
    """One page for all, since these tests only look."""
    with browser.new_context(viewport={"width": 1000, "height": 700}) as window:
        yield window.new_page()


def both_pictures(page, draw):
    ax = panel(xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()
    live = Live(lambda x: {}, np.atleast_1d(draw(ax)), x=IntSlider())
    png = mounted(page, live).host.locator(".panel").evaluate(FLATTEN, live.panels[0].size)
    # Agg moves markers to whole pixels, so it paints on a finer grid.
    return Image.open(io.BytesIO(base64.b64decode(png))), live.panels[0].picture(4).reduce(4)


def differing(one, other):
    """Pixels that differ by more than the smoothing of an edge can explain."""
    soft = [np.asarray(p.convert("RGB").filter(ImageFilter.BoxBlur(2)), int) for p in (one, other)]
    return int((np.abs(soft[0] - soft[1]).max(axis=2) > 60).sum())


@pytest.mark.parametrize("kind", KINDS)
def test_the_browser_paints_what_matplotlib_paints(page, kind):
    ours, matplotlibs = both_pictures(page, KINDS[kind])
    assert differing(Image.new("RGB", ours.size, "white"), matplotlibs) > 1000
    assert differing(ours, matplotlibs) < 20


def test_an_artist_that_goes_leaves_no_paint_behind(page):
    ax = panel()
    wash = ax.figure.add_artist(patches.Rectangle((0, 0), 1, 1, zorder=9))
    live = Live(lambda x: wash.set_visible(x == 0), [wash], x=IntSlider(max=1))
    view = mounted(page, live, [(1,)])
    ink = "it => it.getContext('2d').getImageData(0, 0, it.width, it.height).data.some(Boolean)"
    assert view.host.locator(".moving").evaluate(ink)
    assert not view.drag("x", 1).settled().host.locator(".moving").evaluate(ink)


def test_moving_and_unmoving_artists_keep_their_order(page):
    def stack(ax):
        colours = ["red", "blue", "lime", "black", "orange"]
        bars = [ax.axvspan(i / 9, i / 9 + 0.5, color=c, zorder=i) for i, c in enumerate(colours)]
        crowd = np.random.default_rng(0).uniform(size=(2, 200)) * [[1], [0.5]]
        ax.plot(*crowd, "o", color="magenta", ms=15, zorder=2.5)
        return [bars[3], bars[1]]

    assert differing(*both_pictures(page, stack)) < 20


@pytest.mark.parametrize("side", ["left", "center", "right"])
@pytest.mark.parametrize("angle", [0, 90])
def test_text_stays_inside_the_room_that_matplotlib_gave_it(page, side, angle):
    pictures = both_pictures(
        page, lambda ax: ax.text(0.5, 0.5, "HEH", size=40, ha=side, rotation=angle)
    )
    ours, its = (np.argwhere(np.asarray(each.convert("L")) < 128) for each in pictures)
    assert (ours.min(axis=0) >= its.min(axis=0) - 4).all()
    assert (ours.max(axis=0) <= its.max(axis=0) + 4).all()
    assert (np.ptp(ours, axis=0) > 0.7 * np.ptp(its, axis=0)).all()
