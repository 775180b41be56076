"""Between rests, thumbs and numbers are painted on canvases, and must look as they do at rest."""

import io

import numpy as np
import pytest
from ipywidgets import IntSlider
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from helpers import Handle, Live, Readout, panel
from tests.support import chromium
from tests.support.bare import mounted

ROW = [(n,) for n in range(11)]


def counter(words="not a number"):
    (dot,) = panel(xlim=(0, 10), ylim=(0, 10)).plot([], [], "o")

    def update(n):
        dot.set_data([n], [n])
        return {
            "large": Readout(7 * n, "large", "red" if n > 8 else "blue"),
            "small": words if n == 8 else -n / 7,
            "said": Readout("The large number is seven times n.", "sentence"),
        }

    return Live(update, [dot], handles=[Handle(dot, x="n")], n=IntSlider(1, max=10))


def restless(page, live):
    """The view on a page whose clock stands still, so that it rests only when told to."""
    page.clock.install(time=0)
    view = mounted(page, live, ROW)
    page.clock.pause_at(3600)
    return view


def visit(page, *stops):
    page.evaluate("(stops) => stops.forEach((stop) => view.move([stop]))", stops)


def look(view):
    """The controls and numbers, blurred enough to forgive how a letter's edges are shaded."""
    shot = Image.open(io.BytesIO(view.host.locator(".inputs").screenshot())).convert("RGB")
    return np.asarray(shot.filter(ImageFilter.GaussianBlur(2)), dtype=int)


def layout_counter(view):
    devtools = view.page.context.new_cdp_session(view.page)
    devtools.send("Performance.enable")

    def layouts():
        view.host.bounding_box()
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "LayoutCount")

    return layouts


@pytest.fixture(scope="module", params=[1, 2], ids=["plain screen", "sharp screen"])
def screen(driver, request):
    """An emulated density would not do: the page would still be laid out in coarse pixels."""
    flags = f"--force-device-scale-factor={request.param}", "--window-size=1000,800"
    with chromium.launch(driver, *flags) as browser:
        yield browser


@pytest.mark.parametrize(
    "way",
    [(2, 3, 4), (6, 7, 8), (6, 7, 10), (5, 6, 8, 9, 7)],
    ids=["plain", "longer number", "new colour", "first look again"],
)
def test_a_view_in_motion_looks_like_a_rested_one(screen, way):
    with screen.new_context(no_viewport=True) as window:
        view = restless(page := window.new_page(), counter())
        visit(page, *way)
        assert view.host.locator(".painted").count() == 4
        moving = look(view)
        page.clock.run_for(1000)
        assert view.host.locator(".painted").count() == 0
        assert view.readouts()["large"] == str(7 * way[-1])
        rested = look(view)
        visit(page, way[-2])
        assert abs(moving - rested).max() < 30 < abs(moving - look(view)).max()


def test_canvases_of_the_old_size_go_when_the_window_changes(page):
    view = restless(page, counter())
    visit(page, 2, 3, 4)
    expect(view.host.locator(".painted")).to_have_count(4)
    page.set_viewport_size({"width": 600, "height": 700})
    expect(view.host.locator(".painted")).to_have_count(0)


@pytest.mark.parametrize("grip", ["input", ".handle"])
def test_a_drag_under_way_lays_out_nothing(page, grip):
    view = restless(page, counter())
    layouts = layout_counter(view)

    def layouts_after(pixels):
        page.mouse.move(box["x"] + pixels, box["y"] + 10, steps=10)
        return layouts()

    box = view.host.locator(grip).bounding_box()
    page.mouse.move(box["x"] + 22, box["y"] + 10)
    page.mouse.down()
    before, (stop,) = layouts_after(90), view.stops()
    assert layouts_after(160) == before
    assert view.settled().stops()[0] > stop
    page.mouse.up()
    assert view.readouts()["large"] == str(7 * view.stops()[0])


def test_a_number_that_flips_between_looks_lays_out_each_once(page):
    layouts = layout_counter(restless(page, counter()))
    visit(page, 6, 7, 8, 9)
    before = layouts()
    visit(page, 8, 7, 8, 9, 7)
    assert layouts() == before


@pytest.mark.parametrize(
    "words", ["word " * 199 + "word", "猫" * 200], ids=["many words", "no spaces"]
)
def test_words_that_a_canvas_would_cut_off_are_shown_as_text_at_once(page, words):
    view = restless(page, counter(words))
    visit(page, 6, 7, 8)
    expect(view.host.locator(".small .number > div")).to_be_visible()
    expect(view.host.locator(".small .number")).to_have_text(words)
