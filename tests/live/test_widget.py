"""What the widgets leave in a page that keeps every widget it has ever had."""

import pytest
from ipywidgets import Widget

from helpers import figures
from helpers.live.widget import View, show


def test_figures_share_one_script_and_get_a_new_one_if_it_is_closed():
    first, second = (show(figures.one_dog())[0] for _ in range(2))
    assert first.script == second.script
    assert len(str(first.get_state())) < 2000
    Widget.close_all()
    assert show(figures.one_dog())[0].script != first.script


@pytest.mark.parametrize("make", [lambda: View(figures.one_dog()), figures.own_data])
def test_the_last_two_states_of_a_closed_widget_are_empty(make):
    widget = make()

    def size():
        return len(str(widget.get_state()))

    sizes = [size()]
    widget.comm.send = lambda **_: sizes.append(size())
    widget.close()
    assert sizes[0] > 2000
    assert max(sizes[-2:]) < 1000
