"""What the page keeps each time a cell is run again."""

from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from benchmarks.report import table
from tests.support import chromium, lab
from tests.support.view import outwait

RUNS = 100
# A cell, and an element that its output shows once it is ready.
CELLS = {
    "display(1, 2, 3)": ".jp-OutputArea pre",  # Three outputs, as a figure has.
    "figures.one_dog()": ".wnm-live",
    "figures.melt_the_step()": ".wnm-live",
    "figures.own_data()": ".wnm-live",
    "ipywidgets.IntSlider()": ".noUi-handle",
}
RERUN = """const [runs, ready] = arg;
panel.content.activeCellIndex = 1;
for (let run = 0; run < runs; run++) {
    await jupyterapp.commands.execute("notebook:run-cell");
    while (!document.querySelector(ready)) await new Promise(requestAnimationFrame);
}"""
# Compiled code is in the heap too, and takes many hundreds of runs to settle.
NO_COMPILERS = "--js-flags=--no-opt --no-maglev --no-sparkplug"


def heap_after_reruns(notebook: lab.Notebook, ready: str) -> float:
    notebook.js(RERUN, [RUNS, ready])
    outwait(notebook.page, "PATIENCE_MS")
    devtools = notebook.page.context.new_cdp_session(notebook.page)
    devtools.send("HeapProfiler.collectGarbage")
    return devtools.send("Runtime.getHeapUsage")["usedSize"]


def rows() -> Iterator[list[object]]:
    with sync_playwright() as playwright, lab.serve() as server:
        browser = chromium.launch(playwright, NO_COMPILERS)
        for cell, ready in CELLS.items():
            name = server.add(["import ipywidgets\nfrom helpers import figures", cell])
            with lab.opened(browser, server, name) as notebook:
                notebook.run_all()
                early, late = (heap_after_reruns(notebook, ready) for _ in range(2))
            server.end_kernels()
            yield [f"`{cell}`", late / 1e6, (late - early) / RUNS / 1e3]


def main() -> None:
    heads = ["cell", f"MB after {2 * RUNS} runs", f"kB a run, over the last {RUNS}"]
    table("The page's JavaScript heap", heads, rows())


if __name__ == "__main__":
    main()
