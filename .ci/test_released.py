"""Learners keep their copies of the lessons, so released ones must run on today's package.

This needs the repository's history, which a downloaded folder lacks, so `make test` leaves it out.
"""

import subprocess
from pathlib import Path

import pytest

from tests.install.terminal import ROOT, run
from tests.support.kernel import run_cell
from tests.support.lessons import figures_made
from tests.support.notebooks import cells, exercises, solved

RELEASED = []
for release in ("ce213e8", "b2122d4"):
    if subprocess.run(["git", "cat-file", "-e", f"{release}^{{commit}}"], cwd=ROOT).returncode:
        pytest.fail(f"This clone lacks {release}. Run `git fetch --unshallow`.", pytrace=False)
    names = run("git", "ls-tree", "--name-only", release, "notebooks/", cwd=ROOT).split()
    RELEASED += [f"{release}:{name}" for name in names]


def places(live):
    """The start, each button, and both ends of each control."""
    ends = [
        (*live.start[:i], stop, *live.start[i + 1 :])
        for i, control in enumerate(live.controls)
        for stop in (0, len(control.values) - 1)
    ]
    return {live.start, *live.presets.values(), *ends}


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_lesson_runs_with_its_solutions_typed_in(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path("lesson.ipynb")
    path.write_text(run("git", "show", name, cwd=ROOT), "utf-8")
    exercise_at = {exercise.position: exercise for exercise in exercises(path)}
    variables = {"__name__": "__main__"}
    with figures_made() as made:
        for position, cell in enumerate(cells(path)):
            if exercise := exercise_at.get(position):
                assert not run_cell(exercise.starter, variables).attempted, exercise.name
                verdict = run_cell(solved(exercise), variables)
                assert verdict.passed, f"{exercise.name}: {verdict}"
            elif cell.cell_type == "code":
                run_cell(cell.source, variables)
    assert made
    for live in made:
        for stops in places(live):
            assert live.frame(stops)["problem"] == "", (live.name, live.values(stops))
