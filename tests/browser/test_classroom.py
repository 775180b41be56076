"""What a class does to a notebook. Each case ends in a right picture or in plain words."""

import os
import re
import signal
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from tests.support import lab
from tests.support.relay import relayed
from tests.support.view import outwait

SET_UP = """import numpy as np
from ipywidgets import IntSlider
from helpers import Live, figures, panel
def mse(y, p): return np.mean((y - p) ** 2)"""
DOG = "figures.one_dog(loss=mse)"
# Too many positions to draw ahead, so that a second slider is sure to need the kernel.
GRID = """y, p = np.array([100.0]), np.array([1.0])
def loss(y, p): return np.mean((y - p) ** 2)
(dot,) = panel(xlim=(0, 60), ylim=(0, 60)).plot([], [], "o")
def update(a, b):
    dot.set_data([a], [b])
    return {"loss": int(loss(y, (a + b) * p))}
sliders = {"a": IntSlider(max=60), "b": IntSlider(max=60)}
grid = Live(update, [dot], presets={"far": {"a": 60, "b": 60}}, **sliders)
grid"""
SLOW_TO_LOAD = """() => {
    const wait = "await new Promise((done) => setTimeout(done, 2500));";
    window.Blob = class extends Blob {
        constructor(parts, options) {
            super(options?.type === "text/javascript" ? [wait, ...parts] : parts, options);
        }
    };
}"""
COUNT_NEW_LINKS = """window.links = 0;
panel.sessionContext.iopubMessage.connect((_, { header }) => {
    links += header.msg_type === "comm_open";
})"""
WAIT = {"timeout": 90_000}
ADVICE = re.compile("Python is not answering.*Restart Kernel and Run All Cells")


@pytest.fixture(scope="module", params=["lab", "notebook"])
def app(request):
    return request.param


@pytest.fixture(scope="module")
def jupyter(app):
    with lab.serve(app=app) as server:
        yield server


@pytest.fixture
def running(browser, jupyter, app):
    @contextmanager
    def run(*cells, **options):
        with lab.opened(browser, jupyter, jupyter.add([SET_UP, *cells]), app=app, **options) as it:
            it.errors.clear()  # Notebook 7 throws one of its own as it loads, before any cell runs.
            it.run_all()
            yield it

    yield run
    jupyter.end_kernels()


def assert_dog_follows(view):
    assert view.drag("output", 1).settled().readouts()["cost"] == "4.000"
    assert view.press("output 0").settled().readouts()["cost"] == "1.000"


def assert_grid_right(view):
    a, b = view.settled().stops()
    assert view.readouts() == {"loss": f"{(100 - a - b) ** 2:,}"}


def assert_marked_and_explained(view):
    expect(view.problem()).to_have_text(ADVICE, **WAIT)
    expect(view.host).to_have_attribute("aria-busy", "true")
    assert view.readouts() == {"loss": "…"}


def assert_still_picture(notebook, index):
    cell = notebook.cell(index)
    expect(cell.get_by_text("This is a still picture")).to_be_visible(**WAIT)
    expect(cell.locator("img")).to_be_visible()
    assert not re.search("model not found|Loading widget|Error displaying", cell.inner_text())


def printed(notebook, index, source):
    notebook.run(index, source)
    return "".join(notebook.cells()[index]["outputs"][0]["text"]).strip()


def kernel_process(notebook, index):
    return psutil.Process(int(printed(notebook, index, "import os; print(os.getpid())")))


def test_cells_run_out_of_order_duplicated_or_rebinding_names_change_no_figure(running):
    with running(DOG, GRID, "y[0] = 0; y = p = loss = mse = None") as notebook:
        assert_dog_follows(notebook.figure(1))
        assert_grid_right(notebook.figure(2).drag("a", 0.5).drag("b", 1))
        expect(notebook.cell(1).locator("img")).to_be_hidden()
        notebook.run(1)
        expect(notebook.cell(1)).to_contain_text("Expected a function, but got None")
        for index in (2, 0, 1):
            notebook.run(index)
        notebook.command("notebook:duplicate-below")
        for index in (1, 2):
            assert_dog_follows(notebook.figure(index))
        notebook.run(2)
        for index in (1, 2):
            assert_dog_follows(notebook.figure(index))
        notebook.run(4, "grid.controls[1].widget.value = 7")
        view = notebook.figure(3)
        expect(view.slider("b")).to_have_value("7")
        assert_grid_right(view)
        assert notebook.errors == []


def test_a_figure_on_an_earlier_ones_link_is_never_taken_for_it(running):
    late = """import zlib
(link,) = grid._on_close
frame = "9,9\\t" + grid.encoded((0, 0))
reply = {"turn": link.__self__.turn - 1, "id": "", "done": True, "cost": 1, "count": 1}
link.__self__.send(reply, [zlib.compress(frame.encode())])"""
    with running(DOG, "") as notebook:
        notebook.figure(1)
        notebook.js("panel.content.activeCellIndex = 1")
        notebook.command("notebook:duplicate-below")
        assert_dog_follows(notebook.figure(2))
        notebook.run(1, GRID)
        assert_still_picture(notebook, 2)
        view = notebook.figure(1)
        notebook.run(3, late)
        assert_grid_right(view.drag("a", 0.15).drag("b", 0.15))
        assert view.stops() == (9, 9)
        # A copy is shown afresh, and its link now has the grid.
        notebook.js("panel.content.activeCellIndex = 2")
        notebook.command("notebook:duplicate-below")
        expect(notebook.cell(3).locator(".wnm-live")).to_be_attached(**WAIT)
        expect(notebook.cell(3).locator(".wnm-live")).to_be_hidden()
        assert_still_picture(notebook, 3)
        assert notebook.errors == []


def test_fifty_reruns_leave_nothing_behind(running):
    census = """import gc, ipywidgets, matplotlib.figure
gc.collect()
kinds = ipywidgets.Widget, matplotlib.figure.Figure
alive = [each for each in gc.get_objects() if issubclass(type(each), kinds)]
print(sum(getattr(each, "comm", True) is not None for each in alive)); del alive"""
    with running(DOG, "") as notebook:
        devtools = notebook.page.context.new_cdp_session(notebook.page)

        def after(reruns):
            for _ in range(reruns):
                notebook.run(1)
                expect(notebook.page.locator(".wnm-live")).to_be_visible(**WAIT)
            assert_dog_follows(notebook.figure(1))
            things = printed(notebook, 2, census)
            devtools.send("HeapProfiler.collectGarbage")
            heap = devtools.send("Runtime.getHeapUsage")["usedSize"]
            return things, kernel_process(notebook, 2).memory_info().rss, heap

        early = after(10)
        notebook.js(COUNT_NEW_LINKS)
        late = after(40)
        assert notebook.page.evaluate("links") == 0
        assert late[0] == early[0]
        assert late[1] - early[1] < 20e6
        # The page is still compiling its scripts. Forty runs of a plain slider leave about 1.5 MB.
        assert late[2] - early[2] < 1.2e6
        # Once their wait for an answer has run out, the earlier figures and their frames are gone.
        outwait(notebook.page, "PATIENCE_MS")
        kind = devtools.send("Runtime.evaluate", {"expression": "HTMLCanvasElement.prototype"})
        query = {"prototypeObjectId": kind["result"]["objectId"]}
        alive = devtools.send("Runtime.queryObjects", query)["objects"]["objectId"]
        count = "function () { return this.filter((it) => it.className === 'moving').length }"
        asked = {"objectId": alive, "functionDeclaration": count}
        # Of 51, the one on show is alive. The page keeps one more, however many runs there are.
        assert devtools.send("Runtime.callFunctionOn", asked)["result"]["value"] in (1, 2)


@pytest.mark.parametrize("blow", ["restart", "kill"])
def test_losing_the_kernel_mid_drag_ends_in_advice_that_works(running, blow):
    with running(GRID, "") as notebook:
        kernel = kernel_process(notebook, 2)
        view = notebook.figure(1).drag("a", 0.5).settled()
        view.slider("b").hover()
        notebook.page.mouse.down()
        if blow == "kill":
            os.kill(kernel.pid, signal.SIGKILL)
            died = notebook.page.locator(".jp-Dialog", has_text="appears to have died")
            died.wait_for(**WAIT)
            notebook.page.add_locator_handler(
                died, lambda: died.get_by_role("button", name="Ok").click(), no_wait_after=True
            )
        else:
            notebook.js("await panel.sessionContext.session.kernel.restart()")
        notebook.page.mouse.up()
        assert_marked_and_explained(view.drag("a", 0.8).drag("b", 0.9))
        notebook.command("notebook:restart-run-all")
        notebook.page.locator(".jp-Dialog .jp-mod-accept").click()
        expect(view.slider("a")).to_have_value("0", **WAIT)
        assert_grid_right(notebook.figure(1).drag("a", 0.8).drag("b", 0.9))


def test_a_slow_loss_can_be_interrupted_and_a_failing_one_is_told(running):
    slow = """import time
def slow(y, p):
    display("started")
    time.sleep(600)
figures.one_dog(slow)"""
    with running(GRID, "") as notebook:
        notebook.js("panel.model.cells.get(2).sharedModel.setSource(arg)", slow)
        notebook.js("panel.content.activeCellIndex = 2")
        notebook.command("notebook:run-cell")
        expect(notebook.cell(2).locator(".jp-OutputArea")).to_contain_text("started", **WAIT)
        notebook.figure(1).drag("a", 0.5).drag("b", 0.5)
        notebook.command("notebook:interrupt-kernel")
        expect(notebook.cell(2)).to_contain_text("KeyboardInterrupt", **WAIT)
        assert_grid_right(notebook.figure(1))
        notebook.run(2, "def broken(y, p):\n    return y + q\nfigures.one_dog(broken)")
        view = notebook.figure(2)
        expect(view.problem()).to_contain_text("name 'q' is not defined")
        expect(view.problem()).to_contain_text("line 2: return y + q")
        assert view.readouts()["cost"] == "not a number"


def test_a_figure_and_the_form_work_after_taking_seconds_to_load(running):
    with running("", "") as notebook:
        notebook.page.evaluate(SLOW_TO_LOAD)
        notebook.run(1, GRID)
        notebook.run(2, "figures.own_data()")
        assert_grid_right(notebook.figure(1).drag("a", 0.5).drag("b", 0.5))
        assert notebook.figure(2).drag("threshold", 1).settled().readouts()["false alarms"] == "0"
        # anywidget did give up on both shells and both scripts.
        assert sum("Failed to initialize model" in error for error in notebook.errors) == 4


def test_a_cut_link_is_told_and_mends_itself(running, jupyter):
    with relayed(jupyter.port) as link, running(GRID, port=link.port) as notebook:
        view = notebook.figure(1).settled()
        link.cut()
        assert_marked_and_explained(view.drag("a", 0.5).drag("b", 0.5))
        link.restore()
        expect(view.host).to_have_attribute("aria-busy", "false", **WAIT)
        assert_grid_right(view)


def test_a_reload_keeps_the_figure_and_a_new_kernel_shows_its_still_picture(running, jupyter):
    with running(DOG, GRID, "") as notebook:
        notebook.figure(2).press("far").settled()
        notebook.page.wait_for_timeout(1000)
        assert printed(notebook, 3, "print(grid.controls[0].widget.value)") == "60"
        notebook.js("await panel.context.save()")
        notebook.reload()
        assert_dog_follows(notebook.figure(1))
        assert notebook.figure(2).stops() == (60, 60)
        assert_grid_right(notebook.figure(2))
        address = notebook.page.url
        notebook.page.goto("about:blank")
        jupyter.end_kernels()
        notebook.page.goto(address)
        notebook.wait_for_kernel()
        assert_still_picture(notebook, 1)
        notebook.run_all()
        assert_dog_follows(notebook.figure(1))


def test_three_notebooks_at_once_keep_their_own_figures(running):
    with (
        running(DOG) as one,
        running(GRID) as two,
        running(DOG.replace("mse", "lambda y, p: 7")) as three,
    ):
        assert_grid_right(two.figure(1).drag("b", 1))
        assert three.figure(1).drag("output", 0).settled().readouts()["cost"] == "7.000"
        assert_dog_follows(one.figure(1))


def test_a_figure_is_legible_in_the_dark_theme_at_double_zoom_and_takes_keys(running):
    zoomed = {"viewport": {"width": 683, "height": 384}, "device_scale_factor": 2}
    with running(DOG, **zoomed) as notebook:
        notebook.command("apputils:change-theme", theme="JupyterLab Dark")
        expect(notebook.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        view = notebook.figure(1)
        card, canvas = view.host.locator(".card"), view.host.locator(".moving")
        expect(card).to_have_css("background-color", "rgb(255, 255, 255)")
        expect(card).to_have_css("color", "rgb(28, 36, 48)")
        assert card.evaluate("card => card.scrollWidth <= card.clientWidth")
        assert canvas.evaluate("canvas => canvas.width / canvas.clientWidth") == 2
        assert_dog_follows(view)
        view.drag("output", 1)
        for key in ("Home", "ArrowUp", "ArrowRight"):
            notebook.page.keyboard.press(key)
        assert view.settled().readouts()["cost"] == "3.240"
