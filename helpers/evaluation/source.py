"""The top of the form, where a file is opened and its reading is checked."""

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from helpers.data.limits import TOP_ROWS
from helpers.data.preview import Preview
from helpers.data.reader import file_bytes, read
from helpers.data.reading import Reading
from helpers.evaluation.controls import Status, Upload, row, show
from helpers.live import cells

MOST_OFFERS = 12
LISTS: dict[str, dict[str, Any]] = {
    "header": {"none": 0, **{f"row {number}": number for number in range(1, TOP_ROWS + 1)}},
    "separator": {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "},
    "decimal": {"point, as in 0.5": ".", "comma, as in 0,5": ","},
    "encoding": {
        "UTF-8": "utf-8",
        "UTF-16": "utf-16",
        "Western European": "cp1252",
        "Central European": "cp1250",
        "Cyrillic": "cp1251",
        "Greek": "cp1253",
        "Turkish": "cp1254",
        "Hebrew": "cp1255",
        "Arabic": "cp1256",
        "Baltic": "cp1257",
        "Thai": "cp874",
        "Japanese": "cp932",
        "Korean": "cp949",
        "Simplified Chinese": "gb18030",
        "Traditional Chinese": "cp950",
        "old Mac": "mac_roman",
    },
}
NO_COLUMNS: dict[str, Any] = {"categories": (), "numbers": ()}
UNSET = {**dict.fromkeys(LISTS, ""), **NO_COLUMNS, "ignore_case": False, "skip": []}
# The options that mean nothing once another has changed, since the columns may get other names.
OUTDATED = {"sheet": UNSET, "header": NO_COLUMNS, "separator": NO_COLUMNS, "encoding": NO_COLUMNS}


class Source(widgets.VBox):
    """Calls `on_table` with each new table, and with None as soon as the last is out of date.

    Each of the reader's options has a control, and is kept nowhere else.
    """

    def __init__(self, status: Status, on_table: Callable[[Any], None]) -> None:
        self._status, self._on_table = status, on_table
        self.upload = Upload()
        self.upload.on_msg(lambda _, message, parts: status.run(lambda: self._take(message, parts)))
        self.path = widgets.Text(description="or type a path", continuous_update=False)
        self.path.observe(lambda typed: status.run(self._open_path) if typed.new else None, "value")
        for control in (self.upload, self.path):
            cells.on_main_thread(control)
        self.controls = {
            **{name: widgets.Dropdown(options={"automatic": "", **LISTS[name]}) for name in LISTS},
            **{name: widgets.SelectMultiple(rows=4) for name in NO_COLUMNS},
            "skip": widgets.IntsInput(placeholder="row numbers", allow_duplicates=False),
            "ignore_case": widgets.Checkbox(indent=False),
            "sheet": widgets.Dropdown(),
        }
        for option, control in self.controls.items():
            control.description = option
            status.watch(control, partial(self._read, **OUTDATED.get(option, {})))
        self.reset = status.button("Reset", partial(self._read, **UNSET))
        options = row(self.reset, *(self.controls[option] for option in UNSET))
        self.title, self.preview, self.offers = widgets.HTML(), widgets.HTML(), row()
        more = widgets.Accordion([options], titles=["Reading options"])
        self._details = widgets.VBox([row(self.controls["sheet"]), self.preview, self.offers, more])
        top = row(self.upload, self.path, status.button("Open", self._open_path))
        super().__init__([top, self.title, self._details])

    def open_file(self, path: Path, **options: Any) -> None:
        self.begin(path.name)
        self._content = file_bytes(path)
        self._read(**UNSET | options, sheet=None)

    def begin(self, name: str = "") -> None:
        """Let go of the last file."""
        self._name, self._content, self.title.value = name, b"", f"<h3>{escape(name)}</h3>"
        show(self._details, False)
        self._clear()

    def _clear(self) -> None:
        self.preview.value, self.offers.children = "", ()
        self._on_table(None)

    def _open_path(self) -> None:
        self.open_file(Path(self.path.value.strip().strip('"')))  # Windows quotes a copied path.

    def _take(self, message: dict[str, Any], parts: list[bytes]) -> None:
        self.begin(message["name"])
        if not self.upload.take(message["size"], message["offset"], b"".join(parts)):
            return self._status.say(f"Uploading: {message['offset'] / message['size']:.0%}")
        self._content, self.upload.received = bytes(self.upload.received), bytearray()
        self._read(**UNSET, sheet=None)

    def _accept(self, option: str, value: Any) -> None:
        self._read(**OUTDATED.get(option, {}), **{option: value})

    def _read(self, **changes: Any) -> None:
        """Set some controls, and read the file as they all now say."""
        for option, value in changes.items():
            self.controls[option].value = value
        self._clear()
        self._status.say("Reading the file")
        options = {name: each.value for name, each in self.controls.items() if each.value != ""}
        reading = Reading(**options)
        try:
            table = read(self._content, self._name, reading)
        finally:  # Another sheet or header may mend a failure.
            sheet = self.controls["sheet"]
            sheet.options, sheet.value = reading.sheets, reading.sheet
            show(sheet, len(reading.sheets) > 1)
            show(self._details, True)
        for option in NO_COLUMNS:
            self.controls[option].options = tuple(table)
        self.offers.children = [
            self._status.button(phrase[0].upper() + phrase[1:], partial(self._accept, *offer))
            for phrase, offer in list(reading.offers.items())[:MOST_OFFERS]
        ]
        self.preview.value = Preview(table)._repr_html_()
        self._on_table(table)
