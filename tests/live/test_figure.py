import io
import math
import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from ipywidgets import FloatLogSlider, FloatSlider, IntSlider, SelectionSlider, Text
from PIL import Image

from helpers import Handle, Live, Readout, panel
from helpers.live.readouts import rows, written


def dot_at(where, ax=None, **options):
    ax = ax or panel(xlim=(0, 10), ylim=(0, 10))
    (dot,) = ax.plot([], [], "o", color="red", ms=12)

    def update(x):
        dot.set_data(*np.reshape(where(x), (2, 1)))
        return {"x": x}

    options = {"x": IntSlider(2, min=0, max=10), **options}
    return Live(update, [dot], handles=[Handle(dot, x="x")], **options), ax


def drawn(live, **values):
    return [record for art in live.frame(live.stops_at(**values))["art"][0] for record in art]


def red_centre(png):
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)
    rows, columns = np.nonzero((pixels[..., 0] > 200) & (pixels[..., 1] < 60))
    return columns.mean() / pixels.shape[1], rows.mean() / pixels.shape[0]


def test_the_example_in_the_docs_runs():
    page = (Path(__file__).parents[2] / "docs/figures.md").read_text(encoding="utf-8")
    variables = {"__name__": "__main__"}
    exec(
        re.search(r"```python\n(.*?)```", page, re.S)[1].replace("\nLive(", "\nit = Live("),
        variables,
    )
    assert variables["it"].summary() == "At output 2.0. loss: 1.000."


def test_a_point_lands_on_its_curve_when_the_axes_scale_themselves():
    ax = panel()
    ax.plot([100, 200], [-50, 50])
    live, _ = dot_at(lambda x: (100 + 10 * x, 10 * x - 50), ax)
    curve = live.panels[0].layers[0][-1]["shape"][1]
    assert drawn(live, x=0)[0]["at"] == curve[:2]
    assert drawn(live, x=10)[0]["at"] == curve[-2:]


def test_the_still_picture_shows_the_sliders_and_not_the_last_frame_drawn():
    live, _ = dot_at(lambda x: (x, 5))
    live.frame((9,))
    # The axes run from 66 to 426 of the panel's 440 pixels.
    assert red_centre(live.still()[0])[0] == pytest.approx((66 + 0.2 * 360) / 440, abs=0.005)


def test_update_keeps_the_variables_that_it_was_made_with():
    notebook = {"__name__": "__main__", "dot": panel().plot([], [], "o")[0], "np": np}
    exec(
        "y = np.array([1.0])\n"
        "def loss(y, p): return np.mean((y - p) ** 2)\n"
        "def update(p):\n"
        "    dot.set_data([p], [p])\n"
        "    return {'loss': loss(y, p)}",
        notebook,
    )
    live = Live(notebook["update"], [notebook["dot"]], p=FloatSlider(0.9, min=0, max=1, step=0.1))
    exec("y[0] = 0\ny = None\nloss = None", notebook)
    assert live.summary() == "At p 0.9. loss: 0.0100."
    assert notebook["dot"].get_xdata() == [0.9]


@pytest.mark.parametrize(
    ("point", "edge"),
    [((20, 5), (4260, 1790)), ((5, math.inf), (2460, 3080)), ((-1e300, -math.inf), (660, 500))],
)
def test_a_point_that_leaves_the_axes_is_marked_at_the_edge(point, edge):
    live, _ = dot_at(lambda x: point if x else (5, 5))
    assert tuple(drawn(live, x=1)[-1]["shape"][1][:2]) == edge
    assert len(drawn(live, x=0)) == 1


def test_zero_on_a_log_axis_is_marked_at_the_edge():
    live, _ = dot_at(lambda x: (5, 0), panel(xlim=(0, 10), yscale="log", ylim=(0.1, 10)))
    assert drawn(live)[-1]["shape"][1][:2] == [2460, 500]


def test_an_exception_gives_words_and_neither_picture_nor_number():
    live, _ = dot_at(lambda x: (x, 10 / (x - 2)))
    assert list(live.frame((2,))) == ["problem"]
    assert "ZeroDivisionError" in repr(live)
    assert live.frame((3,))["problem"] == ""
    # Stop 3 left the dot on the axes, and it must not pass for stop 2.
    assert np.asarray(Image.open(io.BytesIO(live.still()[0])).convert("RGB")).std(axis=2).max() < 60


@pytest.mark.parametrize(
    "meddle",
    [
        lambda ax, x: ax.set_xlim(0, x + 1),
        lambda ax, x: ax.plot([x], [x]),
        lambda ax, x: ax.set_title(str(x)),
        lambda ax, x: ax.lines[0].set_xdata([0, x]),
    ],
)
def test_changing_what_is_not_listed_as_moving_is_told(meddle):
    ax = panel()
    ax.plot([0, 1], [0, 1])
    live, _ = dot_at(lambda x: (meddle(ax, x), (x, x))[1], ax)
    assert "not listed in `moving`" in live.frame((5,))["problem"]
    assert "readouts" not in live.frame((6,))


def test_a_label_sent_far_away_does_not_break_the_still_picture():
    note = panel().text(0, 0, "here")
    live = Live(lambda x: note.set_position((1e300, x)), [note], x=IntSlider())
    assert Image.open(io.BytesIO(live.still()[0])).size == (660, 480)


def test_a_pyplot_figure_is_not_also_shown_by_pyplot():
    figure, ax = plt.subplots(layout="constrained")
    live, _ = dot_at(lambda x: (x, x), ax)
    assert not plt.fignum_exists(figure.number)
    assert live.frame((1,))["problem"] == ""


def test_a_handle_snaps_to_where_the_point_is_drawn():
    live, _ = dot_at(lambda x: (x, 5))
    snaps = live.spec()["handles"][0]["axes"][0]["snaps"]
    assert snaps == pytest.approx([(66 + 36 * x) / 440 for x in range(11)], abs=1e-4)
    assert live.frame((7,))["handles"] == [[snaps[7], pytest.approx(1 - 179 / 320, abs=1e-4)]]


@pytest.mark.parametrize(
    ("slider", "values", "texts"),
    [
        (FloatSlider(0.1, min=0.1, max=0.3, step=0.1), (0.1, 0.2, 0.3), ("0.1", "0.2", "0.3")),
        (FloatSlider(0.25, min=0, max=1, step=1), (0, 0.25, 1), ("0.00", "0.25", "1.00")),
        (FloatSlider(0, min=0, max=0.001, step=0.001), (0, 0.001), ("0.000", "0.001")),
        (FloatLogSlider(1, min=-9, max=0, step=9), (1e-9, 1), ("1e-09", "1")),
        (SelectionSlider(options={"tie": 0.032, "one": 1}), (0.032, 1), ("tie", "one")),
    ],
)
def test_stops_are_exact_and_written_in_full(slider, values, texts):
    (control,) = dot_at(lambda x: (x, x), x=slider)[0].controls
    assert (control.values, control.texts) == (values, texts)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"x": FloatSlider(max=1e12, step=0.1)}, "1 to 1,001"),
        ({"x": Text()}, "x is a Text"),
        ({"x": (0, 1)}, "x is a tuple"),
        ({"presets": {"half": {"x": 0.5}}}, "no stop at 0.5"),
        ({"play": "step"}, "No slider is called 'step'"),
    ],
)
def test_a_bad_control_is_refused_with_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        dot_at(lambda x: (x, x), **options)


def test_a_button_names_its_own_sliders_and_start_over_names_all():
    (dot,) = panel().plot([], [], "o")
    live = Live(dict, [dot], presets={"far": {"b": 9}}, a=IntSlider(1), b=IntSlider(2))
    assert live.presets == {"far": (1, 9)}
    assert live.spec()["presets"] == [("far", [None, 9]), ("start over", [1, 2])]


@pytest.mark.parametrize("options", [{"a": 1, "b": 2}, [("a", 1), ("b", 2)], [1, 2], ["ab", "cd"]])
def test_a_choice_has_the_labels_and_values_that_ipywidgets_gives_it(options):
    slider = SelectionSlider(options=options)
    (dot,) = panel().plot([], [], "o")
    (control,) = Live(dict, [dot], x=slider).controls
    slider.index = 1
    assert (control.texts[1], control.values[1]) == (slider.label, slider.value)


def test_moving_must_hold_artists():
    with pytest.raises(ValueError, match="must list artists"):
        Live(dict, [panel().plot([], [])], x=IntSlider())


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (1.0, 3, "1.000"),
        (0.00099999999, 4, "0.001000"),
        (0.001024, 4, "0.001024"),
        (np.float32(0.0325232), 3, "0.0325"),
        (7.505e-15, 4, "7.505e-15"),
        (-1.5e-9, 3, "−1.50e-09"),
        (-0.0, 3, "0.000"),
        (20216.33, 3, "20,216"),
        (np.int64(11068), 3, "11,068"),
        (math.inf, 3, "infinity"),
        (-math.inf, 3, "minus infinity"),
        (math.nan, 3, "not a number"),
        (np.True_, 3, "True"),
        (np.array([1, 2]), 3, "[1 2]"),
        ("<b>", 3, "<b>"),
    ],
)
def test_values_are_written_plainly(value, digits, text):
    assert written(value, digits) == rows({"": Readout(value, digits=digits)})[0][1] == text
