"""A figure's frame against that of a lone HTML slider in the same page.

The two take short turns, so the ratio holds on a machine whose speed drifts.
"""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.hand import THROTTLE, lend_hand
from benchmarks.report import table
from tests.support import chromium, lab
from tests.support.lessons import LESSONS
from tests.support.view import FigureView

TURNS, FRAMES = 5, 30
TAKE_TURNS = """async (host, [turns, frames]) => {
    const slider = hand.gripsOf(host).findIndex((grip) => grip.matches(".slider"));
    const [ours, lone, costs] = [hand.ourRig(host, slider), hand.loneRig(host), []];
    await hand.drag(ours, 1000);
    while (costs.length < turns) {
        costs.push([await hand.cost(ours, frames), await hand.cost(lone, frames)]);
    }
    return costs;
}"""


def measure(view: FigureView) -> tuple[float, float, float]:
    """Milliseconds for the figure's first slider and for a lone one, and their ratio."""
    view.page.wait_for_timeout(1000)
    costs = view.host.evaluate(TAKE_TURNS, [TURNS, FRAMES])
    ours, lone = map(median, zip(*costs, strict=True))
    return ours, lone, median(a / b for a, b in costs)


def figures() -> Iterator[tuple[str, float, float, float]]:
    with sync_playwright() as playwright, lab.serve() as server:
        browser = chromium.launch(playwright)
        for lesson, path in LESSONS.items():
            with lab.opened(browser, server, server.add(path)) as notebook:
                notebook.run_all()
                lend_hand(notebook.page)
                devtools = notebook.page.context.new_cdp_session(notebook.page)
                devtools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
                for view in notebook.figures():
                    yield f"{lesson} {view.host.locator('.title').text_content()}", *measure(view)
            server.end_kernels()


def main() -> None:
    rows = list(figures())
    columns = list(zip(*rows, strict=True))[1:]
    rows += [(pick.__name__, *map(pick, columns)) for pick in (min, median, max)]
    table(
        "The main thread's milliseconds on a throttled frame",
        ["figure", "ours", "a lone slider", "ratio"],
        [(*row[:3], f"{row[3]:.2f}") for row in rows],
    )


if __name__ == "__main__":
    main()
