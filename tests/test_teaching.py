"""The teaching guide's plans add up, and what it tells a teacher to show is in the lessons."""

import re
from itertools import accumulate, takewhile
from pathlib import Path

import mistune
import pytest
from bs4 import BeautifulSoup

from tests.support.lessons import LESSONS, run
from tests.support.notebooks import cells

GUIDE = Path(__file__).parents[1] / "docs" / "teaching.md"
NUMBER = r"infinity|\d[\d,]*(?:\.\d+)?(?:e-\d+)?"


def parsed(path):
    return BeautifulSoup(mistune.html(path.read_text(encoding="utf-8")), "html.parser")


def words(tag):
    return " ".join(tag.get_text().split())


def marked(section, tag):
    return [words(each) for each in section.find_all(tag)]


def anchor(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def sections(chapter):
    """What stands under each of a chapter's smaller headings."""
    after = parsed(GUIDE).find("h2", string=chapter).find_next_siblings()
    found = {}
    for tag in takewhile(lambda tag: tag.name != "h2", after):
        if tag.name == "h3":
            found[words(tag)] = BeautifulSoup("", "html.parser")
        elif found:
            next(reversed(found.values())).append(tag)
    return found


PLANS, PARTS, SCEPTICS = map(sections, ["Plans", "The parts", "Sceptics"])
SHOWN = {name: each for name, each in (PARTS | SCEPTICS).items() if each.find(["em", "strong"])}


def lesson_of(section):
    """The lesson named last before the figure's title, or last of all if there is no figure."""
    return re.findall(r"[Ll]esson\s+(\d\d)", str(section).partition("<em>")[0])[-1]


def figure_of(section):
    (title,) = marked(section, "em")
    return {figure.title: figure for figure in run(lesson_of(section))[1]}[title]


def buttons(figure):
    """Where each of a figure's buttons takes its sliders."""
    spec = figure.spec()
    found = dict(spec["presets"])
    if spec["play"] is not None:
        found["Play"] = figure.start
    for at, control in enumerate(spec["controls"]):
        if not control["slides"]:
            for stop, option in enumerate(control["texts"]):
                found[option] = (*figure.start[:at], stop, *figure.start[at + 1 :])
    return found


@pytest.mark.parametrize("length", [90, 45, 20])
def test_a_plan_fills_its_length_and_each_cut_line_falls_within_its_part(length):
    rows = [marked(row, "td") for row in PLANS[f"{length} minutes"].select("tbody tr")]
    minutes = [int(row[1]) for row in rows]
    assert [int(row[0]) for row in rows] + [length] == [0, *accumulate(minutes)]
    cuts = [(int(cut) - int(start), int(lasts)) for start, lasts, _, cut in rows if cut]
    assert cuts
    assert all(0 < late < lasts for late, lasts in cuts)


def test_the_plans_use_every_part_and_no_other():
    assert {name for plan in PLANS.values() for name in marked(plan, "a")} == set(PARTS)


@pytest.mark.parametrize("name", SHOWN)
def test_a_named_figure_has_the_buttons_and_they_show_the_numbers(name):
    figure = figure_of(SHOWN[name])
    places, pressed = buttons(figure), marked(SHOWN[name], "strong")
    assert pressed
    assert set(pressed) <= set(places)
    readouts = [row[1] for label in pressed for row in figure.frame(places[label])["readouts"]]
    assert set(marked(SHOWN[name], "code")) <= set(re.findall(NUMBER, " ".join(readouts)))


@pytest.mark.parametrize("name", PARTS)
def test_a_part_asks_and_expects_and_quotes_only_its_lessons_wrong_options(name):
    part = PARTS[name]
    ask, expect, _ = marked(part, "li")
    assert ask.startswith("Ask") and expect.startswith("Expect")
    source = "\n".join(cell.source for cell in cells(LESSONS[lesson_of(part)]))
    for option in re.findall(r'"(.+?)"', expect):
        assert f"<summary>{option}</summary>\n\n**No.**" in source
    for exercise in re.findall(r"my_\w+", words(part)):
        assert f"def {exercise}(" in source


def test_every_link_reaches_a_page_and_its_heading():
    broken = []
    for link in parsed(GUIDE).find_all("a"):
        file, _, place = link["href"].partition("#")
        page = GUIDE.with_name(file or GUIDE.name)
        headings = marked(parsed(page), ["h1", "h2", "h3"]) if page.exists() else []
        if not headings or (place and place not in map(anchor, headings)):
            broken.append(link["href"])
    assert not broken
