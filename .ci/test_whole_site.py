"""The real lessons and talks as a site, opened from files with the network off."""

# ruff: noqa: F811

import io
import re

import pytest
import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix

from helpers import judge
from tests.conftest import browser, driver  # noqa: F401
from tests.support import notebooks
from tests.support.lessons import LESSONS, assert_reads, figures_with_oracles, run
from tests.support.site import ADDRESS, PHONE, figures, opened, parsed, whole_site

PAGES = {lesson: f"{path.stem}.html" for lesson, path in LESSONS.items()}
NARROWEST = {"width": 320, "height": 568}
every_lesson = pytest.mark.parametrize("lesson", LESSONS)
every_talk = pytest.mark.parametrize("name", ["talk-20.html", "talk-45.html", "talk-90.html"])

# A link within a sentence is as tall as its line, and is left out.
SMALL_TARGETS = """targets => targets
    .filter((each) => each.checkVisibility() && !each.closest("p, .lesson li"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML)"""
TARGETS = "a, button, summary, input[type=range], .choice label, .handle"
TOO_WIDE = """all => all
    .filter((each) => each.checkVisibility())
    .filter((each) => each.getBoundingClientRect().right > 320.5
        || each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.outerHTML.slice(0, 200))"""
# Whether a control can be touched where it is, with the pictures and numbers on the screen too.
WITH_ITS_RESULTS = """control => {
    const [root, box] = [control.getRootNode(), control.getBoundingClientRect()];
    const touched = root.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return control.contains(touched) && [...root.querySelectorAll(".panel, .number")]
        .map((each) => each.getBoundingClientRect())
        .every(({ top, bottom }) => top >= -1 && bottom <= innerHeight + 1);
}"""
SIZE = "each => parseFloat(getComputedStyle(each).fontSize)"
OPEN_FOLDS = "folds => folds.forEach((fold) => (fold.open = true))"


@pytest.fixture(scope="module")
def site():
    return whole_site()


def on_the_page(page, lesson):
    """Each figure in view, with the notebook's own and its oracle."""
    # Only a notebook has the upload form.
    pairs = [pair for pair in figures_with_oracles(lesson) if pair[0].name != "own_data"]
    if lesson == "11":
        pairs.append(judged())
    return zip(figures(page), pairs, strict=True)


def judged():
    """The figure under `judge`'s report, which is made only when that is displayed."""
    cells = run("11")[0]
    model = LogisticRegression(class_weight="balanced").fit(cells["X_train"], cells["y_train"])
    y, p = cells["y_test"], model.predict_proba(cells["X_test"])[:, 1]

    def oracle(threshold):
        (_, false_positives), (false_negatives, _) = confusion_matrix(y, p >= threshold)
        return {"false positives": false_positives, "false negatives": false_negatives}

    return judge(y, p).figure(), oracle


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
    shown = view.readouts()
    for label, _, size, _ in live.frame(stops)["readouts"]:
        if size == "sentence":
            shown[label] = view.host.locator(".sentence").text_content()
    assert_reads(shown, oracle(**live.values(stops)))
    return stops


def assert_fits_the_narrowest_phone(page):
    page.set_viewport_size(NARROWEST)
    page.locator("details").evaluate_all(OPEN_FOLDS)
    page.wait_for_function("document.documentElement.scrollWidth === 320")
    assert page.locator(".formula > math, pre, .table, img, button").evaluate_all(TOO_WIDE) == []
    assert page.locator(TARGETS).evaluate_all(SMALL_TARGETS) == []


def assert_controls_stay_with_their_results(view):
    for control in view.host.locator(".rail, .choice label, .buttons button").all():
        control.evaluate("each => each.scrollIntoView({block: 'end'})")
        assert control.evaluate(WITH_ITS_RESULTS), view.host.locator(".title").text_content()


def assert_accessible(page):
    page.locator("main details").evaluate_all(OPEN_FOLDS)
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


@every_lesson
def test_every_figure_follows_the_mouse_and_shows_the_right_loss(browser, site, lesson):
    with opened(browser, site / PAGES[lesson]) as page:
        assert page.locator("figure[data-reach=singly]").count() == 0
        for view, (live, oracle) in on_the_page(page, lesson):
            assert checked(view, live, oracle) == live.start
            for label, stops in live.presets.items():
                assert checked(view.press(label), live, oracle) == stops, label
                view.press("start over")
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
        for view, (live, oracle) in on_the_page(page, lesson):
            assert_controls_stay_with_their_results(view)
            control = view.host.locator(".rail, .choice label:not(:has(:checked))").last
            control.tap(position={"x": control.bounding_box()["width"] * 0.85, "y": 22})
            first = checked(view, live, oracle)
            control.tap(position={"x": 5, "y": 22})
            assert checked(view, live, oracle) != first
            for panel, shown in zip(live.panels, view.host.locator(".panel").all(), strict=True):
                fonts = [each["font"] for layer in panel.layers for each in layer if "font" in each]
                smallest = min(float(re.search(r"(\d+)px", font)[1]) / 10 for font in fonts)
                assert smallest * shown.bounding_box()["width"] / panel.size[0] >= 10, live.title
        assert_fits_the_narrowest_phone(page)
        assert_accessible(page)


@pytest.mark.parametrize("name", ["index.html", "handout.html"])
def test_the_other_pages_fit_a_phone_and_are_accessible(browser, site, name):
    with opened(browser, site / name, PHONE) as page:
        assert_fits_the_narrowest_phone(page)
        assert_accessible(page)


def test_a_wide_screen_is_accessible_too(browser, site):
    with opened(browser, site / PAGES["05"]) as page:
        page.get_by_role("button", name="Present").first.click()
        assert_accessible(page)


def test_present_is_remembered_and_fits_every_figure_on_a_projector(browser, site):
    with opened(browser, site / PAGES["00"]) as page:
        usual = [page.locator(part).first.evaluate(SIZE) for part in (".card", "main > p")]
        page.locator("figure").get_by_role("button", name="Present").click()
        for name in PAGES.values():
            page.goto((site / name).as_uri())
            assert page.locator("main > p").first.evaluate(SIZE) >= 1.2 * usual[1]
            sizes = [card.evaluate(SIZE) for card in page.locator(".card").all()]
            assert min(sizes) >= 1.1 * usual[0], name
            boxes = page.locator("figure").evaluate_all(
                "all => all.map((each) => each.getBoundingClientRect())"
            )
            assert all(box["height"] <= 720 and box["right"] <= 1280 for box in boxes), name
        page.get_by_role("button", name="Present", pressed=True).first.click()
        page.reload()
        assert page.locator(".card").first.evaluate(SIZE) == usual[0]


@every_talk
def test_by_keyboard_each_step_fills_one_screen_in_large_type_and_works(browser, site, name):
    fits = "each => each.scrollHeight <= each.clientHeight && each.scrollWidth <= each.clientWidth"
    with opened(browser, site / name) as page:
        steps = page.locator(".step").all()
        for number, step in enumerate(steps):
            expect(step).to_be_visible()
            screen, folds = step.locator(".screen"), step.locator("details").all()
            assert screen.evaluate(fits), number
            least = 20 if step.locator("figure").count() else 26
            assert step.locator(".content").evaluate(SIZE) >= least, number
            for key, fold in enumerate(folds, 1):
                page.keyboard.press(str(key))
                assert fold.evaluate("each => each.open") and screen.evaluate(fits), number
            for view in figures(step):
                page.keyboard.press("Tab")
                page.keyboard.press("End")
                page.keyboard.press("ArrowLeft")
                moved = view.settled().stops()
                page.keyboard.press(str(view.host.locator(".buttons button").count()))
                assert view.settled().stops() != moved and screen.evaluate(fits), number
            page.keyboard.press("n")
            expect(step.locator(".notes")).to_be_in_viewport(ratio=0.99)
            assert screen.evaluate(fits), number
            page.keyboard.press("n")
            page.keyboard.press("PageDown" if step.locator("figure").count() else "ArrowRight")
        assert page.url.endswith(f"#{len(steps) - 1}")
        assert_accessible(page)


@every_talk
def test_a_phone_follows_each_step_of_a_talk(browser, site, name):
    with opened(browser, site / name, PHONE) as page:
        for number, step in enumerate(page.locator(".step").all()):
            if number:
                page.get_by_role("button", name="Next step").tap()
            expect(step).to_be_visible()
            page.set_viewport_size(PHONE["viewport"])
            for view in figures(step):
                assert_controls_stay_with_their_results(view)
            assert_fits_the_narrowest_phone(page)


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
        for tag in parsed(page).select("[href], [src], [data-frames]"):
            address = tag.get("href") or tag.get("src") or tag["data-frames"]
            if not address.startswith(("data:", "http")):
                name, _, place = address.partition("#")
                content = (site / (name or page.name)).read_bytes()
                assert not place or f'id="{place}"'.encode() in content, (page.name, address)


@every_lesson
def test_a_page_holds_its_lesson_and_asks_nobody_to_run_it(site, lesson):
    soup = parsed(site / PAGES[lesson])
    assert len(soup.select(".question")) == len(notebooks.questions(LESSONS[lesson]))
    assert len(soup.select(".question .yes")) == len(soup.select(".question"))
    pointers = soup.select('.note:-soup-contains("checked in") a[href="index.html#notebooks"]')
    assert len(pointers) == len(notebooks.exercises(LESSONS[lesson]))
    assert not re.search(r"Run All|Kernel menu|Not attempted|\*\*[A-Z]|\\[a-z]{3}", soup.get_text())
    files = [site / PAGES[lesson], *site.glob(f"assets/{lesson}_*"), *site.glob("assets/site.*")]
    assert sum(file.stat().st_size for file in files) < 3_000_000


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
