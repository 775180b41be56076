"""The whole site, built once, and opened from files with the network off."""

import io
import math
import re
from contextlib import contextmanager

import pytest
import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

from tests.support import notebooks
from tests.support.lessons import LESSONS, assert_reads, figures_with_oracles
from tests.support.site import figures
from tests.support.view import FigureView, WatchedPage
from why_not_mse.site import build

ADDRESS = "https://example.org/why-not-mse/?room=1&seat=2"
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PAGES = {lesson: f"{path.stem}.html" for lesson, path in LESSONS.items()}
every_lesson = pytest.mark.parametrize("lesson", LESSONS)

# A link within a sentence is as tall as its line, and is left out.
SMALL_TARGETS = """targets => targets
    .filter((each) => each.checkVisibility() && !each.closest("p, .lesson li"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML)"""
TARGETS = "a, button, summary, input[type=range], .choice label, .handle"
TOO_WIDE = """all => all
    .filter((each) => each.checkVisibility() && each.getBoundingClientRect().right > 390.5)
    .map((each) => each.outerHTML.slice(0, 200))"""
OPEN_FOLDS = "folds => folds.forEach((fold) => (fold.open = true))"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a USB stick #1")
    build(folder, ADDRESS)
    return folder


@contextmanager
def opened(browser, path, screen=DESKTOP, **options):
    with browser.new_context(offline=True, **screen, **options) as window:
        watched = WatchedPage(window.new_page())
        watched.page.goto(path.as_uri())
        yield watched.page
        assert watched.errors == []
        assert watched.outside == []


def on_the_page(lesson):
    pairs = figures_with_oracles(lesson)
    if lesson == "09":
        del pairs[1]  # It is part of the upload form, which only a notebook has.
    return pairs


def notebook_stops(view, live):
    """The page numbers only the stops that it kept, so they are found by their texts."""
    texts = view.host.locator("input[type=range], input:checked").evaluate_all(
        "all => all.map((each) => each.ariaValueText ?? each.labels[0].textContent)"
    )
    pairs = list(zip(live.controls, texts, strict=True))
    assert all(control.texts.count(text) == 1 for control, text in pairs)
    return tuple(control.texts.index(text) for control, text in pairs)


def checked(view, live, oracle):
    """Where the figure stands, once its readouts are found right for that place."""
    stops = notebook_stops(view.settled(), live)
    assert_reads(view.readouts(), oracle(**live.values(stops)))
    return stops


def slides(view):
    return view.host.locator("input").first.is_enabled()


def assert_fits_a_phone(page):
    page.locator("details").evaluate_all(OPEN_FOLDS)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("math, pre, td, img, button").evaluate_all(TOO_WIDE) == []
    assert page.locator(TARGETS).evaluate_all(SMALL_TARGETS) == []


def assert_accessible(page):
    page.locator("main details").evaluate_all(OPEN_FOLDS)
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


@every_lesson
def test_every_figure_follows_the_mouse_and_shows_the_right_loss(browser, site, lesson):
    with opened(browser, site / PAGES[lesson]) as page:
        for view, (live, oracle) in zip(figures(page), on_the_page(lesson), strict=True):
            assert checked(view, live, oracle) == live.start
            for label, stops in [*live.presets.items(), ("start over", live.start)]:
                assert checked(view.press(label), live, oracle) == stops, label
            if not slides(view):
                assert len(live.controls) > 4
                assert view.host.locator(".handle, input:enabled").count() == 0
                expect(view.host.locator("xpath=..")).to_contain_text("Use the buttons")
                continue
            if view.host.locator(".handle:visible").count():
                moves = (checked(view.drag_point(0, by, by), live, oracle) for by in (40, -80))
                assert any(stops != live.start for stops in moves), live.title
            for i, control in enumerate(live.controls):
                if control.spec()["slides"]:
                    stop = checked(view.drag(control.name, 0.63), live, oracle)[i]
                    assert 0 < stop < len(control.values) - 1
                else:
                    assert checked(view.choose(control.name, 1), live, oracle)[i] == 1


@every_lesson
def test_a_lesson_fits_a_phone_follows_a_finger_and_is_accessible(browser, site, lesson):
    with opened(browser, site / PAGES[lesson], PHONE) as page:
        for view, (live, oracle) in zip(figures(page), on_the_page(lesson), strict=True):
            if slides(view):
                slider = view.host.locator("input[type=range]").last
                slider.tap(position={"x": slider.bounding_box()["width"] * 0.85, "y": 22})
                first = checked(view, live, oracle)
                slider.tap(position={"x": 2, "y": 22})
            else:
                first = live.start
                view.host.get_by_role("button", name=next(iter(live.presets)), exact=True).tap()
            assert checked(view, live, oracle) != first
            for panel, shown in zip(live.panels, view.host.locator(".panel").all(), strict=True):
                fonts = [each["font"] for layer in panel.layers for each in layer if "font" in each]
                smallest = min(float(re.search(r"(\d+)px", font)[1]) / 10 for font in fonts)
                assert smallest * shown.bounding_box()["width"] / panel.size[0] >= 10, live.title
        assert_fits_a_phone(page)
        assert_accessible(page)


@pytest.mark.parametrize("name", ["index.html", "handout.html"])
def test_the_other_pages_fit_a_phone_and_are_accessible(browser, site, name):
    with opened(browser, site / name, PHONE) as page:
        assert_fits_a_phone(page)
        assert_accessible(page)


def test_a_wide_screen_is_accessible_too(browser, site):
    with opened(browser, site / PAGES["05"]) as page:
        page.get_by_role("button", name="Present").first.click()
        assert_accessible(page)


def test_present_is_remembered_and_fits_every_figure_on_a_projector(browser, site):
    size = "each => parseFloat(getComputedStyle(each).fontSize)"
    with opened(browser, site / PAGES["00"]) as page:
        usual = [page.locator(part).first.evaluate(size) for part in (".card", "main > p")]
        page.locator("figure").get_by_role("button", name="Present").click()
        for name in PAGES.values():
            page.goto((site / name).as_uri())
            assert page.locator("main > p").first.evaluate(size) >= 1.2 * usual[1]
            sizes = [card.evaluate(size) for card in page.locator(".card").all()]
            assert min(sizes) >= 1.1 * usual[0], name
            boxes = page.locator("figure").evaluate_all(
                "all => all.map((each) => each.getBoundingClientRect())"
            )
            assert all(box["height"] <= 720 and box["right"] <= 1280 for box in boxes), name
        page.get_by_role("button", name="Present", pressed=True).first.click()
        page.reload()
        assert page.locator(".card").first.evaluate(size) == usual[0]


def test_an_answer_and_a_solution_stay_hidden_until_opened(browser, site):
    with opened(browser, site / PAGES["02"]) as page:
        options = page.locator(".question").first.locator("details")
        looks = """all => all.map((each) => getComputedStyle(each).backgroundColor
            + getComputedStyle(each.firstElementChild, "::before").backgroundColor)"""
        assert len(set(options.evaluate_all(looks))) == 1
        for option in options.all():
            expect(option.locator("p").first).to_be_hidden()
            option.locator("summary").press("Enter")
            expect(option.get_by_text(re.compile(r"^(Yes|No)\.$"))).to_be_visible()
        assert len(set(options.evaluate_all(looks))) == 2

        solution = page.locator("details", has=page.get_by_text("Solution", exact=True)).first
        expect(solution.locator("pre")).to_be_hidden()
        solution.locator("summary").click()
        expect(solution.locator("pre")).to_be_visible()
        expect(solution.locator("pre")).to_have_text(notebooks.exercises(LESSONS["02"])[0].solution)


def test_without_javascript_each_figure_is_a_still_picture_with_words(browser, site):
    with opened(browser, site / PAGES["02"], java_script_enabled=False) as page:
        pairs = zip(page.locator("figure").all(), figures_with_oracles("02"), strict=True)
        for figure, (live, _) in pairs:
            expect(figure.get_by_text(live.description)).to_be_visible()
            expect(figure.get_by_role("img", name=live.title)).to_be_visible()


def test_a_figure_whose_frames_do_not_come_shows_no_wrong_number(browser, site):
    live, oracle = figures_with_oracles("02")[0]
    with opened(browser, site / "index.html") as page:
        page.route(re.compile(r"-\d+\.js$"), lambda route: route.abort())
        page.goto((site / PAGES["02"]).as_uri())
        view = FigureView(page.locator(".wnm-live").first).into_view()
        checked(view, live, oracle)
        view.drag(live.controls[0].name, 0)
        assert set(view.readouts().values()) == {"…"}
        expect(view.problem()).to_contain_text("have not arrived")


def test_frames_load_only_as_a_figure_nears_and_shift_nothing(browser, site):
    with opened(browser, site / PAGES["05"]) as page:
        height = page.evaluate("document.body.scrollHeight")
        next(figures(page))
        assert page.locator("figure").last.get_attribute("data-loaded") is None
        list(figures(page))
        assert page.evaluate("document.body.scrollHeight") == height


def test_formulas_are_set_in_the_font_that_the_site_carries(browser, site):
    with opened(browser, site / PAGES["05"]) as page:
        page.evaluate("document.fonts.ready")
        tools = page.context.new_cdp_session(page)
        tools.send("DOM.enable")
        tools.send("CSS.enable")
        root = tools.send("DOM.getDocument")["root"]["nodeId"]
        query = {"nodeId": root, "selector": "math :is(mi, mo, mn, mtext)"}
        fonts = [
            font
            for node in tools.send("DOM.querySelectorAll", query)["nodeIds"]
            for font in tools.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]
        ]
        assert {font["isCustomFont"] for font in fonts} == {True}


def test_every_link_leads_to_a_file_of_the_site(site):
    for page in site.glob("*.html"):
        for tag in BeautifulSoup(page.read_bytes(), "html.parser").select("[href], [src]"):
            address = tag.get("href") or tag["src"]
            if address != ADDRESS and not address.startswith("data:"):
                name, _, place = address.partition("#")
                content = (site / (name or page.name)).read_bytes()
                assert not place or f'id="{place}"'.encode() in content, (page.name, address)


@every_lesson
def test_a_page_holds_its_lesson_and_asks_nobody_to_run_it(site, lesson):
    soup = BeautifulSoup((site / PAGES[lesson]).read_bytes(), "html.parser")
    assert len(soup.select(".question")) == len(notebooks.questions(LESSONS[lesson]))
    assert len(soup.select(".question .yes")) == len(soup.select(".question"))
    pointers = soup.select('.note:-soup-contains("checked in") a[href="index.html#notebooks"]')
    assert len(pointers) == len(notebooks.exercises(LESSONS[lesson]))
    assert not re.search(r"Run All|Kernel menu|Not attempted|\*\*[A-Z]|\\[a-z]{3}", soup.get_text())
    files = [site / PAGES[lesson], *site.glob(f"assets/{lesson}_*"), *site.glob("assets/site.*")]
    assert sum(file.stat().st_size for file in files) < 3_000_000


def test_the_upload_form_points_to_its_notebook(site):
    soup = BeautifulSoup((site / PAGES["09"]).read_bytes(), "html.parser")
    (note,) = (each for each in soup.select(".note") if "Uploading" in each.get_text())
    assert LESSONS["09"].name in note.a.get_text()


def test_the_handout_is_one_grey_page_whose_code_gives_the_address(browser, site):
    with opened(browser, site / "handout.html") as page:
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
        page.emulate_media(media="print")
        # A screen smooths text with coloured fringes, unless the text is on a clear layer.
        page.add_style_tag(content="main { opacity: .999; background: none !important }")
        sheet = Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("RGB")
        assert all(max(colour) - min(colour) <= 2 for _, colour in sheet.getcolors(2**24))
        assert [code.text for code in zxingcpp.read_barcodes(sheet)] == [ADDRESS]


def test_the_numbers_on_the_handout_are_true(site):
    rows = BeautifulSoup((site / "handout.html").read_bytes(), "html.parser").select(
        ".numbers tbody tr"
    )
    assert len(rows) == 5
    for row in rows:
        p, *shown = (float(cell.get_text()) for cell in row("td"))
        true = [(1 - p) ** 2, -math.log(p), 2 * p * (1 - p) ** 2, 1 - p]
        assert shown == pytest.approx(true, abs=0.000501)
