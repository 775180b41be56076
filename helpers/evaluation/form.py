"""Lesson 09's form: `compare` or `judge` on a table of your own, with no code."""

from functools import partial
from html import escape
from typing import Any

from ipywidgets import HTML, Checkbox, Dropdown, VBox

from helpers.data import table_path
from helpers.data.report import as_cell
from helpers.evaluation import compare, judge
from helpers.evaluation.controls import Status, row, show
from helpers.evaluation.source import Source
from helpers.evaluation.threshold import threshold
from helpers.live import Live, cells
from helpers.live.stand_in import display_over

STAND_IN = "A form for your own table appears here when you choose Run All in Jupyter."
# A larger comparison waits for a button, or ticking ten boxes would mean ten long fits.
QUICK_CELLS = 100_000


class Form:
    """Its lists follow the table, and its result follows the lists. It opens on the penguins."""

    def __init__(self) -> None:
        self.table: Any = None
        self.live: Live | None = None
        self.status = status = Status(self._clear)
        self.source = Source(status, self._on_table)
        self.label = status.watch(Dropdown(description="Label to predict"), self._run)
        self.prediction = status.watch(Dropdown(description="My model's prediction"), self._run)
        self.positive = status.watch(Dropdown(description="is the chance of"), self._run)
        self.features = row().add_class("wnm-features")
        heading = HTML("<b>Features to predict it from</b>")
        tick = status.button("Tick all or none", self._tick)
        self._training = VBox([row(heading, tick), self.features])
        self._choices = VBox([row(self.label, self.prediction, self.positive), self._training])
        self.start = status.button("Compare", partial(self._compare, asked=True))
        self.report, self.figure = HTML(), VBox()
        controls = VBox([self.source, self._choices, status, self.start, self.report])
        self.box = VBox([controls.add_class("wnm-form"), self.figure])
        for name in ("wnm-ready", "wnm-own-data", "mathjax_ignore", "tex2jax_ignore"):
            self.box.add_class(name)
        cells.on_rerun(self.close)
        # Naming the encoding keeps chardet's language models out of memory.
        status.run(partial(self.source.open_file, table_path("penguins"), encoding="utf-8"))

    def close(self) -> None:
        """Free the figure and the table, since ipywidgets keeps the controls that hold them."""
        self._clear()
        self.source.begin()

    def _ipython_display_(self) -> None:
        display_over(self.box, f"<p><i>{STAND_IN}</i></p>", STAND_IN)

    def _clear(self) -> None:
        self.report.value = ""
        show(self.start, False)
        self.figure.children = ()
        if self.live:
            self.live.close()
            self.live = None

    def _ticked(self) -> list[str]:
        return [box.tooltip for box in self.features.children if box.value and not box.disabled]

    def _tick(self) -> None:
        ticked = not all(box.value for box in self.features.children if not box.disabled)
        for box in self.features.children:
            box.value = ticked
        self._run()

    def _on_table(self, table: Any) -> None:
        self.table = table
        show(self._choices, table is not None)
        if table is None:
            return
        # A corrected file usually has the same columns, so the choices that still fit are kept.
        first, columns = not self.features.children, [(name, name) for name in table]
        ticked = ["body_mass_g"] if first else self._ticked()
        _offer(self.label, [("choose…", ""), *columns], "sex" if first else self.label.value)
        _offer(self.prediction, [("none: train models", ""), *columns], self.prediction.value)
        boxes = (_checkbox(name, name in ticked) for name in table)
        self.features.children = [self.status.watch(box, self._run) for box in boxes]
        self._run()

    def _run(self) -> None:
        for box in self.features.children:
            box.disabled = box.tooltip == self.label.value
        show(self._training, not self.prediction.value)
        show(self.positive, False)
        if not self.label.value:
            return self.status.say("Choose the label.")
        return self._judge() if self.prediction.value else self._compare()

    def _compare(self, asked: bool = False) -> None:
        if len(self.table) * len(self._ticked()) > QUICK_CELLS and not asked:
            show(self.start, True)
            return self.status.say("This table is large. Finish choosing, then press Compare.")
        if not self._ticked():
            return self.status.say("Choose at least one feature.")
        label, say = self.label.value, self.status.say
        self._show(compare(self.table, label, self._ticked(), progress=lambda _, words: say(words)))

    def _judge(self) -> None:
        label, prediction = self.label.value, self.prediction.value
        for name, (_, message) in self.table.attrs["doubts"].items():
            if name in (label, prediction):
                raise ValueError(message)
        if prediction == label or self.table[prediction].dtype.kind not in "biuf":
            raise ValueError("Choose a prediction that holds chances, from 0 to 1.")
        rows = self.table.dropna(subset=[label, prediction])
        classes = sorted(rows[label].unique().tolist())
        if len(classes) != 2:
            raise ValueError(f'"{label}" needs two classes. For more, call judge from Python.')
        _offer(self.positive, [(as_cell(k), k) for k in classes[::-1]], self.positive.value)
        show(self.positive, True)
        classes.sort(key=lambda k: k == self.positive.value)  # The prediction is for the last.
        result = judge(rows[label], rows[prediction], classes)
        if left_out := len(self.table) - len(rows):
            result.notes.append(f"Rows left out for a missing value: {left_out:,}.")
        self._show(result)

    def _show(self, result: Any) -> None:
        self.report.value = result._repr_html_()
        if len(result.classes) == 2:
            self.live = threshold(result)
            self.figure.children = [self.live.widget()]
        self.status.say("")


def _offer(control: Dropdown, options: list[tuple[str, Any]], wanted: Any) -> None:
    """Fill a list, and pick `wanted` if it is there, or else the first."""
    control.options = options
    control.value = wanted if wanted in dict(options).values() else options[0][1]


def _checkbox(name: str, ticked: bool) -> Checkbox:
    """MathJax would typeset a name such as $x$ in any description, unless it is marked as code."""
    words = f"<code>{escape(name).replace('$', '&#36;')}</code>"
    return Checkbox(
        ticked, description=words, description_allow_html=True, tooltip=name, indent=False
    )
