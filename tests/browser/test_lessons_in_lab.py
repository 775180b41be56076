"""Each lesson in real JupyterLab, with every figure dragged."""

import pytest

from tests.support.lab import opened
from tests.support.lessons import LESSONS, assert_reads, figures_with_oracles


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_figure_follows_the_mouse_and_shows_the_right_loss(browser, server, lesson):
    with opened(browser, server, server.add(LESSONS[lesson])) as notebook:
        notebook.run_all()
        pairs = zip(notebook.figures(), figures_with_oracles(lesson), strict=True)
        for view, (live, oracle) in pairs:
            for _ in view.tour(live):
                assert_reads(view.readouts(), oracle(**live.values(view.stops())))
        assert notebook.errors == []
        assert notebook.outside == []
