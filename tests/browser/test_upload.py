"""Lesson 09's form in real JupyterLab, on a server with Jupyter's default limits."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.lab import SLOW_MS, opened
from tests.support.view import FigureView

CELLS = [
    "from helpers import figures\nfigures.own_data()",
    "from ipywidgets.widgets.widget import _instances\nprint(len(_instances))",
]
PETS = "id,mass,pet\n" + "".join(f"a{i},{i % 7},{['cat', 'dog'][i % 2]}\n" for i in range(40))
# Notes what the form shows after each change, however brief, and what the browser sends.
WATCH = """form => {
    window.watcher?.disconnect();
    [window.seen, window.sent] = [[], 0];
    const note = () => seen.push({
        text: form.innerText,
        bar: form.querySelector("progress:not([hidden])")?.position,
        figure: !!form.parentNode.querySelector(".wnm-live")?.checkVisibility(),
    });
    window.watcher = new MutationObserver(note);
    watcher.observe(form, {subtree: true, childList: true, attributes: true, characterData: true});
    window.realSend ??= WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        sent += data.byteLength ?? data.length;
        realSend.call(this, data);
    };
}"""


class Form:
    def __init__(self, notebook):
        self.notebook, self.page = notebook, notebook.page
        self.cell = notebook.cell(0)
        self.root = self.cell.locator(".wnm-form")
        self.figure = self.cell.locator(".wnm-live")
        self.preview, self.report, self.problem = (
            self.root.locator(f".{part}") for part in ("preview", "report", "problem")
        )

    def settled(self):
        expect(self.root).to_have_attribute("data-settled", "true", timeout=SLOW_MS)
        return self

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()
        return self

    def upload(self, name, content):
        content = content.encode() if isinstance(content, str) else content
        return self.pick({"name": name, "mimeType": "text/csv", "buffer": content})

    def pick(self, file):
        with self.page.expect_file_chooser() as chooser:
            self.press("Upload a file")
        chooser.value.set_files(file)
        return self

    def open(self, path):
        self.root.get_by_label("or type a path").fill(path)
        self.page.keyboard.press("Enter")
        return self.settled()

    def choose(self, label, *features):
        self.press("Tick none")
        self.root.get_by_label("Label, the column").select_option(value=label)
        for name in features:
            self.root.get_by_role("checkbox", name=name, exact=True).check()
        return self.settled()

    def view(self):
        expect(self.figure).to_be_visible(timeout=SLOW_MS)
        return FigureView(self.figure).into_view().settled()

    def refuses(self, words):
        expect(self.settled().problem).to_contain_text(words)
        expect(self.report).to_be_hidden()
        expect(self.figure).to_have_count(0)


@pytest.fixture(scope="module")
def notebook(browser, shared_server):
    with opened(browser, shared_server, shared_server.add(CELLS)) as notebook:
        notebook.run_all()
        yield notebook
    shared_server.end_kernels()


@pytest.fixture
def form(notebook):
    """The form, on the penguins."""
    notebook.run(0)
    form = Form(notebook).settled()
    expect(form.figure).to_be_visible(timeout=SLOW_MS)
    yield form
    assert notebook.errors == []
    assert notebook.outside == []


def test_lists_lead_from_the_penguins_to_a_file_named_by_its_path(form, shared_server):
    expect(form.cell.locator(".wnm-stand-in")).to_be_hidden()
    assert form.view().readouts()["log loss"] == "0.5240"
    assert form.choose("sex", "body_mass_g", "species").view().readouts()["log loss"] == "0.2685"
    expect(form.choose("species", "body_mass_g").report).to_contain_text("softmax")
    expect(form.figure).to_have_count(0)
    # Both are ticked before Python can answer the first.
    form.root.locator("input[value=year], input[value=island]").evaluate_all(
        "boxes => boxes.forEach((box) => box.click())"
    )
    headings = form.settled().report.locator("table").last.locator("th")
    assert headings.all_text_contents()[-3:] == ["island", "body_mass_g", "year"]

    (shared_server.folder / "my pets.csv").write_text(PETS)
    expect(form.open("my pets.csv").preview).to_contain_text("40 rows and 3 columns")
    expect(form.root.get_by_role("status")).to_have_text("Choose the label.")
    expect(form.report).to_be_hidden()
    expect(form.choose("pet", "mass").report).to_contain_text('"dog" counts as 1')
    assert form.view().drag("threshold", 0).settled().readouts()["false alarms"] == "5"


def test_bad_input_gets_a_message_and_no_result(form):
    picture = io.BytesIO()
    Image.new("RGB", (40, 40), "red").save(picture, "PNG")
    for name, content, words in [
        ("<i>empty.csv", b"", "<i>empty.csv: The file is empty."),
        ("cat.png", picture.getvalue(), "cat.png: The file is a picture"),
    ]:
        form.upload(name, content).refuses(words)
        expect(form.preview).to_be_hidden()
        form.press("Back to the penguins").settled().view()
    form.root.get_by_label("or type a path").fill("nowhere.csv")
    form.press("Open").refuses('There is no file at "nowhere.csv"')
    expect(form.preview).to_be_hidden()

    form.upload("pets.csv", PETS).settled().choose("pet", "mass").view()
    form.choose("id", "mass").refuses("looks like an ID")
    form.choose("pet", "mass").view()
    form.upload("pets.csv", PETS.replace("dog", "cat")).refuses('one class only, "cat"')


def test_a_file_over_the_limit_is_refused_before_it_is_sent(form, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(200_000_001)
    form.root.evaluate(WATCH)
    form.pick(tmp_path / "huge.csv").refuses("huge.csv: The file is over the limit of 200 MB")
    first = form.page.evaluate("seen[0]")
    assert "over the limit" in first["text"] and not first["figure"]
    assert 0 < form.page.evaluate("sent") < 100_000


def test_an_upload_over_10_mib_arrives_whole_with_progress_and_no_stale_result(form, tmp_path):
    dice = np.random.default_rng(0)
    table = pd.DataFrame(dice.normal(size=(100_000, 6))).add_prefix("x")
    table["y"] = table.x0 > dice.logistic(size=len(table))
    table.to_csv(tmp_path / "big.csv", index=False)
    assert (tmp_path / "big.csv").stat().st_size > 10 * 2**20

    form.root.evaluate(WATCH)
    form.pick(tmp_path / "big.csv")
    expect(form.settled().preview).to_contain_text("100,000 rows and 7 columns")
    seen = form.page.evaluate("seen")
    assert not [each for each in seen if each["figure"] or "body_mass_g" in each["text"]]
    assert len({each["bar"] for each in seen if "Uploading" in each["text"]}) > 10
    assert any("Reading the file" in each["text"] and "bar" in each for each in seen)

    expect(form.choose("y", "x0").report).to_contain_text(re.compile("Held out: 25,00[01] rows"))
    assert any("Fitting: logistic" in each["text"] for each in form.page.evaluate("seen"))
    alarms = form.view().drag("threshold", 0).settled().readouts()["false alarms"]
    assert int(alarms.replace(",", "")) == pytest.approx((~table.y).sum() / 4, abs=10)


def test_names_and_labels_appear_as_typed(form):
    names, classes = ["$x$", "体重 <b>", "<b>$y$ вид"], ["$a$ <i>", "猫 \\(z\\)"]
    rows = [f"{i % 7},{i % 5},{classes[i % 2]}" for i in range(40)]
    form.upload("$f$<u>.csv", "\n".join([",".join(names), *rows])).settled()
    view = form.choose(names[2], *names[:2]).view()
    # This is the typesetter that JupyterLab runs over outputs and markdown.
    typeset = form.cell.evaluate(
        """async (cell) => {
            const control = Object.assign(document.createElement("p"), {textContent: "$x$"});
            cell.append(control);
            await jupyterapp.shell.currentWidget.content.rendermime.latexTypesetter.typeset(cell);
            const count = cell.querySelectorAll("mjx-container").length;
            control.remove();
            return count;
        }"""
    )
    assert typeset == 1
    expect(form.root.locator(".name")).to_have_text("$f$<u>.csv")
    expect(form.root.locator(".choices option")).to_have_text(["choose…", *names])
    expect(form.root.locator(".features label")).to_have_text(names)
    expect(form.preview.locator("th")).to_have_text(names)
    for text in [*names, *classes]:
        expect(form.report).to_contain_text(text)
    expect(view.host.locator(".title")).to_contain_text(names[2])
    for text in classes:
        expect(view.host.locator(".sentence")).to_contain_text(text)


def test_reading_options_settle_what_the_file_cannot(form):
    rows = [f"{1 + i % 7},250;{['кот', 'пёс'][i % 2]}" for i in range(40)]
    form.upload("pets.csv", "\n".join(["mass;pet", *rows]).encode("cp1251")).settled()
    form.choose("pet", "mass").refuses('the reading option "decimal"')
    form.root.get_by_text("Reading options").click()
    form.root.get_by_label("decimal").select_option(",")
    form.root.get_by_label("encoding").select_option(label="Cyrillic")
    expect(form.settled().report).to_contain_text('"пёс" counts as 1')
    expect(form.preview).to_contain_text("1.25")

    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for sheet, count in (("few", 10), ("many", 40)):
            pd.read_csv(io.StringIO(PETS))[:count].to_excel(writer, sheet_name=sheet, index=False)
    expect(form.upload("pets.xlsx", book.getvalue()).settled().preview).to_contain_text("few, many")
    expect(form.root.get_by_label("encoding")).to_have_value("")
    form.root.get_by_label("sheet", exact=True).fill("many")
    form.page.keyboard.press("Enter")
    expect(form.settled().preview).to_contain_text("40 rows")


def test_running_the_cell_again_leaves_no_widget_behind(form):
    form.choose("sex", "bill_depth_mm").view()
    form.notebook.run(0)
    assert form.view().readouts()["log loss"] == "0.5240"
    form.notebook.run(1)
    # The form, its shell and script, and the figure.
    assert form.notebook.cells()[1]["outputs"][0]["text"] == "4\n"


def test_without_its_kernel_the_form_says_so_and_shows_no_widget_error(form):
    form.notebook.js("await panel.context.save(); await panel.sessionContext.restartKernel()")
    form.upload("pets.csv", PETS)
    expect(form.report).to_be_hidden()
    expect(form.figure).to_be_hidden()
    expect(form.root.locator(".silence")).to_contain_text("Restart Kernel", timeout=SLOW_MS)

    form.notebook.reload()
    cell = form.notebook.cell(0)
    expect(cell.locator(".wnm-stand-in")).to_contain_text("A form for your own table")
    expect(cell.locator(".jp-OutputArea-child:visible")).to_have_count(1)
