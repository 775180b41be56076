"""Every control of every figure, dragged in a JupyterLab that is 150 ms from its kernel."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from statistics import median
from typing import Any

from playwright.sync_api import Locator

from benchmarks.hand import Point, along, far_away, jupyter, pictures_a_second, to_and_fro
from benchmarks.report import table, target
from tests.support.kernel import figures_shown
from tests.support.lab import Notebook
from tests.support.lessons import LESSONS
from tests.support.view import FigureView

GRIPS = ".slider input, .choice, .handle:visible"
# A real click takes three messages to the browser, which is too slow to give one on each frame.
PICK_UNDER_THE_MOUSE = """choice => choice.addEventListener(
    "pointermove", (event) => event.target.closest("label")?.querySelector("input").click())"""
A_MILLION_ROWS = """import numpy as np
from helpers import judge
dice = np.random.default_rng(0)
p = dice.random(1_000_000)
judge(dice.random(len(p)) < p, p)"""


def middle(element: Locator) -> Point:
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def slider_route(slider: Locator) -> Iterator[Point]:
    last, now, em = slider.evaluate(
        "input => [+input.max, +input.value, parseFloat(getComputedStyle(input).fontSize)]"
    )
    return along(slider, last + 1, now, inset=0.7 * em)


def point_route(view: FigureView, grip: Locator, handles: Sequence[Any]) -> Iterator[Point]:
    """A point goes round its panel like a billiard ball, by one stop of each of its controls."""
    index = grip.evaluate(
        "grip => [...grip.getRootNode().querySelectorAll('.handle')].indexOf(grip)"
    )
    box, stops = grip.locator("..").bounding_box(), view.stops()
    routes = [repeat(at) for at in middle(grip)]
    for each in handles[index]["axes"]:
        edge, size = (box["y"], box["height"]) if each["axis"] else (box["x"], box["width"])
        places = [edge + size * snap for snap in each["snaps"]]
        distinct = list(dict.fromkeys(places))
        routes[each["axis"]] = to_and_fro(distinct, distinct.index(places[stops[each["control"]]]))
    return zip(*routes, strict=False)


def measure(view: FigureView, index: int, handles: Sequence[Any]) -> tuple[str, float]:
    """A control's name, and its exact pictures a second."""
    grip = view.host.locator(GRIPS).nth(index)
    grip.scroll_into_view_if_needed()
    view.page.wait_for_timeout(700)  # Finding that the page is still took the rest of a second.
    if name := grip.get_attribute("name"):
        return name, pictures_a_second(view.host, slider_route(grip))
    if name := grip.get_attribute("aria-label"):
        grip.evaluate(PICK_UNDER_THE_MOUSE)
        route = to_and_fro([middle(option) for option in grip.locator("label").all()], 0)
        return name, pictures_a_second(view.host, route, press=False)
    return "a point", pictures_a_second(view.host, point_route(view, grip, handles))


def figure_rates(notebook: Notebook, cell: int, handles: Sequence[Any]) -> list[tuple[str, float]]:
    """Each control gets a new copy of the figure, so that no drag gains from the one before."""
    rates = []
    for index in range(notebook.figure(cell).host.locator(GRIPS).count()):
        notebook.run(cell)
        view = notebook.figure(cell)
        name, rate = measure(view, index, handles)
        rates.append((f"{view.host.locator('.title').text_content()} ({name})", rate))
    return rates


def row(where: str, rates: list[tuple[str, float]]) -> list[object]:
    name, worst = min(rates, key=lambda each: each[1])
    typical = median(rate for _, rate in rates)
    return [where, len(rates), typical, worst, name, target("57", worst >= 57)]


def rows(lessons: Sequence[str]) -> Iterator[list[object]]:
    with jupyter() as (browser, server):
        for lesson in lessons:
            handles = [live.spec()["handles"] for live in figures_shown(LESSONS[lesson])]
            with far_away(browser, server, LESSONS[lesson]) as notebook:
                figures = zip(notebook.figure_cells(), handles, strict=True)
                rates = [rate for each in figures for rate in figure_rates(notebook, *each)]
            yield row(lesson, rates)
        if "11" in lessons:
            with far_away(browser, server, [A_MILLION_ROWS, ""]) as notebook:
                notebook.run(0)
                yield row("`judge`, a million rows", [measure(notebook.figure(0), -1, [])])


def main(lessons: Sequence[str]) -> None:
    heads = ["lesson", "controls", "median", "worst", "the worst control", "target"]
    table("Every control: exact pictures a second at 150 ms", heads, rows(lessons))
