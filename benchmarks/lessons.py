"""What a lesson costs to start and to keep open: imports, Run All and memory."""

import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
from playwright.sync_api import Browser, sync_playwright

from benchmarks.report import met, table
from tests.support import chromium, lab
from tests.support.lessons import LESSONS, run

# Each figure is shown as Jupyter shows any matplotlib figure, at the size of our still picture.
STILL_ONLY = """import helpers.live as live
from IPython.core.pylabtools import print_figure
from IPython.display import Image, display
def build(self, update, moving, **options):
    update(**{name: each.value for name, each in options.items() if hasattr(each, "value")})
    self.figures = dict.fromkeys(artist.figure for artist in [*options.get("panels", []), *moving])
def show(self):
    for figure in self.figures:
        display(Image(print_figure(figure, dpi=108)))
live.Live.__init__, live.Live._ipython_display_, live.Live.__repr__ = build, show, object.__repr__
"""
IMPORTS = {
    "import helpers": "import matplotlib, ipywidgets",
    "from helpers import figures": "import matplotlib.pyplot, ipywidgets",
}


def import_seconds(statement: str) -> float:
    timed = f"import time; t = time.perf_counter(); {statement}; print(time.perf_counter() - t)"
    return min(float(subprocess.check_output([sys.executable, "-c", timed])) for _ in range(7))


def run_all_seconds(browser: Browser, server: lab.Server, lesson: str, prelude: str) -> list[float]:
    """On a new kernel, then the quickest of two more runs. `prelude` joins the first code cell."""
    with lab.opened(browser, server, server.add(LESSONS[lesson])) as notebook:
        notebook.js(
            """const cell = [...panel.model.cells].find((cell) => cell.type === "code").sharedModel;
            cell.setSource(arg + cell.getSource())""",
            prelude,
        )
        times = []
        for _ in range(3):
            notebook.page.wait_for_timeout(1500)
            began = time.perf_counter()
            notebook.run_all()
            times.append(time.perf_counter() - began)
        outputs = [output for cell in notebook.cells() for output in cell.get("outputs", [])]
        assert not [output for output in outputs if output["output_type"] == "error"]
    server.end_kernels()
    return [times[0], min(times[1:])]


def memory(browser: Browser) -> list[list[object]]:
    """Resident megabytes, with every lesson open and every control used."""
    with lab.serve() as server, ExitStack() as tabs:
        for lesson, path in LESSONS.items():
            notebook = tabs.enter_context(lab.opened(browser, server, server.add(path)))
            notebook.run_all()
            for view, live in zip(notebook.figures(), run(lesson)[1], strict=True):
                list(view.tour(live))
        process = psutil.Process(server.pid)
        alone = process.memory_info().rss / 1e6
        kernels = [child.memory_info().rss / 1e6 for child in process.children()]
    sizes = [
        ("the largest kernel", max(kernels), 200),
        ("the server with that lesson", alone + max(kernels), 450),
        (f"the server with all {len(kernels)} lessons", alone + sum(kernels), 2000),
    ]
    return [[name, round(size), limit, met(size <= limit)] for name, size, limit in sizes]


def main() -> None:
    ratios = [(a, b, import_seconds(a) / import_seconds(b)) for a, b in IMPORTS.items()]
    table(
        "Imports. Target: at most 1.2",
        ["ours", "against", "ratio", ""],
        [(f"`{a}`", f"`{b}`", f"{ratio:.2f}", met(ratio <= 1.2)) for a, b, ratio in ratios],
    )
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)

        def run_all(server: lab.Server, lesson: str) -> list[object]:
            ours, still = (run_all_seconds(browser, server, lesson, p) for p in ("", STILL_ONLY))
            first, again = (a / b for a, b in zip(ours, still, strict=True))
            return [lesson, ours[0], f"{first:.2f}", f"{again:.2f}", met(max(first, again) <= 2)]

        with lab.serve() as server:
            table(
                "Run All, against still matplotlib pictures. Target: at most 2",
                ["lesson", "seconds, new kernel", "ratio, new kernel", "ratio, run again", ""],
                (run_all(server, lesson) for lesson in LESSONS),
            )
        table("Memory", ["what", "MB", "limit", ""], memory(browser))


if __name__ == "__main__":
    main()
