"""A column's cells as numbers, booleans or text."""

from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from helpers.data.cells import CODE, MISSING, UNIT, is_word, marks, tidy, value
from helpers.data.reading import Reading

MANY = 1000  # So many different words are names or free text, which are left as they are.


class Doubt(Exception):
    """A cell that keeps its column from being numbers, the reason, and the other readings."""


def read_column(name: str, column: pd.Series, reading: Reading) -> Any:
    """The values of a column, which is indexed by row number. Each spelling is judged once."""
    if column.dtype.kind in "iuf":
        return _whole(column.to_numpy())
    codes, distinct = pd.factorize(np.asarray(column))
    texts = pd.Series([*distinct, ""], dtype=object)  # An empty cell's code, -1, picks the last.
    if name in reading.categories:
        return pd.Categorical([tidy(text) or None for text in texts]).take(codes)
    many = len(texts) > MANY and name not in reading.numbers
    if many and not any(marks(tidy(text)) for text in texts[:MANY]):
        return texts.mask(texts.isin(MISSING)).infer_objects().array.take(codes)
    texts = texts.map(tidy)
    counts = pd.Series(np.bincount(codes[codes >= 0])).groupby(texts, sort=False).sum()
    as_typed = (f'read "{name}" as categories', "categories", name)
    try:
        if (numbers := _numbers(name, counts, reading)) is not None:
            return _whole(texts.map(numbers).to_numpy(float)[codes])
        words = texts.replace(_spellings(name, counts, reading, as_typed))
    except Doubt as doubt:
        cell, reason, *others = doubt.args
        row = int(column.index[(texts == cell).to_numpy()[codes]][0])
        others += [as_typed, (f"leave out row {row}", "skip", row)]
        reading.note(f'Column "{name}", row {row}: "{cell}" {reason}.', *others)
        reading.doubts[name], words = (cell, reading.notes[-1]), texts
    if "NA" in counts and not reading.uses_na:
        reading.note(f'In "{name}", "NA" counts as missing.', as_typed)
    words = words.mask(texts.isin(MISSING))
    if set(words.dropna().str.lower()) == {"true", "false"}:
        words = words.str.lower().map({"true": True, "false": False}).astype("boolean")
    return words.array.take(codes)


def _whole(numbers: np.ndarray) -> np.ndarray:
    exact = np.all((numbers == numbers.round()) & (abs(numbers) < 2**53))
    return numbers.astype(np.int64) if exact else numbers


def _numbers(name: str, counts: pd.Series, reading: Reading) -> dict[str, float] | None:
    """Each cell's number, or None if the column is text."""
    numbers = {cell: found for cell in counts.index if (found := marks(cell))}
    words = [cell for cell in counts.index if cell not in numbers and is_word(cell)]
    as_numbers = (f'read "{name}" as numbers', "numbers", name)
    if not numbers:
        return {} if MISSING.issuperset(counts.index) else None
    if name not in reading.numbers:
        if code := next(filter(CODE.fullmatch, numbers), None):
            reading.note(f'"{name}" holds codes such as "{code}", so it stays text.', as_numbers)
            return None
        if counts[words].sum() > counts[[*numbers]].sum() and len(numbers) < 5 * len(words):
            return None
        if words:
            raise Doubt(words[0], "is not a number, among numbers", as_numbers)
    proof = next((cell for cell in numbers if len(numbers[cell]) == 1), None)
    mark, first = numbers[proof] if proof else reading.decimal, next(iter(numbers))
    unit = "".join(UNIT.findall(first))
    for cell in numbers:
        if not mark and ("." in cell or "," in cell):
            both = [(f'read "{each}" as the decimal mark', "decimal", each) for each in ".,"]
            raise Doubt(cell, "could have a decimal mark or a thousands separator", *both)
        if mark and mark not in numbers[cell]:
            raise Doubt(cell, f'has another decimal mark than "{proof}"')
        if "".join(UNIT.findall(cell)) != unit:
            raise Doubt(cell, f'is not in the same unit as "{first}"')
    values = {cell: value(cell, mark or ".", unit) for cell in numbers}
    if unit:
        reading.note(f'In "{name}", "{first}" was read as {values[first]:.15g}.')
    if words:
        reading.note(f'Words that count as missing in "{name}": {counts[words].sum():,}.')
    return values


def _spellings(name: str, counts: pd.Series, reading: Reading, as_typed: Any) -> dict[str, str]:
    """The commonest spelling of words that differ only in case, letter width or a full stop."""
    groups: dict[str, list[str]] = {}
    counts = counts.drop(MISSING, errors="ignore")
    for word in counts.sort_values(ascending=False, kind="stable").index:
        groups.setdefault(normalize("NFKC", word).lower().removesuffix("."), []).append(word)
    if merged := {word: usual for usual, *others in groups.values() for word in others}:
        pair = 'In "{}", spellings such as "{}" and "{}"'.format(name, *next(iter(merged.items())))
        if reading.ignore_case or all(map(_is_plain_word, [*merged, *merged.values()])):
            reading.note(f"{pair} count as one.", as_typed)
            return merged
        reading.note(f"{pair} were kept apart.", ("merge such spellings", "ignore_case", True))
    return {}


def _is_plain_word(word: str) -> bool:
    """Whether case says nothing in a word, as in Cat and CAT. It may in Aa, AaBb, mW and Co."""
    usual = word in (word.lower(), word.upper(), word.capitalize(), word.title())
    letters = set(filter(str.isalnum, word.lower()))
    return usual and (len(letters) > 2 or word.lower() in ("no", "ok", "off"))
