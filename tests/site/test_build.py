"""What a build writes and what it refuses, on a series of one small lesson."""

import re
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from why_not_mse import lessons
from why_not_mse.site import build, folder
from why_not_mse.site.prose import REWORDED

FILES = {"index.html": b"front", "assets/site.js": b"script"}
MARKUP = "</script><b id='loose'>"
FIGURE = f"""
from ipywidgets import IntSlider
from helpers import Live, panel
(dot,) = panel().plot([], [], "o")
print({MARKUP!r})
Live(lambda x: {{{MARKUP!r}: x}}, [dot], title={MARKUP!r}, x=IntSlider(max=3))
"""


@pytest.fixture
def series(tmp_path, monkeypatch):
    def of(code):
        path = tmp_path / "00_small.ipynb"
        nbformat.write(
            new_notebook(cells=[new_markdown_cell("# Small"), new_code_cell(code)]), path
        )
        monkeypatch.setattr(lessons, "originals", lambda: [path])

    return of


def contents(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in files}


def test_a_second_build_gives_the_same_site_and_text_stays_text(series, tmp_path, capsys):
    series(FIGURE)
    site = tmp_path / "new" / "site"
    build(site)
    first = contents(site)
    build(site)
    assert contents(site) == first
    assert "[1/1] 00_small" in capsys.readouterr().out
    page = BeautifulSoup(first["00_small.html"], "html.parser")
    assert page.select("#loose") == []
    assert page.select_one(".still b").get_text() == MARKUP
    assert b"QR code" not in first["handout.html"]


def test_every_sentence_that_the_site_rewords_is_still_in_a_lesson():
    cells = [cell for path in lessons.originals() for cell in nbformat.read(path, 4).cells]
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert [pattern for pattern in REWORDED if not re.search(pattern, text)] == []


def test_a_lesson_that_fails_is_named_and_nothing_is_written(series, tmp_path):
    series("1 / 0")
    with pytest.raises(ValueError, match="00_small.ipynb failed.*ZeroDivisionError"):
        build(tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_a_page_of_the_users_is_refused_before_any_lesson_runs(series, tmp_path):
    series("1 / 0")
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(FileExistsError, match="index.html"):
        build(tmp_path)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "example.org",
        "javascript:alert(1)",
        "https://",
        "https://example.org/a b",
        "https://example.org/\n",
        "https://me:secret@example.org/",
        "https://example.org/" + "a" * 200,
    ],
)
def test_an_address_that_a_phone_could_not_open_is_refused(series, tmp_path, url):
    series("1 / 0")
    with pytest.raises(ValueError, match="address"):
        build(tmp_path / "site", url)


@pytest.mark.parametrize("name", [*FILES, folder.RECORD])
@pytest.mark.parametrize("built_before", [False, True])
def test_a_file_that_the_user_wrote_or_edited_is_never_replaced(tmp_path, name, built_before):
    if built_before:
        folder.write(tmp_path, FILES)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(FileExistsError, match=name):
        folder.write(tmp_path, dict.fromkeys(FILES, b"new"))
    assert contents(tmp_path) == before


def test_a_link_is_not_written_through_and_a_file_is_not_a_folder(tmp_path):
    (tmp_path / "index.html").symlink_to(tmp_path / "nowhere")
    with pytest.raises(FileExistsError, match="index.html"):
        folder.write(tmp_path, FILES)
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(FileExistsError, match="not a folder"):
        folder.write(tmp_path / "notes", FILES)


def test_a_rebuild_clears_its_own_old_files_and_keeps_the_users(tmp_path):
    folder.write(tmp_path, {**FILES, "old.html": b"old", "edited.html": b"old"})
    for name in ("edited.html", "CNAME"):
        (tmp_path / name).write_text("mine")
    folder.write(tmp_path, {"index.html": b"new"})
    left = contents(tmp_path)
    del left[folder.RECORD]
    assert left == {"index.html": b"new", "edited.html": b"mine", "CNAME": b"mine"}


def test_a_build_that_was_stopped_halfway_can_be_run_again(tmp_path, monkeypatch):
    folder.write(tmp_path, FILES)
    replace = Path.replace

    def stop_at_the_script(path, target):
        if target.name == "site.js":
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", stop_at_the_script)
        folder.write(tmp_path, dict.fromkeys(FILES, b"second"))
    folder.write(tmp_path, dict.fromkeys(FILES, b"third"))
    assert {contents(tmp_path)[name] for name in FILES} == {b"third"}
