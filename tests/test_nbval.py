"""Each lesson still gives its saved outputs, and `make outputs` saves what nbval can check."""

import re
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.install.terminal import ROOT, own_jupyter
from why_not_mse.lessons import originals

each_lesson = pytest.mark.parametrize("lesson", originals(), ids=lambda lesson: lesson.stem)
STRICT_NBVAL = ("-m", "pytest", "--nbval", "--nbval-current-env", "-p", "no:cacheprovider")
REFRESH = ROOT / "scripts/refresh.py"


@pytest.fixture
def python(tmp_path):
    def run(*arguments):
        return subprocess.run(
            [sys.executable, *arguments],
            env=own_jupyter(tmp_path),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    return run


def write(path, *sources):
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)
    return path


@each_lesson
def test_a_lesson_gives_its_saved_outputs(lesson, python):
    done = python(*STRICT_NBVAL, lesson)
    assert done.returncode == 0, done.stdout


@each_lesson
def test_a_lesson_is_saved_so_that_nbval_compares_every_cell(lesson):
    cells = [cell for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in cells if cell.source)
    assert not re.search(r"nbval[-_]|PYTEST_VALIDATE", lesson.read_text("utf-8"), re.IGNORECASE)


def test_a_wrong_number_planted_under_a_figure_fails_nbval(python, tmp_path):
    (lesson,) = (lesson for lesson in originals() if lesson.name.startswith("02"))
    notebook = nbformat.read(lesson, 4)
    at, figure = next(
        (at, output.data)
        for at, cell in enumerate(notebook.cells)
        for output in cell.get("outputs", [])
        if "image/png" in output.get("data", {})
    )
    figure["text/plain"], planted = re.subn(r"cost: ", "cost: 1", figure["text/plain"], count=1)
    assert planted
    del notebook.cells[at + 1 :]
    nbformat.write(notebook, tmp_path / lesson.name)
    done = python(*STRICT_NBVAL, tmp_path / lesson.name)
    assert done.returncode == 1
    assert "Cell outputs differ" in done.stdout
    assert " 1 failed" in done.stdout


def test_refreshing_is_repeatable_keeps_cell_ids_and_passes_nbval(python, tmp_path):
    path = write(tmp_path / "a.ipynb", "print(6 * 7)", "import ipywidgets; ipywidgets.IntSlider(3)")
    ids = [cell.id for cell in nbformat.read(path, 4).cells]
    saved = []
    for _ in range(2):
        assert python(REFRESH, path).returncode == 0
        saved.append(path.read_bytes())
    assert saved[0] == saved[1]
    notebook = nbformat.read(path, 4)
    assert [cell.id for cell in notebook.cells] == ids
    assert "widgets" not in notebook.metadata
    assert notebook.cells[0].outputs[0].text == "42\n"
    assert notebook.cells[1].outputs[0].data == {"text/plain": "IntSlider(value=3)"}
    assert python(*STRICT_NBVAL, path).returncode == 0


def test_a_notebook_that_fails_is_not_refreshed(python, tmp_path):
    path = write(tmp_path / "a.ipynb", "1 / 0")
    before = path.read_bytes()
    done = python(REFRESH, path)
    assert done.returncode == 1
    assert "ZeroDivisionError" in done.stdout
    assert path.read_bytes() == before


def test_an_edit_made_during_a_refresh_is_kept(python, tmp_path):
    path = write(tmp_path / "a.ipynb", "import pathlib; pathlib.Path('a.ipynb').write_text('mine')")
    assert python(REFRESH, path).returncode == 1
    assert path.read_text() == "mine"
