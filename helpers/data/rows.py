"""A text's rows of data, under their column names. pandas does the parsing."""

import io
import re
from typing import Any

import pandas as pd

from helpers.data import layout
from helpers.data.cells import CODE, MISSING, marks, tidy
from helpers.data.limits import MAX_CELLS, MAX_ROWS, TOP_ROWS, check_shape
from helpers.data.reading import Reading

TOTAL = re.compile(r"(?i)((grand )?totals?|sum|average|mean):?")
TOO_LONG = (
    "has more cells than the header. Name every column, put quotation marks round a cell that "
    'holds a separator, or set the reading option "header".'
)
CELL_A_LINE = bytes.maketrans(b'\t;|," ', b"\n" * 6)


def split(text: bytes, reading: Reading) -> pd.DataFrame:
    """Columns of plain numbers as numbers, and all others as typed, indexed by row number."""
    separator = reading.separator or layout.find_separator(text)
    text = _escape_stray_quotes(text, separator)
    raw = layout.records(io.BytesIO(text), separator, TOP_ROWS + (reading.header or 0))
    width = max(map(len, raw), default=0)
    check_shape(0, width - 1)
    top = [[*map(tidy, row)] + [""] * (width - len(row)) for row in raw]
    header = _header(top, reading)
    heading = top[header - 1] if header else [""] * width
    names, named = _names(heading, reading), len(raw[header - 1]) if header else width
    stream = io.BytesIO(text)
    layout.records(stream, separator, header)
    try:
        cells = pd.read_csv(
            stream,
            sep=separator,
            names=names,
            nrows=min(MAX_ROWS, MAX_CELLS // width) + 2 * TOP_ROWS,
            skip_blank_lines=False,
            skipinitialspace=True,
            keep_default_na=False,
            low_memory=False,
            **_column_types(text, separator, names, top[header:], reading),
        )
    except pd.errors.ParserError as error:
        found = re.search(r"in line (\d+)", str(error))
        raise ValueError(f"Row {header + int(found[1])} {TOO_LONG}" if found else error) from None
    check_shape(len(cells) - TOP_ROWS, width)
    cells.index += header + 1
    if row := cells.iloc[:, named:].replace(r"^\s+$", None, regex=True).first_valid_index():
        raise ValueError(f"Row {row} {TOO_LONG}")
    unused = [name for name in names if name not in heading and cells[name].isna().all()]
    return _data_rows(cells.drop(columns=unused), reading)


def _escape_stray_quotes(text: bytes, separator: str) -> bytes:
    """pandas drops the marks in `"big" dog`, and lets two stray ones swallow the rows between."""
    end = re.escape(separator) + "\n"
    quoted = rf'"[^"]*"[{end}]| *"[^"]*(?:""[^"]*)*" *(?![^{end}])'  # The first form is for speed.
    unquoted = rf'[^"]*[{end}]| *(?:[^" {end}][^{end}]*|$)'
    # Sound cells are passed over a thousand at a time, which spares both calls and memory.
    cells = re.compile(rf'(?:{quoted}|{unquoted}){{1,1000}}| *("[^{end}]*)'.encode())
    if b'"' not in text or not any(found[1] for found in cells.finditer(text)):
        return text
    check_shape(text.count(b"\n") - TOP_ROWS, 1)  # Mending is too slow to try on such a file.
    return cells.sub(lambda m: b'"%b"' % m[1].replace(b'"', b'""') if m[1] else m[0], text)


def _header(top: list[list[str]], reading: Reading) -> int:
    if sum(map(any, top)) < 2:
        raise ValueError("There is only one row." if any(map(any, top)) else "The file is empty.")
    if all(sum(map(bool, row)) < 2 for row in top):
        raise ValueError("There is only one column. Separate cells by commas, semicolons or tabs.")
    header, other = layout.find_header(top) if reading.header is None else (reading.header, None)
    if header not in range(len(top)):
        raise ValueError(f"header must be 0, or the number of a row above the last, not {header}.")
    words = f"The names are in row {header}." if header else "No row has names."
    words += " The rows above were skipped." if header > 1 else ""
    if other is not None:
        phrase = f"take the names from row {other}" if other else f"read row {header} as data"
        reading.note(words, (phrase, "header", other))
    elif header != 1:
        reading.note(words)
    return header


def _names(heading: list[str], reading: Reading) -> list[str]:
    names: list[str] = []
    for j, typed in enumerate(heading, 1):
        name = typed or f"column {j}"
        while name in names:
            name += f" (column {j})"
            reading.note(f'A second column named "{typed}" is now "{name}".')
        names.append(name)
    return names


def _column_types(
    text: bytes, separator: str, names: list[str], top: list[list[str]], reading: Reading
) -> dict[str, Any]:
    """Settle the decimal mark, and leave to pandas the columns that it cannot get wrong."""
    columns = zip(names, zip(*top, strict=True), strict=True)
    numeric = {name: column for name, column in columns if layout.is_numeric(column)}
    sample = [cell for column in numeric.values() for cell in column]
    reading.uses_na = "NA" in sample
    if not reading.decimal and not reading.sheets:  # Stored numbers say nothing of a sheet's text.
        reading.decimal = _decimal_mark(sample, separator, reading)
    # Where 1.234 could be either, pandas gets a mark that no number has.
    mark = reading.decimal or ("\x01" if re.search(rb"\.\d{3}\b", text) else ".")
    plain = {name for name, column in numeric.items() if not any(map(CODE.fullmatch, column))}
    plain -= set(reading.categories)
    # A leading zero may first show far down a column of whole numbers. The blocks overlap.
    whole = {name for name in plain if mark not in "".join(numeric[name])}
    blocks = (text[i : i + 100_100].translate(CELL_A_LINE) for i in range(0, len(text), 100_000))
    if whole and any(re.search(rb"(?m)\n0\d+$", block) for block in blocks):
        plain -= whole
    return {
        "decimal": mark,
        "dtype": {name: object for name in names if name not in plain},
        "na_values": {name: MISSING if name in plain else [""] for name in names},
    }


def _decimal_mark(sample: list[str], separator: str, reading: Reading) -> str | None:
    proved = set(map(marks, sample)) & {".", ","}
    if len(proved) == 1 and separator not in proved:  # Between commas, "1,2" may be a list.
        return proved.pop()
    pointed = [cell for cell in sample if "." in cell and marks(cell)]
    if pointed and not proved and separator == ",":
        thousands = ("read points as thousands separators", "decimal", ",")
        reading.note(f'"{pointed[0]}" was read with a decimal point.', thousands)
        return "."
    return None


def _data_rows(cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Leave out empty rows, and those named in `skip`. A total stays, with a question."""
    empty = cells[cells.iloc[:, 0].isna()].isna().all(axis=1)
    for why, numbers in {"as asked": reading.skip, "with no values": empty.index[empty]}.items():
        if (left_out := cells.index.isin(numbers)).any():
            cells = cells[~left_out]
            reading.note(f"Rows left out, {why}: {left_out.sum():,}.")
    if not len(cells):
        raise ValueError("There is no data below the column names.")
    first, last = cells.iloc[:, 0], int(cells.index[-1])
    if TOTAL.fullmatch(tidy(first[last])) and (first == first[last]).sum() == 1:
        leave_out = (f"leave out row {last}", "skip", last)
        reading.note(f"Row {last} may be a total, but was kept.", leave_out)
    return cells
