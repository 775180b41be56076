"""The view's controls, and what it does when a frame is missing."""

import time
from itertools import product
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from ipywidgets import IntSlider, ToggleButtons
from playwright.sync_api import expect

from helpers import Borrowed, Handle, Live, Readout, panel
from tests.support.bare import lines, mounted
from tests.support.view import FigureView

EVERYWHERE = list(product(range(11), range(11)))
# Whether a touch near the top of an element, and one near its bottom, would land on it.
UNCOVERED = """(it) => {
    const { x, y, width, height } = it.getBoundingClientRect();
    const hit = (down) => it.getRootNode().elementFromPoint(x + width / 2, y + down);
    return [3, height - 3].every((down) => it.contains(hit(down)));
}"""


def adder(most=10, **options):
    (dot,) = panel(xlim=(0, most), ylim=(0, most)).plot([], [], "o")

    def update(a, b):
        dot.set_data([a], [b])
        return {"sum": a + b}

    sliders = {"a": IntSlider(1, max=most), "b": IntSlider(2, max=most)}
    return Live(update, [dot], handles=[Handle(dot, x="a", y="b")], **sliders, **options)


def swipe(page, start, *way, hold=0):
    """The events carry their own times, so that a busy machine makes no swipe into a hold."""
    finger, now = page.context.new_cdp_session(page), time.time()
    halfway = [(a + b) / 2 for a, b in zip([start, *way][-2], way[-1], strict=True)]
    moves = [("touchMove", [at]) for at in (*way[:-1], halfway, way[-1])]
    for i, (kind, points) in enumerate([("touchStart", [start]), *moves, ("touchEnd", [])]):
        touches, when = [{"x": x, "y": y} for x, y in points], now + i / 50 + (i and hold)
        event = {"type": kind, "touchPoints": touches, "timestamp": when}
        finger.send("Input.dispatchTouchEvent", event)


def place(box, across, down=0.5):
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def test_a_missing_frame_is_faded_blanked_and_then_explained(page):
    live = adder()
    view = mounted(page, live, [(9, 2)]).drag("a", 1)
    expect(view.host).to_have_attribute("aria-busy", "true")
    expect(view.host.locator(".card")).to_have_attribute("data-shown", "9,2")
    expect(view.host.locator(".moving")).to_have_css("opacity", "0.25")
    assert view.readouts() == {"sum": "…"}
    expect(view.problem()).to_have_text("No answer.")
    page.evaluate("lines => frames_.add(lines)", lines(live, [(10, 2)]))
    assert view.settled().readouts() == {"sum": "12"}
    expect(view.problem()).to_be_hidden()


def test_a_frame_for_another_slider_position_is_not_taken_for_this_one(page):
    view = mounted(page, adder(), [(a, 2) for a in range(11)]).drag("b", 1).drag("a", 1)
    assert view.readouts() == {"sum": "…"}


def test_the_keyboard_moves_a_slider_and_presses_a_button(page):
    view = mounted(page, adder(), EVERYWHERE)
    for key in ("Tab", "ArrowRight", "Tab", "End"):
        page.keyboard.press(key)
    assert view.settled().readouts() == {"sum": "12"}
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert view.settled().readouts() == {"sum": "3"}


def test_a_button_sets_only_the_sliders_that_it_names(page):
    view = mounted(page, adder(presets={"a is 5": {"a": 5}, "a is 1": {"a": 1}}), EVERYWHERE)
    assert view.drag("b", 1).press("a is 5").settled().stops() == (5, 10)
    assert view.press("a is 1").settled().stops() == (1, 10)
    assert view.press("start over").settled().stops() == (1, 2)


def test_a_finger_moves_a_slider_and_a_point(page):
    view = mounted(page, adder(), EVERYWHERE)
    track = view.slider("a").bounding_box()
    swipe(page, place(track, 0.13), place(track, 1))
    assert view.settled().stops() == (10, 2)
    # The axes' middle is 246 of 440 pixels across and 141 of 320 down.
    middle = place(view.host.locator(".panel").bounding_box(), 246 / 440, 141 / 320)
    swipe(page, place(view.host.locator(".handle").bounding_box(), 0.5), middle)
    expect(view.host.locator(".card")).to_have_attribute("data-shown", "5,5")
    assert view.readouts() == {"sum": "10"}


@pytest.mark.parametrize("grip", ["input", ".handle"])
def test_a_finger_that_wobbles_and_then_scrolls_moves_nothing_else(page, grip):
    view = mounted(page, adder(), EVERYWHERE)
    view.host.evaluate("host => { host.style.marginBottom = '5000px' }")
    x, y = place(view.host.locator(grip).first.bounding_box(), 0.8)
    swipe(page, (x, y), (x + 1, y), (x + 3, y - 1), (x + 5, y - 120))
    page.wait_for_function("scrollY > 0")
    assert view.stops() == (1, 2)


def test_a_finger_that_first_holds_a_point_can_drag_it_upwards(page):
    view = mounted(page, adder(), EVERYWHERE)
    view.host.evaluate("host => { host.style.marginBottom = '5000px' }")
    x, y = place(view.host.locator(".handle").bounding_box(), 0.5)
    swipe(page, (x, y), (x, 1), hold=0.4)
    expect(view.slider("b")).to_have_value("10")
    assert (view.stops(), page.evaluate("scrollY")) == ((1, 10), 0)


def test_the_page_keys_scroll_and_never_move_a_slider(page):
    view = mounted(page, adder(), EVERYWHERE)
    view.host.evaluate("host => { host.style.marginBottom = '5000px' }")
    page.evaluate("heard = []; addEventListener('keydown', ({ key }) => heard.push(key))")
    for key in ("ArrowRight", "PageDown", "PageDown", "PageUp"):
        view.slider("a").press(key)
        assert view.stops() == (2, 2)
    assert page.evaluate("heard") == ["PageDown", "PageDown", "PageUp"]
    before = page.evaluate("scrollY")
    page.keyboard.press("PageDown")
    assert page.evaluate("scrollY") > before + 500


@pytest.mark.parametrize("panels", [1, 2])
@pytest.mark.parametrize("screen", [(390, 664), (320, 568)], ids=str)
def test_on_a_phone_each_control_shares_the_screen_with_all_that_it_changes(page, screen, panels):
    dots = [panel().plot([], [], "o")[0] for _ in range(panels)]
    failing = Borrowed(lambda: None)
    words = Readout("A sentence that is long enough to need two lines on a phone.", "sentence")
    live = Live(
        lambda **at: {"loss": Readout(failing(), "large"), "mistakes": 12, "": words},
        dots,
        title="A title that is long enough to need two lines",
        presets={f"a long label, number {n}": {} for n in range(5)},
        borrowed=[failing],
        **{name: IntSlider(max=3) for name in "abcd"},
    )
    page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
    view = mounted(page, live)
    assert view.host.bounding_box()["height"] > screen[1]
    assert page.evaluate("document.documentElement.scrollWidth") == screen[0]
    for control in (view.rail("a"), view.rail("d"), view.host.locator("button").last):
        control.evaluate("it => it.scrollIntoView({ block: 'end' })")
        seen = view.host.locator(".panel, .number, .sentence, .problem")
        assert [part.evaluate(UNCOVERED) for part in [control, *seen.all()]] == [True] * (
            panels + 5
        )


def test_the_modules_run_as_they_are_in_a_browsers_own_loader(page):
    root, live = Path(__file__).parents[2], adder()
    page.route(
        "**/*", lambda route: route.fulfill(path=root / urlsplit(route.request.url).path[1:])
    )
    page.goto("http://localhost/tests/support/bare.js")
    page.evaluate("import('/helpers/live/browser/jupyter.js').then(() => {})")
    show = "async (args) => (await import(location.href)).show(...args)"
    page.evaluate(show, [live.spec(), lines(live, EVERYWHERE)])
    assert FigureView(page.locator(".wnm-live")).drag("a", 1).settled().readouts() == {"sum": "12"}


def test_in_vs_codes_layout_the_still_picture_gives_way_once_the_figure_runs(page, monkeypatch):
    shown = []
    for module in ("widget", "stand_in"):
        monkeypatch.setattr(f"helpers.live.{module}.display", lambda data, **_: shown.append(data))
    adder()._ipython_display_()
    outputs = ["<img width=9 height=9>", shown[1]["text/html"], "<p id=widget>model not found</p>"]
    box = '<div class="output_container" style="display: flex"><div class="output">{}</div></div>'
    page.set_content("".join(map(box.format, outputs)))
    boxes = page.locator(".output_container").all()
    assert [each.is_visible() for each in boxes] == [True, True, False]
    page.locator("#widget").evaluate("it => it.classList.add('wnm-ready')")
    assert [each.is_visible() for each in boxes] == [False, False, True]


def test_a_click_moves_a_slider_and_gives_it_the_keys_and_a_right_click_does_not(page):
    view = mounted(page, adder(), EVERYWHERE)
    page.mouse.click(*place(view.slider("a").bounding_box(), 0.5))
    page.keyboard.press("ArrowRight")
    assert view.stops() == (6, 2)
    track = view.slider("b").bounding_box()
    page.mouse.click(*place(track, 0.5), button="right")
    assert view.stops() == (6, 2)


@pytest.mark.parametrize("device", ["mouse", "touchscreen"])
def test_a_press_on_the_thumb_leaves_it_and_a_press_on_the_rail_brings_it(page, device):
    (dot,) = panel().plot([], [], "o")
    live = Live(lambda n: dot.set_data([n], [n]), [dot], n=IntSlider(500, max=1000))
    view = mounted(page, live, [(500,)])
    press = page.mouse.click if device == "mouse" else page.touchscreen.tap
    track = view.slider("n").bounding_box()
    x, y = place(track, 0.5)
    press(x + 8, y)
    assert view.stops() == (500,)
    press(track["x"] + 2, y)
    assert view.stops() == (0,)


def test_play_runs_to_the_end_and_stops(page):
    view = mounted(page, adder(3, play="a"), [(a, 2) for a in range(4)]).press("Play")
    expect(view.host.locator(".card")).to_have_attribute("data-shown", "3,2")
    expect(view.host.locator(".play")).to_have_text("Play")


def test_a_sentence_that_grows_stays_inside_the_card(page):
    (dot,) = panel().plot([], [], "o")
    live = Live(lambda n: {"": Readout("word " * 200 * n, "sentence")}, [dot], n=IntSlider(max=1))
    view = mounted(page, live, [(1,)])
    for share in (1, 0, 1):
        view.drag("n", share).settled()
    words, card = (view.host.locator(part).bounding_box() for part in (".sentence", ".card"))
    assert words["height"] > 100
    assert place(words, 0, 1)[1] < place(card, 0, 1)[1]


def test_markup_in_a_label_stays_text(page):
    words = "<img src=x><b>猫</b> $x$"
    (dot,) = panel().plot([], [], "o")
    live = Live(
        lambda pick: {words: pick},
        [dot],
        title=words,
        presets={words: {}},
        pick=ToggleButtons(options=[words, "other"], description=words),
    )
    view = mounted(page, live)
    assert view.readouts() == {words: words}
    assert view.host.locator("img, b").count() == 0


def test_a_figure_out_of_sight_asks_for_nothing(page):
    view = mounted(page, adder(1000))
    assert 1 <= page.evaluate("requests.length") <= 5
    view.host.evaluate("host => { host.style.marginTop = '5000px' }")
    expect(view.host.locator(".moving")).to_have_attribute("width", "0")
    assert page.evaluate("requests = [], frames_.asked.clear(), frames_.ask(), requests") == []


@pytest.mark.parametrize(("name", "keys"), [("a", ["2,2", "0,2"]), ("b", ["1,3", "1,1"])])
def test_the_slider_under_the_pointer_is_asked_for_first_and_nearest_first(page, name, keys):
    mounted(page, adder(40)).rail(name).hover()
    asked = page.evaluate("""() => {
        requests = [], frames_.asked.clear(), frames_.silent = false, frames_.ask();
        return requests.flatMap((request) => request.keys);
    }""")
    assert sorted(asked[:2], reverse=True) == keys


def test_the_cache_drops_old_frames_past_its_room(page):
    live = adder()
    view = mounted(page, live)
    sizes = page.evaluate(
        """(lines) => lines.split("\\n").map((line) => {
            frames_.room = 5000;
            frames_.add(line);
            return [...frames_.held.values()].join("").length;
        })""",
        lines(live, EVERYWHERE),
    )
    assert 4000 < max(sizes) <= 5000
    assert view.settled().readouts() == {"sum": "3"}


def test_a_figure_too_large_for_its_cache_stops_asking(page):
    live = adder(presets={"far": {"a": 10, "b": 10}})
    view = mounted(page, live)
    view.rail("a").hover()
    page.evaluate("frames_.room = 8000")
    view.drag("a", 1)
    answer = """async ([first, lines]) => {
        const packed = new Response(lines).body.pipeThrough(new CompressionStream("deflate"));
        await frames_.receive({ first, batch: 5 }, await new Response(packed).arrayBuffer());
    }"""
    for _ in range(len(EVERYWHERE)):
        if not (keys := page.evaluate("requests.shift()?.keys")):
            break
        places = [tuple(map(int, key.split(","))) for key in keys]
        page.evaluate(answer, [keys[0], lines(live, places)])
    assert page.evaluate("requests") == []
    assert view.settled().readouts() == {"sum": "12"}
