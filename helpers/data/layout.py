"""Where the table is in a text: its separator and its header, judged from its first rows."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from helpers.data.cells import is_word, marks
from helpers.data.limits import MAX_COLUMNS, TOP_ROWS

SEPARATORS = "\t;|,"  # Of two that fit equally, the earlier is less likely to be part of a cell.
YEAR = re.compile(r"(18|19|20)\d\d")


def records(text: io.BytesIO, separator: str, count: int) -> list[list[str]]:
    """The next `count` rows of a text, which may be cut short in the middle of a letter."""
    lines = (line.decode(errors="ignore") for line in text)
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [row[: MAX_COLUMNS + 2] for row in islice(rows, count)]


def find_separator(text: bytes) -> str:
    """The separator that gives rows of one width, and leaves the fewest others inside cells."""

    def fit(separator: str) -> float:
        rows = records(io.BytesIO(text[:100_000]), separator, TOP_ROWS)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        others = set(SEPARATORS) - {separator}
        # The commas in "Leeds, UK" and in 0,5 belong to their cells.
        cells = [cell.strip().replace(", ", "") for row in rows for cell in row]
        clean = [others.isdisjoint(cell) or bool(marks(cell)) for cell in cells]
        return max(widths.values()) * (1 + sum(clean) / len(clean)) if widths else 0

    return max(SEPARATORS, key=fit)


def is_numeric(column: tuple[str, ...]) -> bool:
    """Whether cells are mostly numbers."""
    return 0 < sum(bool(marks(cell)) for cell in column) >= sum(map(is_word, column))


def find_header(top: list[list[str]]) -> tuple[int, int | None]:
    """The header's row number, or 0 if there is none, and the other reading if there is one."""
    rows = {number: row for number, row in enumerate(top, 1) if any(row)}
    filled = [sum(map(bool, column)) for column in zip(*top, strict=True)]
    # The first column is not counted: a title fills it, and saved row names leave it unnamed.
    body = [j for j, count in enumerate(filled) if count >= sorted(filled)[-2] / 2][1:]
    first = next((n for n in [*rows][:-1] if any(rows[n][j] for j in body)), min(rows))
    full = next((n for n in [*rows][:-1] if all(rows[n][j] for j in body)), first)
    names, below = rows[first], list(zip(*top[first:], strict=True))
    numeric = [j for j, column in enumerate(below) if is_numeric(column)]
    if full > first and all(is_word(rows[full][j]) for j in numeric):
        return (full, first) if numeric else (first, full)
    if any(is_word(names[j]) for j in numeric):
        return first, None

    # The row may be data. A name seldom recurs in its own column, and is seldom a number.
    if any(name and name in column for name, column in zip(names, below, strict=True)):
        return 0, first
    numbers = [names[j] for j in numeric if marks(names[j])]
    if not numbers:
        return first, None
    counting = numbers == list(map(str, range(len(numbers))))
    years = all(map(YEAR.fullmatch, numbers)) and not YEAR.fullmatch(below[numeric[-1]][0])
    return (first, 0) if len(numbers) > 1 and (counting or years) else (0, first)
