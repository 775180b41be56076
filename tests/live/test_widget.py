"""A figure's widgets, with no browser."""

import zlib
from itertools import count
from types import SimpleNamespace

import comm
import pytest
from ipywidgets import IntSlider

from helpers import Live, panel


def counter():
    (dot,) = panel().plot([], [], "o")
    return Live(lambda n: dot.set_data([n], [n]), [dot], n=IntSlider(2, max=10))


@pytest.fixture
def comms():
    return comm.get_comm_manager().comms


def test_closing_a_figure_closes_every_comm_that_it_opened(comms):
    before = set(comms)
    live = counter()
    live.widget(), live.widget()
    assert set(comms) > before
    live.close()
    assert set(comms) <= before


def test_the_browser_and_python_each_move_the_others_slider(comms):
    live = counter()
    link = comms[live.widget().channel.removeprefix("anywidget:")]
    link.handle_msg({"content": {"data": {"method": "update", "state": {"stops": [7]}}}})
    assert live.controls[0].widget.value == 7
    sent = []
    link.send = lambda data, buffers: sent.append(data["state"])
    live.controls[0].widget.value = 4
    assert sent == [{"stops": [4]}]


def test_slow_frames_are_answered_a_few_at_a_time(comms, monkeypatch):
    live, replies = counter(), []
    link = comms[live.widget().channel.removeprefix("anywidget:")]
    link.send = lambda data, buffers: replies.append((data["content"], zlib.decompress(buffers[0])))
    # Each frame takes a second, by a clock that ticks when it is read.
    monkeypatch.setattr("helpers.live.widget.time", SimpleNamespace(perf_counter=count().__next__))
    request = {"method": "custom", "content": {"keys": ["7", "8", "9"]}}
    link.handle_msg({"content": {"data": request}, "buffers": []})
    assert replies == [({"first": "7", "batch": 1}, f"7\t{live.encoded((7,))}".encode())]
