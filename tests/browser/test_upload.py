"""Lesson 09's form in real JupyterLab, on a server with Jupyter's default limits."""

import pytest
from playwright.sync_api import expect

from tests.support.lab import SLOW_MS, opened

CELLS = ["from helpers import figures\nfigures.own_data()", "1"]
PETS = "mass,pet,p,<b>$x$\n" + "1,cat,0.2\n3+,dog,0.9\n2,cat,0.4\n0,dog,0.3\n" * 10


@pytest.fixture(scope="module")
def notebook(browser, shared_server):
    with opened(browser, shared_server, shared_server.add(CELLS)) as notebook:
        yield notebook
    shared_server.end_kernels()


@pytest.fixture
def form(notebook):
    """The form, on the penguins."""
    notebook.run(0)
    notebook.figure(0).settled()
    yield notebook.cell(0).locator(".wnm-form")
    assert notebook.outside == []


def upload(form, file):
    with form.page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(file)


def says(form, words):
    expect(form).to_contain_text(words, timeout=SLOW_MS)


def test_a_typed_path_leads_to_a_comparison_and_to_a_judgement(form, notebook, shared_server):
    (shared_server.folder / "my <b>pets.csv").write_text(PETS)
    form.get_by_label("or type a path").press_sequentially("my <b>pets.csv\n")
    says(form, "my <b>pets.csv")
    says(form, "Choose the label.")
    form.get_by_label("Label to predict").select_option(label="pet")
    form.get_by_role("checkbox", name="mass").check()
    expect(form.get_by_role("alert")).to_contain_text('"3+" is not a number', timeout=SLOW_MS)
    form.get_by_role("button", name='Read "mass" as categories').click()
    says(form, "beats the baseline")
    expect(form.locator(".widget-checkbox").last).to_have_text("<b>$x$", use_inner_text=True)
    form.get_by_label("My model's prediction").select_option(label="p")
    says(form, "Your model")
    assert notebook.figure(0).settled().readouts()["false negatives"] == "10"


def test_an_upload_over_10_mib_arrives_whole_and_one_over_the_limit_is_refused(form, tmp_path):
    file = tmp_path / "big.csv"
    file.write_text("note,pet\n" + f"{'n' * 1100},cat\n" * 10_000)
    assert file.stat().st_size > 10 * 2**20
    upload(form, file)
    says(form, "10,000 rows and 2 columns")
    with file.open("wb") as huge:
        huge.truncate(200_000_001)
    upload(form, file)
    says(form, "over the limit of 200 MB")
    expect(form).not_to_contain_text("10,000 rows")


def test_keys_in_the_form_leave_the_notebook_alone_but_can_save_it(form, notebook, shared_server):
    controls = form.get_by_label("Label to predict"), form.get_by_role("button", name="Tick all")
    for control in controls:
        for key in ("m", "x", "a", "Shift+M"):
            control.press(key)
    assert [(cell["cell_type"], cell["source"]) for cell in notebook.cells()] == [
        ("code", source) for source in CELLS
    ]
    with form.page.expect_request(lambda it: it.method == "PUT" and "/contents/" in it.url):
        controls[0].press("Control+s")


def test_the_form_outlives_a_rerun_and_a_reload_and_says_when_its_kernel_is_gone(form, notebook):
    notebook.run(0)
    notebook.js("await panel.context.save()")
    notebook.reload()
    notebook.figure(0).settled()
    form = notebook.cell(0).locator(".wnm-form")
    form.get_by_label("Label to predict").select_option(label="species")
    says(form, "softmax")

    notebook.js("await panel.sessionContext.restartKernel()")
    expect(form).to_be_hidden(timeout=SLOW_MS)
    assert "Run All" in form.evaluate("it => getComputedStyle(it.parentNode, '::before').content")
