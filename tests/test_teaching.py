"""The talks, the teaching guide and the handout say only what the lessons and their figures do."""

import math
import re
from pathlib import Path

import mistune
import pytest
from bs4 import BeautifulSoup

from tests.support.lessons import run
from why_not_mse.site import handout
from why_not_mse.site.edition import Edition
from why_not_mse.site.talk import Talk

DOCS = Path(__file__).parents[1] / "docs"
NUMBER = r"infinity|\d[\d,]*(?:\.\d+)?(?:e-\d+)?%?"
ORDINALS = {"first": 0, "second": 1, "fourth": 3, "last": -1}
NEEDS_PYTHON = r"Run All|Shift\+Enter|[Kk]ernel|Upload|then draws|then shades|then fitted|[Ee]dit "
every_length = pytest.mark.parametrize("minutes", [20, 45, 90])


@pytest.fixture(scope="module")
def edition():
    return Edition.read(None, None)


def soup(html):
    return BeautifulSoup(html, "html.parser")


def parsed(path):
    return soup(mistune.html(path.read_text(encoding="utf-8")))


def marked(section, tag):
    return [" ".join(each.get_text().split()) for each in section.find_all(tag)]


def talk_of(edition, minutes):
    return next(talk for talk in edition.talks if talk.page == f"talk-{minutes}.html")


def figure_of(shown):
    """The live figure that a step's cell makes, known by the name that the cell calls."""
    called = set(re.findall(r"(\w+)\(", soup(shown.cell.source[1]).get_text()))
    made = run(shown.lesson.number)[1] if shown.cell.run is not None else []
    return next((live for live in made if live.name in called), None)


def assert_names_what_is_there(words, live):
    """Each bold word is a button, and each number in code type is shown once those before it
    have been pressed."""
    spec, stops = live.spec(), live.start
    buttons = dict(spec["presets"])
    if spec["play"] is not None:
        buttons["Play"] = [None] * len(stops)
    for at, control in enumerate(spec["controls"]):
        for stop, option in enumerate([] if control["slides"] else control["texts"]):
            buttons[option] = [stop if each == at else None for each in range(len(stops))]

    def numbers():
        return set(re.findall(NUMBER, " ".join(row[1] for row in live.frame(stops)["readouts"])))

    shown, pressing = numbers(), False
    for tag in words(["strong", "code"]):
        text = " ".join(tag.get_text().split())
        if tag.name == "strong":
            assert text in buttons, live.title
            pairs = zip(buttons[text], stops, strict=True)
            stops = tuple(now if stop is None else stop for stop, now in pairs)
            shown = numbers() | (shown if pressing else set())
        else:
            assert text in shown, live.title
        pressing = tag.name == "strong"


def test_the_shipped_lessons_and_talks_are_built_with_nothing_left_out(edition):
    assert edition.remarks == []


@every_length
def test_a_talk_fills_its_time_between_the_two_tables_and_reaches_p_minus_y(edition, minutes):
    talk = talk_of(edition, minutes)
    cells = [[shown.cell.names[0] for shown in step.shown] for step in talk.steps]
    assert talk.minutes == minutes
    assert (cells[0], cells[-1]) == (["four-models"], ["four-models-again"])
    (climax,) = (step for step, ids in zip(talk.steps, cells, strict=True) if "p-minus-y" in ids)
    assert "p−y" in soup(climax.shown[0].parts[0][1]).get_text() and not climax.optional
    assert all(step.notes for step in talk.steps)


@pytest.mark.slow
@every_length
def test_the_notes_name_a_figures_own_buttons_and_numbers(edition, minutes):
    for step in talk_of(edition, minutes).steps:
        notes = soup(step.notes)
        if live := next(filter(None, map(figure_of, step.shown)), None):
            assert marked(notes, ["strong", "code"]), live.title
            assert_names_what_is_there(notes, live)
        else:
            assert marked(notes, ["strong", "code"]) == []


@pytest.mark.slow
def test_the_answers_to_sceptics_name_a_figures_own_buttons_and_numbers():
    table = parsed(DOCS / "teaching.md").find("h2", string="Sceptics").find_next("table")
    cells = table.select("td:has(strong)")
    assert cells
    for cell in cells:
        lesson, place = re.match(r"Lesson (\d\d), (\w+) figure", cell.get_text()).groups()
        assert_names_what_is_there(cell, run(lesson)[1][ORDINALS[place]])


def test_no_page_asks_for_what_needs_python(edition):
    for lesson in edition.lessons:
        prose = [cell.source[1] for cell in lesson.cells if cell.source[0] in ("prose", "question")]
        assert re.findall(NEEDS_PYTHON, soup("".join(prose)).get_text()) == [], lesson.path.name


def test_the_talk_in_the_docs_is_built_and_borrows_its_notes(edition, tmp_path):
    path = tmp_path / "talk-evening.toml"
    path.write_text(parsed(DOCS / "site.md").select_one(".language-toml").get_text())
    talk = Talk.read(path, edition.lessons)
    assert (talk.minutes, talk.missing) == (10, [])
    assert talk.steps[0].notes in [step.notes for step in talk_of(edition, 45).steps]
    assert talk.steps[1].notes.startswith("<p>Let someone else")


def test_the_numbers_on_the_handout_are_true():
    rows = handout.contents(None)["rows"]
    assert len(rows) == 5
    for p, *shown in (map(float, row) for row in rows):
        true = [(1 - p) ** 2, -math.log(p), 2 * p * (1 - p) ** 2, 1 - p]
        assert shown == pytest.approx(true, abs=0.000501)
    words = Path(handout.__file__).with_name("templates").joinpath("handout.html").read_text()
    entropies = [-s * math.log(s) - (1 - s) * math.log(1 - s) for s in (0.5, 0.01)]
    assert "even classes that is {:.3f}, but with 1% dogs it is {:.3f}".format(*entropies) in words


@pytest.mark.parametrize("name", ["teaching.md", "site.md"])
def test_every_link_reaches_a_page_and_its_heading(name):
    for link in parsed(DOCS / name).find_all("a"):
        file, _, place = link["href"].partition("#")
        page = DOCS / (file or name)
        assert page.exists()
        if place:
            headings = marked(parsed(page), ["h1", "h2", "h3"])
            assert place in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
