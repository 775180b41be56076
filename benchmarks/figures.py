"""Every control of every figure, in JupyterLab over three links and on the site."""

import argparse
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from benchmarks.hand import LINKS, THROTTLE, Drag, drag, lend_hand, set_link
from benchmarks.report import met, table
from tests.support import chromium, lab, site
from tests.support.lessons import LESSONS
from tests.support.relay import relayed
from tests.support.view import FigureView

SITE = "site"
BIG_TABLE = """import numpy as np, pandas as pd
from helpers import compare, figures
dice = np.random.default_rng(0)
table = pd.DataFrame({"x": dice.normal(size=100_000)})
table["y"] = table.x + dice.logistic(size=len(table)) > 0
result = compare(table, "y", ["x"])"""


class Result(NamedTuple):
    where: str
    control: str
    plain: Drag
    throttled: Drag


def controls(where: str, lesson: str, fresh: Callable[[], FigureView]) -> Iterator[Result]:
    """Each control is grabbed one second after a new copy of its figure comes into view."""
    index, count = 0, 1
    while index < count:
        view = fresh()
        view.page.wait_for_timeout(700)  # Finding that the page is still took the rest.
        count = view.host.evaluate("host => hand.gripsOf(host).length")
        if not count:
            return
        rig = view.host.evaluate_handle("(host, index) => hand.ourRig(host, index)", index)
        plain, throttled = (drag(view.page, rig, rate) for rate in (1, THROTTLE))
        title = view.host.locator(".title").text_content()
        yield Result(
            where, f"{lesson} {title}: {rig.evaluate('rig => rig.name')}", plain, throttled
        )
        index += 1


def in_lab(browser: Browser, lessons: Sequence[str], links: Sequence[str]) -> Iterator[Result]:
    def rerun(notebook: lab.Notebook, cell: int) -> FigureView:
        notebook.run(cell)
        return notebook.figure(cell)

    sources: dict[str, Path | list[str]] = {lesson: LESSONS[lesson] for lesson in lessons}
    if "09" in lessons:
        sources["100,000 rows"] = [BIG_TABLE, "figures.threshold(result)"]
    with lab.serve() as server, relayed(server.port) as relay:
        for lesson, source in sources.items():
            set_link(relay, "local")
            with lab.opened(browser, server, server.add(source), relay.port) as notebook:
                notebook.run_all()
                lend_hand(notebook.page)
                for link in links:
                    set_link(relay, link)
                    for cell in notebook.figure_cells():
                        yield from controls(link, lesson, partial(rerun, notebook, cell))
            server.end_kernels()


def on_site(browser: Browser, lessons: Sequence[str]) -> Iterator[Result]:
    from why_not_mse.site import build

    def start_over(view: FigureView) -> FigureView:
        return view.into_view().press("start over").settled()

    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        for lesson in lessons:
            page.goto(Path(folder, LESSONS[lesson].name).with_suffix(".html").as_uri())
            lend_hand(page)
            for view in site.figures(page):
                yield from controls(SITE, lesson, partial(start_over, view))


def summaries(place: str, results: list[Result]) -> Iterator[list[object]]:
    """A point that moves in two dimensions needs a whole grid of frames, so it is told apart."""
    for kind, free in (("sliders, choices, points on a line", False), ("free points", True)):
        found = [
            e for e in results if e.where == place and e.control.endswith("free point") == free
        ]
        if found:
            yield summary(f"{place}: {kind}", found)


def summary(where: str, results: list[Result]) -> list[object]:
    rates = [each.plain.exact for each in results]
    slowed = [each.throttled.exact for each in results]
    share = min(each.plain.share for each in results)
    holds = min(rates) >= 57 and min(slowed) >= 45 and share >= 0.95
    figures = [median(rates), min(rates), median(slowed), min(slowed), f"{share:.0%}"]
    return [where, len(results), *figures, met(holds)]


def main(lessons: Sequence[str] = tuple(LESSONS), places: Sequence[str] = (*LINKS, SITE)) -> None:
    results = []

    def rows(browser: Browser) -> Iterator[list[object]]:
        links = [place for place in places if place != SITE]
        runs = [in_lab(browser, lessons, links)] if links else []
        for run in [*runs, *([on_site(browser, lessons)] if SITE in places else [])]:
            for each in run:
                results.append(each)
                share = f"{each.plain.share:.0%}"
                yield [each.where, each.control, each.plain.exact, each.throttled.exact, share]

    with sync_playwright() as playwright:
        heads = ["where", "control", "exact pictures a second", "throttled", "exact share"]
        table("Every control", heads, rows(chromium.launch(playwright)))
    table(
        "Exact pictures a second. Targets for the worst: 57, 45 throttled, and a share of 95%",
        [
            "where",
            "controls",
            "median",
            "worst",
            "throttled median",
            "throttled worst",
            "worst share",
            "",
        ],
        [row for place in places for row in summaries(place, results)],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", nargs="+", choices=LESSONS, default=list(LESSONS))
    parser.add_argument("--places", nargs="+", choices=[*LINKS, SITE], default=[*LINKS, SITE])
    main(**vars(parser.parse_args()))
