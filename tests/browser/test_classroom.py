"""What a class does to a notebook. Each case ends in a right picture or in plain words."""

import re
from contextlib import contextmanager

import anywidget
import psutil
import pytest
from playwright.sync_api import expect

from tests.support import lab
from tests.support.relay import relayed
from tests.support.view import FigureView, outwait

SET_UP = """import numpy as np
from ipywidgets import IntSlider
from helpers import Borrowed, Live, panel
def mse(y, p): return np.mean((y - p) ** 2)
def dog(loss):
    loss, (dot,) = Borrowed(loss), panel(xlim=(-1, 3), ylim=(0, 4)).plot([], [], "o")
    def update(output):
        dot.set_data([output], [loss(1, output)])
        return {"cost": loss(1, output)}
    slider = IntSlider(2, min=-1, max=3)
    return Live(update, [dot], borrowed=[loss], presets={"zero": {"output": 0}}, output=slider)"""
DOG = "dog(mse)"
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
    const wait = "await new Promise((done) => setTimeout(done, 2200));";
    window.Blob = class extends Blob {
        constructor(parts, options) {
            super(options?.type === "text/javascript" ? [wait, ...parts] : parts, options);
        }
    };
}"""
ADVICE = re.compile("Python is not answering.*restart the kernel and run all the cells")


@pytest.fixture(scope="module")
def window(browser, shared_server):
    with lab.opened(browser, shared_server, shared_server.add([""])) as notebook:
        yield notebook


@pytest.fixture
def running(window, server):
    """Runs cells in a new tab of the one JupyterLab."""

    @contextmanager
    def run(*cells):
        with window.tab(server.add([SET_UP, *cells])) as notebook:
            notebook.run_all()
            yield notebook

    return run


@pytest.fixture
def alone(browser, server):
    """Opens cells in a page of their own, for a test that changes the page."""
    return lambda *cells, **how: lab.opened(browser, server, server.add([SET_UP, *cells]), **how)


def assert_dog_follows(view):
    assert view.drag("output", 1).settled().readouts()["cost"] == "4.000"
    assert view.press("zero").settled().readouts()["cost"] == "1.000"


def assert_grid_right(view):
    a, b = view.settled().stops()
    assert view.readouts() == {"loss": f"{(100 - a - b) ** 2:,}"}


def assert_marked_and_explained(view):
    expect(view.problem()).to_have_text(ADVICE)
    expect(view.host).to_have_attribute("aria-busy", "true")
    assert view.readouts() == {"loss": "…"}


def assert_still_picture(cell):
    expect(cell.get_by_text("This is a still picture")).to_be_visible()
    expect(cell.locator("img")).to_be_visible()
    assert not re.search("model not found|Loading widget|Error displaying", cell.inner_text())


def assert_no_still_picture(cell):
    expect(cell.locator("img")).to_be_hidden()
    expect(cell.get_by_text("This is a still picture")).to_be_hidden()


def printed(notebook, index, source):
    notebook.run(index, source)
    return "".join(notebook.cells()[index]["outputs"][0]["text"]).strip()


def test_cells_run_out_of_order_duplicated_or_rebinding_names_change_no_figure(running):
    with running(DOG, GRID, "y[0] = 0; y = p = loss = mse = None") as notebook:
        assert_dog_follows(notebook.figure(1))
        assert_grid_right(notebook.figure(2).drag("a", 0.5).drag("b", 1))
        assert_no_still_picture(notebook.cell(1))
        notebook.run(1)
        expect(notebook.cell(1)).to_contain_text("Expected a function, but got None")
        for index in (2, 0, 1):
            notebook.run(index)
        notebook.command("notebook:duplicate-below")
        assert_dog_follows(notebook.figure(2))
        # The copy's figure closes with the original's.
        notebook.run(1)
        assert_still_picture(notebook.cell(2))
        notebook.run(2)
        for index in (1, 2):
            assert_dog_follows(notebook.figure(index))
        notebook.run(4, "grid.controls[1].widget.value = 7")
        view = notebook.figure(3)
        expect(view.slider("b")).to_have_value("7")
        assert_grid_right(view)
        assert notebook.errors == []


def test_a_cell_run_again_lets_go_of_its_earlier_figures(alone):
    census = """import gc, ipywidgets, matplotlib.figure
gc.collect()
kinds = ipywidgets.Widget, matplotlib.figure.Figure
alive = [each for each in gc.get_objects() if issubclass(type(each), kinds)]
print(sum(getattr(each, "comm", True) is not None for each in alive)); del alive"""
    with alone(DOG, "") as notebook:
        notebook.run(0)

        def in_the_kernel_after(reruns):
            for _ in range(reruns):
                notebook.run(1)
                expect(notebook.page.locator(".wnm-live")).to_be_visible()
            assert_dog_follows(notebook.figure(1))
            return printed(notebook, 2, census)

        assert in_the_kernel_after(2) == in_the_kernel_after(5)
        # Once their wait for an answer has run out, the earlier views and their frames are gone.
        outwait(notebook.page, "PATIENCE_MS")
        devtools = notebook.page.context.new_cdp_session(notebook.page)
        kind = devtools.send("Runtime.evaluate", {"expression": "HTMLCanvasElement.prototype"})
        query = {"prototypeObjectId": kind["result"]["objectId"]}
        # The query's own collection can leave unreachable elements behind.
        devtools.send("HeapProfiler.collectGarbage")
        alive = devtools.send("Runtime.queryObjects", query)["objects"]["objectId"]
        count = "function () { return this.filter((it) => it.className === 'moving').length }"
        asked = {"objectId": alive, "functionDeclaration": count}
        # Of 7, the one on show is alive. The page keeps one more, however many runs there are.
        assert devtools.send("Runtime.callFunctionOn", asked)["result"]["value"] in (1, 2)


@pytest.mark.parametrize("blow", ["restart", "kill"])
def test_losing_the_kernel_mid_drag_ends_in_advice_that_works(running, blow):
    with running(GRID, "") as notebook:
        kernel = psutil.Process(int(printed(notebook, 2, "import os; print(os.getpid())")))
        view = notebook.figure(1).drag("a", 0.5).settled()
        view.rail("b").hover()
        notebook.page.mouse.down()
        if blow == "kill":
            kernel.kill()
            died = notebook.page.locator(".jp-Dialog", has_text="appears to have died")
            expect(died).to_be_visible()
            notebook.page.mouse.up()
            died.get_by_role("button", name="Ok").click()
            notebook.wait_for_kernel()
        else:
            notebook.js("await panel.sessionContext.session.kernel.restart()")
            notebook.page.mouse.up()
        assert_marked_and_explained(view.drag("a", 0.8).drag("b", 0.9))
        notebook.command("notebook:restart-run-all")
        notebook.page.locator(".jp-Dialog .jp-mod-accept").click()
        expect(view.slider("a")).to_have_value("0")
        assert_grid_right(notebook.figure(1).drag("a", 0.8).drag("b", 0.9))


def test_a_slow_loss_can_be_interrupted_and_a_failing_one_is_told(running):
    slow = "import time\ndef slow(y, p):\n    display('started')\n    time.sleep(600)\ndog(slow)"
    with running(GRID, "") as notebook:
        notebook.start(2, slow)
        expect(notebook.cell(2).locator(".jp-OutputArea")).to_contain_text("started")
        notebook.figure(1).drag("a", 0.5).drag("b", 0.5)
        notebook.command("notebook:interrupt-kernel")
        expect(notebook.cell(2)).to_contain_text("KeyboardInterrupt")
        assert_grid_right(notebook.figure(1))
        notebook.run(2, "def broken(y, p):\n    return y + q\ndog(broken)")
        view = notebook.figure(2)
        expect(view.problem()).to_contain_text("name 'q' is not defined")
        expect(view.problem()).to_contain_text("line 2: return y + q")
        assert view.readouts()["cost"] == "not a number"


def test_with_subshells_on_a_drag_leaves_a_running_cells_plots_alone(running, tmp_path):
    formula = """label = panel().text(0.2, 0.5, "")
def update(a, b):
    label.set_text(rf"$\\frac{{{a}}}{{\\sqrt{{{b}}}}}$")
    return {"loss": (100 - a - b) ** 2}
Live(update, [label], a=IntSlider(max=60), b=IntSlider(max=60))"""
    done = tmp_path / "done"
    plots = f"""import os, matplotlib.pyplot as plt
plt.plot([1, 2]); kept = plt.gcf().number; scale = 0
print("started")
while not os.path.exists({str(done)!r}):
    scale = scale % 200 + 5
    figure, ax = plt.subplots()
    ax.semilogy([10.0**scale, 10.0 ** (scale + 4)])
    figure.tight_layout()
    plt.close(figure)
print("kept" if plt.fignum_exists(kept) else "lost")"""
    with running("", "") as notebook:
        kernel = "panel.sessionContext.session.kernel"
        notebook.js(f"{kernel}.commsOverSubshells = 'perCommTarget'")
        notebook.run(1, formula)
        view = notebook.figure(1).drag("a", 0.2).settled()
        assert notebook.js(f"return (await {kernel}.requestListSubshell({{}}).done).content")[
            "subshell_id"
        ]
        notebook.start(2, plots)
        output = notebook.cell(2).locator(".jp-OutputArea")
        expect(output).to_contain_text("started")
        notebook.figure(1).drag("a", 0.5).drag("b", 0.5).drag("a", 0.9).drag("b", 0.9)
        done.touch()
        expect(notebook.cell(2).locator(".jp-InputPrompt")).to_have_text("[3]:")
        outputs = notebook.cells()[2]["outputs"]
        assert [out["ename"] for out in outputs if "ename" in out] == []
        assert "".join(outputs[0]["text"]).split() == ["started", "kept"]
        assert_grid_right(view.into_view())


def test_a_control_keeps_its_own_keys_and_leaves_the_rest_to_jupyterlab(running):
    with running(DOG, "") as notebook:
        view, press = notebook.figure(1).drag("output", 1), notebook.page.keyboard.press
        for key in ("Home", "ArrowUp", "ArrowRight", "ArrowDown", "PageUp"):
            press(key)
        assert view.settled().stops() == (1,)
        assert notebook.js("return [panel.content.activeCellIndex, panel.model.dirty]") == [1, True]
        press("Control+s")
        notebook.page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")
        view.press("start over").drag("output", 1)
        for key in ("Tab", "Enter"):
            press(key)
        assert view.settled().readouts() == {"cost": "1.000"}
        press("Shift+Enter")
        expect(notebook.cell(1).locator(".jp-InputPrompt")).to_have_text("[3]:")


def test_leaving_present_keeps_in_view_what_was_on_screen(running):
    filler = "print('\\n' * 60)"
    with running(filler, DOG, filler, DOG, filler) as notebook:
        for last in (2, 4):
            notebook.figure(2).press("Present")
            expect(notebook.page.locator(".jp-Notebook:fullscreen")).to_be_visible()
            outwait(notebook.page, "LAYOUT_MS")
            view = notebook.figure(last)
            # Esc is the browser's own key, which a test cannot press. This is all that it does.
            notebook.page.evaluate("document.exitFullscreen()")
            outwait(notebook.page, "LAYOUT_MS")
            expect(view.host).to_be_in_viewport(ratio=1)


def test_a_figure_works_after_taking_seconds_to_load_and_mends_a_cut_link(alone, server):
    with relayed(server.port) as link, alone(GRID, port=link.port) as notebook:
        notebook.page.evaluate(SLOW_TO_LOAD)
        notebook.run_all()
        view = notebook.figure(1)
        assert_grid_right(view.drag("a", 0.2).drag("b", 0.2))
        # anywidget did give up on the figure's widget.
        assert sum("Failed to initialize model" in error for error in notebook.errors) == 1
        link.cut()
        assert_marked_and_explained(view.drag("a", 0.5).drag("b", 0.5))
        link.restore()
        # JupyterLab would do this itself, after a random wait of up to a minute.
        notebook.js("await panel.sessionContext.session.kernel.reconnect()")
        assert_grid_right(view)


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_a_reload_keeps_the_figure_and_a_new_kernel_shows_its_still_picture(alone, server, app):
    with alone(DOG, GRID, "", app=app) as notebook:
        notebook.run_all()
        notebook.run(2)
        notebook.figure(2).press("far").settled()
        outwait(notebook.page, "REST_MS")
        assert printed(notebook, 3, "print(grid.controls[0].widget.value)") == "60"
        notebook.js("await panel.context.save()")
        notebook.reload()
        assert_dog_follows(notebook.figure(1))
        assert_no_still_picture(notebook.cell(1))
        assert notebook.figure(2).stops() == (60, 60)
        assert_grid_right(notebook.figure(2))
        address = notebook.page.url
        notebook.page.goto("about:blank")
        server.end_kernels()
        notebook.page.goto(address)
        notebook.wait_for_kernel()
        assert_still_picture(notebook.cell(1))
        notebook.run_all()
        assert_dog_follows(notebook.figure(1))


def test_in_nbclassic_the_still_picture_gives_way_and_comes_back(page, server):
    name = server.add([SET_UP, DOG])
    page.goto(f"http://127.0.0.1:{server.port}/nbclassic/notebooks/{name}?token={server.token}")
    page.wait_for_function(
        """() => window.Jupyter?.notebook?.kernel?.is_connected()
            && Jupyter.notebook.kernel.widget_manager""",
        timeout=lab.SLOW_MS,
    )
    # nbclassic first asks a new kernel for its widgets, and loses any that are made before the
    # answer. The first cell makes none, and the question is on its way by the time it ends.
    page.evaluate("Jupyter.notebook.execute_cells([0])")
    expect(page.locator(".input_prompt").first).to_contain_text("[1]")
    page.evaluate("Jupyter.notebook.execute_cells([1])")
    cell = page.locator(".code_cell").nth(1)
    expect(cell.locator(".wnm-live")).to_be_visible()
    assert_dog_follows(FigureView(cell.locator(".wnm-live")).into_view())
    assert_no_still_picture(cell)
    page.evaluate("Jupyter.notebook.kernel.execute('_.close()')")
    assert_still_picture(cell)


def test_a_server_with_an_older_anywidget_is_named_as_the_cause(browser, server):
    def older(route):
        script = route.fetch().text().replace(f'"{anywidget.__version__}"', '"0.9.18"')
        route.fulfill(body=script, content_type="text/javascript")

    with lab.opened(browser, server, server.add([SET_UP, DOG])) as notebook:
        notebook.page.route("**/extensions/anywidget/static/*.js*", older)
        notebook.reload()
        notebook.run_all()
        cell = notebook.cell(1)
        error = cell.locator(".jupyter-widgets-error-widget")
        expect(error).to_be_visible()
        words = error.evaluate("it => getComputedStyle(it, '::before').content")
        assert "anywidget is missing, or is not the kernel's version" in words
        expect(cell.locator("img")).to_be_visible()
        expect(cell.get_by_text("To make it live")).to_be_hidden()


def test_two_notebooks_at_once_keep_their_own_figures(running):
    with running(DOG) as notebook:
        with running("dog(lambda y, p: 7)"):
            assert notebook.figure(1).drag("output", 0).settled().readouts()["cost"] == "7.000"
        assert_dog_follows(notebook.figure(1))


def test_a_figure_is_legible_in_the_dark_theme_at_double_zoom(browser):
    zoomed = {"viewport": {"width": 683, "height": 384}, "device_scale_factor": 2}
    # The server remembers a theme, so this one is not shared.
    with lab.serve() as own, lab.opened(browser, own, own.add([SET_UP, DOG]), **zoomed) as notebook:
        notebook.run_all()
        notebook.command("apputils:change-theme", theme="JupyterLab Dark")
        expect(notebook.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        view = notebook.figure(1)
        card, canvas = view.host.locator(".card"), view.host.locator(".moving")
        expect(card).to_have_css("background-color", "rgb(255, 255, 255)")
        expect(card).to_have_css("color", "rgb(28, 36, 48)")
        assert card.evaluate("card => card.scrollWidth <= card.clientWidth")
        assert canvas.evaluate("canvas => canvas.width / canvas.clientWidth") == 2
        assert_dog_follows(view)
