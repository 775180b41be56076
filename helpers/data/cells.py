"""What a cell means: a number, a gap or a word."""

import re
from functools import lru_cache
from unicodedata import normalize

MISSING = {"", "NA", "na", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "?", "."}
MISSING |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
# Among words these may be real categories: sodium, a minus sign, no garage.
MISSING_NUMBER = {word.lower() for word in MISSING} | {"none", "n.a.", "-", "--", "–", "—", ".."}
CODE = re.compile(r"0\d+|\d{16,}")  # As a number it would lose its first or its last digits.
UNIT = re.compile(r"[$€£¥₹%]|°[CF]?|[kcmµ]?[mg]²?|m[ls]|lbs?|ft|USD|EUR")
# For each decimal mark, how to spell a number as Python does.
RESPELL = {".": str.maketrans("−．", "-.", ", '’"), ",": str.maketrans("−,", "-.", ". '’")}


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+"
    digits = rf"(?:\d+|{grouped})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    size = rf"(?:(?:{digits})(?:[eE][+-]?\d+)?|(?i:inf(?:inity)?))"
    price = rf"(?:[-+−]?[$€£¥₹] ?|[$€£¥₹] ?[-+−]){size}"
    return re.compile(rf"[-+−]?{size} ?(?:{UNIT.pattern})?|{price}")


NUMBER = {".": _number(".．", ","), ",": _number(",", ".")}


def tidy(cell: object) -> str:
    """A cell as typed, without its invisible differences."""
    return " ".join(normalize("NFC", str(cell)).replace("\u200b", "").split())


@lru_cache(10_000)
def marks(cell: str) -> str:
    """The decimal marks with which a cell is a number: "," for 0,5, and both for 7 or 1,234."""
    return "".join(mark for mark, pattern in NUMBER.items() if pattern.fullmatch(cell))


def value(cell: str, mark: str, unit: str) -> float:
    """The number in a cell that has this decimal mark and unit."""
    return float(cell.replace(unit, "").translate(RESPELL[mark])) / (100 if unit == "%" else 1)


def is_word(cell: str) -> bool:
    return cell.lower() not in MISSING_NUMBER and not marks(cell)
