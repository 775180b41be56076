"""What cells mean: which row is the header, which are numbers, which labels are the same."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

import numpy as np

MISSING = {"", "NA", "na", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "?", "."}
MISSING |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
# Among words these may be real categories: sodium, a minus sign, no garage.
MISSING_NUMBER = {word.lower() for word in MISSING} | {"none", "n.a.", "-", "--", "–", "—", ".."}
AS_NAN = dict.fromkeys(MISSING | MISSING_NUMBER, "nan")
CURRENCY = "[$€£¥₹]"
UNIT = re.compile(rf"{CURRENCY}|%|°[CF]?|[kcmµ]?[mg]²?|m[ls]|lbs?|ft|USD|EUR")
SPACERS = " '’\u00a0\u202f\u2009"


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}{SPACERS}]\d{{3}})+|[1-9]\d?(?:{thousands}\d\d)+"
    whole = rf"(?:\d+|{grouped}{thousands}\d{{3}})"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?|(?i:inf(?:inity)?)"
    sign, space = "[-+−]", "[ \u00a0\u202f]?"
    price = rf"(?:{sign}?{CURRENCY}{space}|{CURRENCY}{space}{sign})(?:{digits})"
    return re.compile(rf"{sign}?(?:{digits})(?:{space}(?:{UNIT.pattern}))?|{price}")


NUMBER = {".": _number(".", ","), ",": _number(",", r"\.")}
EITHER_WAY = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")
UNIT_NAME = re.compile(rf"\[.*\]|\(.*\)|[-–hs]|min|(year|day)s?|{UNIT.pattern}|")


def is_number(cell: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return any(pattern.fullmatch(cell) for pattern in NUMBER.values())


def is_word(cell: str) -> bool:
    """Whether a cell is neither a number nor a gap."""
    return cell.lower() not in MISSING_NUMBER and not is_number(cell)


def is_units(row: Sequence[str]) -> bool:
    """Whether a row holds only units, such as mm or [kg]."""
    return all(map(UNIT_NAME.fullmatch, row))


def header_row(rows: Sequence[Sequence[str]], after_gap: Sequence[int]) -> int | None:
    """Which of a table's first non-empty rows names the columns, or None if none does.

    `after_gap` lists the rows that follow an empty one.
    """
    columns = list(zip(*rows, strict=True))
    usual = min(len(rows) / 2, max(sum(map(bool, column)) for column in columns[1:]) / 2)
    body = [j for j, column in enumerate(columns) if sum(map(bool, column)) > usual]
    numeric = [j for j in body if sum(map(is_number, columns[j])) >= usual]
    wide = [i for i, row in enumerate(rows) if sum(bool(row[j]) for j in body) > len(body) / 2]

    def words(i: int) -> int:
        return sum(is_word(rows[i][j]) for j in numeric)

    def repeats(i: int) -> int:
        return sum(columns[j].count(rows[i][j]) > 1 for j in body if is_word(rows[i][j]))

    def like_names(i: int) -> bool:
        numbers = any(is_number(rows[i][j]) for j in numeric)
        return i in wide and not numbers and bool(words(i) or not numeric)

    def claim(i: int) -> tuple[int, int]:
        # A word in one column of numbers may be a stray, but words in two make a header.
        return len(set(rows[i]) - {""}), i if words(i) > 1 else -i

    for i in after_gap:
        details = all(is_word(next(filter(None, row))) for row in rows[:i])
        unique = not any(map(repeats, range(i + 1)))
        if like_names(i) and details and unique and not is_units(rows[i]):
            wide = [row for row in wide if row >= i]
    if not wide:
        return None
    # Export details and group names stand above the header, and are no fuller than it is.
    candidates: list[int] = []
    for i in wide:
        if (not words(i) and all(rows[i][j] for j in body)) if numeric else repeats(i) > 1:
            break
        if like_names(i) and not (candidates and (repeats(i) or is_units(rows[i]))):
            candidates.append(i)
    if candidates:
        return max(candidates, key=claim)
    # Names may be numbers, such as years, if a word or their even rise gives them away.
    names = [int(cell) for cell in rows[wide[0]] if cell.isdecimal()]
    rising = len(names) > 1 and set(np.diff(names)) == {1} and not repeats(wide[0])
    return wide[0] if words(wide[0]) or (rising and (len(names) > 2 or names[0] > 1000)) else None


def is_footer(row: Sequence[str], above: Sequence[str]) -> bool:
    """Whether a last row is a total or a remark. `above` is the rest of the first column."""
    first, *others = row
    total = first.lower().rstrip(":") in {"total", "totals", "grand total", "sum", "average"}
    return (total or (is_word(first) and not any(others))) and first not in above


@dataclass
class Doubt:
    """A cell that keeps a column of numbers from being read."""

    position: int
    cell: str
    reason: str

    def message(self, column: object, row: object) -> str:
        """The place, the cause and the fix."""
        return f'Column "{column}", row {row}: "{self.cell}" {self.reason}'


def shared_decimal_mark(rows: Sequence[Sequence[str]]) -> str | None:
    """The one decimal mark that the columns of numbers prove, as 39,1 does and 1,234 does not."""
    numeric = (column for column in zip(*rows, strict=True) if not any(map(is_word, column)))
    fits = ([mark for mark in NUMBER if NUMBER[mark].fullmatch(cell)] for cell in chain(*numeric))
    proved = {marks[0] for marks in fits if len(marks) == 1}
    return proved.pop() if len(proved) == 1 else None


def read_numbers(
    cells: list[str], decimal: str | None = None, trust_point: bool = True
) -> np.ndarray | Doubt | None:
    """A column's numbers, the cell that spoils them, or None if it is a column of words.

    `decimal` settles a column that reads either way. Without it 1,234 is in doubt, and so is
    1.234 unless `trust_point` is set.
    """
    plain = _plain_numbers(cells, decimal, trust_point)
    if plain is not None:
        return plain
    counts = Counter(cells)
    filled = [cell for cell in counts if cell.lower() not in MISSING_NUMBER]
    fits = {mark: set(filter(pattern.fullmatch, filled)) for mark, pattern in NUMBER.items()}
    numbers = fits["."] | fits[","]
    words = [cell for cell in filled if cell not in numbers]
    mostly_words = sum(counts[cell] for cell in words) > sum(counts[cell] for cell in numbers)
    if not numbers or (mostly_words and len(numbers) < 5 * len(words)):
        return None

    def doubt(cell: str, reason: str) -> Doubt:
        return Doubt(cells.index(cell), cell, reason)

    if words:
        more = sum(counts[cell] for cell in words) - 1
        others = f" (like {more:,} more there)" if more else ""
        return doubt(
            words[0], f"is not a number{others}, in a column of numbers. Correct it or empty it."
        )
    mark = max(fits, key=lambda mark: (len(fits[mark]), mark == (decimal or ".")))
    if odd := [cell for cell in filled if cell not in fits[mark]]:
        return doubt(odd[0], f'has another decimal mark than the "{mark}" of the rest. Use one.')
    if fits["."] == fits[","] and decimal is None:
        for cell in filled:
            if "," in cell or ("." in cell and not trust_point):
                return doubt(
                    cell,
                    "could have a decimal mark or a thousands separator. Save the column with no "
                    'separator or with more decimals, or set the reading option "decimal".',
                )
    unit = {cell: "".join(UNIT.findall(cell)) for cell in filled}
    if odd := [cell for cell in filled if unit[cell] != unit[filled[0]]]:
        return doubt(odd[0], f'is not in the same unit as "{filled[0]}". Use one unit.')
    digits = str.maketrans({**dict.fromkeys(SPACERS + ".,"), mark: ".", "−": "-"})
    shared = unit[filled[0]]
    scale = 100 if shared == "%" else 1
    value = {cell: float(cell.replace(shared, "").translate(digits)) / scale for cell in filled}
    return np.array([value.get(cell, np.nan) for cell in cells])


def unsettled(cells: Iterable[str], mark: str) -> str | None:
    """A cell such as 116.500, if every `mark` in its column could be a thousands separator."""
    marked = (cell for cell in cells if mark in cell and cell.lower() not in MISSING_NUMBER)
    first = next(marked, "")
    return first if EITHER_WAY.fullmatch(first) and all(map(EITHER_WAY.fullmatch, marked)) else None


def _plain_numbers(cells: list[str], decimal: str | None, trust_point: bool) -> np.ndarray | None:
    """The usual column, of bare numbers and gaps, at several times the speed of the full rules."""
    text = "\n".join(cells)
    mark = "," if "," in text else "."
    if "_" in text or (mark == "," and "." in text):
        return None
    settled = mark == decimal or mark not in text or (mark == "." and trust_point and not decimal)
    if not settled and unsettled(cells, mark):
        return None
    if mark == ",":
        cells = [cell.replace(",", ".") for cell in cells]
    # Looking for gaps adds half to the time, so the cells are first tried as they are.
    for texts in (cells, map(AS_NAN.get, cells, cells)):
        with suppress(ValueError):
            return np.fromiter(map(float, texts), float, len(cells))
    return None


def tidy(cell: str) -> str:
    """A name or label as typed, without its invisible differences."""
    visible = re.sub("[\0\ufeff\u200b]", "", cell)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def same_labels(cells: Iterable[str]) -> dict[str, str | None]:
    """Each spelling's label: the commonest spelling of the same word, or None for a gap."""
    commonest: dict[str, str] = {}
    labels: dict[str, str | None] = {}
    for cell, _ in Counter(cells).most_common():
        typed = tidy(cell)
        word = unicodedata.normalize("NFKC", typed).lower().removesuffix(".")
        labels[cell] = None if typed in MISSING else commonest.setdefault(word, typed)
    return labels


def merged_spellings(column: object, labels: dict[str, str | None]) -> list[str]:
    """A note on the spellings that `same_labels` merged, if there were any."""
    merged = [
        f'"{cell}" counts as "{to}"' for cell, to in labels.items() if to and to != tidy(cell)
    ]
    more = f" and {len(merged) - 3:,} more" if len(merged) > 3 else ""
    return [f'In "{column}", {", ".join(merged[:3])}{more}.'] if merged else []
