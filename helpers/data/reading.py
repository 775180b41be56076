"""The options for reading one file, and an account of what was done with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

LISTS = ("skip", "categories", "numbers")


@dataclass
class Reading:
    """`read_table` describes the options."""

    sheet: str | None = None
    header: int | None = None
    skip: Sequence[int] = ()
    categories: Sequence[str] = ()
    numbers: Sequence[str] = ()
    ignore_case: bool = False
    decimal: str | None = None
    separator: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {self.decimal!r}.')
        if self.separator and len(self.separator.encode()) > 1:
            raise ValueError(f"separator must be one ASCII character, not {self.separator!r}.")
        for option in LISTS:
            if isinstance(value := getattr(self, option), str | int):
                setattr(self, option, [value])
        self.sheets: list[str] = []
        self.uses_na = False  # whether NA marks a gap among numbers
        self.notes: list[str] = []
        self.doubts: dict[str, tuple[str, str]] = {}  # by column: the cell at fault, and the note
        self.questions: list[str] = []  # the notes that offer another reading
        self.offers: dict[str, tuple[str, Any]] = {}  # by its phrase: an option and its value

    def note(self, words: str, *others: tuple[str, str, Any]) -> None:
        """Say what was done. Each other reading is a phrase, an option and what to set or add."""
        for phrase, option, value in others:
            value = [*getattr(self, option), value] if option in LISTS else value
            self.offers[phrase] = option, value
            words += f" To {phrase}, use {option}={value!r}."
        self.notes.append(words)
        if others:
            self.questions.append(words)
