"""The committed lessons were saved by `make outputs` and not by JupyterLab.

This is outside `make test`, which must still pass for a learner who has run and saved a lesson.
"""

import nbformat
import pytest

from why_not_mse.lessons import originals


@pytest.mark.parametrize("lesson", originals(), ids=lambda lesson: lesson.stem)
def test_a_lesson_is_committed_without_widgets_or_machine_details(lesson):
    notebook = nbformat.read(lesson, 4)
    assert "widgets" not in notebook.metadata
    assert notebook.metadata.kernelspec.name == "python3"
    assert notebook.metadata.language_info == {"name": "python"}
    assert "widget-view" not in lesson.read_text("utf-8")
