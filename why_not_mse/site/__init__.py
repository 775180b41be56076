"""Builds the lessons into web pages that need no kernel and no network."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from why_not_mse import lessons
from why_not_mse.kernel import execute
from why_not_mse.site import folder

PRELUDE = "from why_not_mse.site.bake import bake_figures; bake_figures()"
MOST_KERNELS = 4
LONGEST_URL = 200  # A longer address makes a code too fine to scan at the handout's size.


def build(directory: Path, url: str | None = None) -> None:
    """Write the site to `directory`. `url` is its public address, for the handout's QR code."""
    # Every kernel imports this package too, and has no use for nbconvert.
    from why_not_mse.site import pages

    if url is not None:
        _check_address(url)
    paths = lessons.originals()
    folder.refuse_others(directory, pages.names(paths))
    files = pages.site(_run_all(paths), url)
    folder.write(directory, files)
    size = sum(map(len, files.values())) / 1e6
    print(f"The site is ready ({size:.1f} MB). Open {directory / 'index.html'} in a browser.")


def _run_all(paths: Sequence[Path]) -> dict[Path, NotebookNode]:
    print(f"Running {len(paths)} lessons and drawing their figures.", flush=True)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS))
    try:
        runs = {pool.submit(_run, path): path for path in paths}
        for count, run in enumerate(as_completed(runs), 1):
            run.result()
            print(f"[{count}/{len(paths)}] {runs[run].stem}", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return {path: run.result() for run, path in runs.items()}


def _run(path: Path) -> NotebookNode:
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(PRELUDE))
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            execute(notebook, Path(scratch))
        except CellExecutionError as error:
            cause = f"{error.ename}: {error.evalue}"
            raise ValueError(f"{path.name} failed, so nothing was written. {cause}") from error
    del notebook.cells[0]
    return notebook


def _check_address(url: str) -> None:
    parts = urlsplit(url)
    whole = parts.scheme in ("http", "https") and parts.hostname
    if not whole or " " in url or not url.isprintable():
        raise ValueError(f"{url!r} is not a web address. Give all of it, from https:// on.")
    if parts.username is not None:
        raise ValueError(
            "The address holds a user name or password, which the handout would print."
        )
    if len(url.encode()) > LONGEST_URL:
        raise ValueError(f"The address is too long for a QR code. The most is {LONGEST_URL} bytes.")
