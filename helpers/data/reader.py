"""Read a learner's own table from a CSV, TSV or xlsx file."""

from __future__ import annotations

import os
import warnings
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from helpers.data import meaning
from helpers.data.grid import ADVICE, Grid, text_grid, workbook_grid
from helpers.data.limits import TOP_ROWS, check_bytes, check_shape

if TYPE_CHECKING:
    import pandas as pd

ZIP_SIGNATURE = b"PK\x03\x04"
REMARK_ROWS = 20


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """The table in a CSV, TSV or xlsx file.

    A column of numbers with a doubtful cell stays as typed and gives a warning, and `compare`
    refuses it. The other columns can still be used. The options are seldom needed: `sheet` names
    a workbook's sheet, `decimal` ("." or ",") settles 1,234 and `encoding` names a code page,
    such as "cp1251". A non-Western file that is not Unicode needs it to get the right letters.
    """
    content, name = file_bytes(path), Path(path).name
    table = read_bytes(content, name, sheet=sheet, decimal=decimal, encoding=encoding)
    for _, message in table.attrs["doubts"].values():
        warnings.warn(message, stacklevel=2)
    return table


def file_bytes(path: str | os.PathLike[str]) -> bytes:
    """The content of one local file, if it is within the limit."""
    file = Path(os.path.expanduser(path))
    try:
        if not file.is_file():
            raise ValueError(f'There is no file at "{path}". The current folder is {Path.cwd()}.')
        check_bytes(file.stat().st_size)
        return file.read_bytes()
    except OSError as error:
        raise ValueError(f'"{path}" cannot be opened: {error.strerror}.') from None


def read_bytes(
    content: bytes | memoryview,
    name: str,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    numbered: bool = False,
) -> pd.DataFrame:
    """The table in an uploaded file. The content decides the format; `name` is for messages.

    `attrs["notes"]` lists what was skipped or merged. `attrs["doubts"]` gives the cell and the
    message for each column of numbers that could not be read. `Preview` shows both.
    With `numbered`, the index is each row's number in a spreadsheet.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    try:
        check_bytes(len(content))
        content = bytes(content)
        if not content or content.isspace():
            raise ValueError("The file is empty.")
        workbook = content.startswith(ZIP_SIGNATURE)
        grid = workbook_grid(content, sheet) if workbook else text_grid(content, encoding)
        return _table(grid, decimal, numbered)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _table(grid: Grid, decimal: str | None, numbered: bool) -> pd.DataFrame:
    import pandas as pd

    header, rows = _header_and_rows(grid)
    names, *top = grid.rows([header, *rows[:TOP_ROWS]])
    _check_alignment(grid, header, rows, [names, *top])
    trust_point = grid.separator == ","
    # A workbook stores numbers without a decimal mark, so they say nothing about its text.
    if decimal is None and grid.separator is not None:
        decimal = meaning.shared_decimal_mark(top)
        if decimal == grid.separator:
            # Between commas, "1,2" may be a list. It casts doubt on 1.234 but cannot settle it.
            decimal, trust_point = None, False

    is_data = np.isin(np.arange(len(grid.filled)), rows).tolist()
    columns: dict[str, Any] = {}
    doubts: dict[str, tuple[str, str]] = {}
    for j, heading in enumerate(names):
        cells = list(compress(grid.column(j), is_data))
        if not heading and not any(cells):
            continue
        check_shape(len(rows), len(columns) + 1)
        name = typed = meaning.tidy(heading) or f"column {j + 1}"
        while name in columns:
            name = f"{name} (column {j + 1})"
            grid.notes.append(f'A second column named "{typed}" is now "{name}".')
        numbers = meaning.read_numbers(cells, decimal, trust_point)
        if isinstance(numbers, meaning.Doubt):
            doubts[name] = numbers.cell, numbers.message(name, rows[numbers.position] + 1)
            columns[name] = pd.Series([cell or None for cell in cells], dtype=object)
        elif numbers is None:
            columns[name] = _words(name, cells, grid.notes)
        else:
            whole = np.all((numbers == np.round(numbers)) & (np.abs(numbers) < 2**53))
            columns[name] = numbers.astype(np.int64) if whole else numbers
            if decimal is None and (cell := meaning.unsettled(cells, ".")):
                grid.notes.append(
                    f'In "{name}", the point in "{cell}" was read as a decimal point. If it marks '
                    'thousands, set the reading option "decimal" to a comma.'
                )
    table = pd.DataFrame(columns, copy=False)
    if numbered:
        table.index = pd.Index(rows + 1, name="row in file")
    table.attrs = {"notes": grid.notes, "doubts": doubts}
    return table


def _header_and_rows(grid: Grid) -> tuple[int, np.ndarray]:
    """Where the column names and the data are."""
    rows = np.flatnonzero(grid.filled)
    if not len(rows):
        raise ValueError("The file is empty.")
    if len(rows) == 1:
        raise ValueError("There is only one row. A table needs column names and data below them.")
    top = list(grid.rows(rows[:TOP_ROWS]))
    if all(sum(map(bool, row)) < 2 for row in top):
        raise ValueError(
            "There is only one column. A table needs a label and a feature, separated by "
            f"commas, semicolons or tabs. {ADVICE}"
        )
    after_gap = np.flatnonzero(np.diff(rows[:REMARK_ROWS]) > 1) + 1
    place = meaning.header_row(top, after_gap.tolist())
    if place is None:
        raise ValueError("No row names the columns. Add a row of names above the data.")
    header, names, skipped, rows = rows[place], top[place], list(rows[:place]), rows[place + 1 :]
    below = list(grid.rows(rows[:2]))
    if len(below) == 2 and meaning.is_units(below[0]) and any(map(meaning.is_number, below[1])):
        skipped.append(rows[0])
        rows = rows[1:]

    # Files that were joined end to end repeat their header.
    first = next(j for j, name in enumerate(names) if name)
    starts = grid.column(first)
    alike = [i for i in rows.tolist() if starts[i] == names[first]]
    repeated = [i for i, row in zip(alike, grid.rows(alike), strict=True) if row == names]
    skipped += repeated
    rows = rows[~np.isin(rows, repeated)]
    if not len(rows):
        raise ValueError(f"There is no data below the column names in row {header + 1}.")
    for row in grid.rows(rows[:0:-1][:REMARK_ROWS]):
        if not meaning.is_footer(row[first:], starts[: rows[-1]]):
            break
        skipped.append(rows[-1])
        rows = rows[:-1]
    if skipped:
        places = ", ".join(str(row + 1) for row in sorted(skipped)[:20])
        grid.notes.append(
            f"The column names are in row {header + 1}. Rows skipped as titles, units, remarks "
            f"or totals: {places}{' and more' if len(skipped) > 20 else ''}."
        )
    return header, rows


def _check_alignment(grid: Grid, header: int, rows: np.ndarray, top: list[list[str]]) -> None:
    """Refuse rows whose cells may have slipped into the wrong columns."""
    width = grid.widths[header]
    for j in range(width, grid.width):
        cells = grid.column(j)
        if long := [i for i in rows.tolist() if cells[i]]:
            raise ValueError(
                f"Row {long[0] + 1} has {grid.widths[long[0]]} cells, but row {header + 1} names "
                f"{width} columns. Name every column, and put quotation marks around a cell that "
                f"holds {grid.separator!r}."
            )
    if grid.separator == "," and any(all(other in "".join(row) for row in top) for other in ";\t"):
        raise ValueError(
            "Every row could be split at its commas or at its semicolons or tabs. Take the commas "
            "out of the column names, or save the table as xlsx."
        )


def _words(name: str, cells: list[str], notes: list[str]) -> pd.Series:
    import pandas as pd

    labels = meaning.same_labels(cells)
    notes += meaning.merged_spellings(name, labels)
    column = pd.Series([labels[cell] for cell in cells])
    if {label.lower() for label in labels.values() if label} == {"true", "false"}:
        truth = column.str.lower().map({"true": True, "false": False})
        return truth.astype("boolean" if column.hasnans else bool)
    return column
