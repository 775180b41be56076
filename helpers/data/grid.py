"""A file's bytes as a grid of text cells. Libraries do the decoding and the splitting."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, zip_longest

from helpers.data.limits import MAX_UNPACKED_BYTES, TOP_ROWS, check_shape

# Every further code page makes some Western files decode wrongly.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932", "cp949"]
SEPARATORS = [",", ";", "\t", "|"]
SAMPLE_CHARACTERS = 50_000
ADVICE = "Save the table as CSV or xlsx."
ENCODING_ADVICE = 'set the reading option "encoding", or save the file as "CSV UTF-8".'
FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d+)"[^>/]*>')
BLOCK = 500
JOINT = "\x1f"  # ASCII's unit separator, which Python counts as a space.


class Grid:
    """Every cell of a file, without the spaces round it. Row 0 is a spreadsheet's row 1.

    The cells are joined in one buffer, a block of rows at a time and column by column within it.
    A string for each cell would take eight times the room.
    """

    def __init__(self, rows: Iterator[list[str]], separator: str | None = None) -> None:
        self.separator = separator  # None for a workbook
        self.notes: list[str] = []
        self.widths: list[int] = []  # how many cells each row has in the file
        self.filled: list[bool] = []  # whether each row holds anything
        self.width = 0
        self._text = bytearray()
        self._blocks: list[list[slice]] = []  # where in the text each block's columns are
        while block := list(islice(rows, BLOCK)):
            self.widths += map(len, block)
            self.width = max(self.width, *map(len, block))
            check_shape(len(self.widths) - TOP_ROWS, self.width)
            self.filled += (any(map(str.strip, row)) for row in block)
            self._blocks.append(list(map(self._keep, zip_longest(*block, fillvalue=""))))

    def column(self, j: int) -> list[str]:
        """Column `j`, with a cell for every row."""
        cells: list[str] = []
        for number in range(len(self._blocks)):
            cells += self._cells(number, j)
        return cells

    def rows(self, places: Iterable[int]) -> Iterator[list[str]]:
        """The rows at these places, padded to one width."""
        for number, group in groupby(places, lambda i: i // BLOCK):
            columns = [self._cells(number, j) for j in range(self.width)]
            yield from ([column[i % BLOCK] for column in columns] for i in group)

    def _keep(self, cells: Sequence[str]) -> slice:
        text = JOINT.join(map(str.strip, cells))
        if text.count(JOINT) >= len(cells):
            return self._keep([cell.replace(JOINT, " ") for cell in cells])
        start = len(self._text)
        self._text += text.encode()
        return slice(start, len(self._text))

    def _cells(self, number: int, j: int) -> list[str]:
        block = self._blocks[number]
        height = min(BLOCK, len(self.widths) - number * BLOCK)
        return self._text[block[j]].decode().split(JOINT) if j < len(block) else [""] * height


def text_grid(content: bytes, encoding: str | None) -> Grid:
    """The cells of a CSV or TSV file."""
    import clevercsv

    guessed = not encoding
    encoding = encoding or _encoding_of(content)
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding)
        sample = "".join(text.readlines(SAMPLE_CHARACTERS)[:TOP_ROWS])[:SAMPLE_CHARACTERS]
        text.seek(0)
        dialect = clevercsv.Detector().detect(
            sample.replace("\0", ""), SEPARATORS, method="consistency"
        )
        if dialect is None:
            raise ValueError(f"No one separator splits the rows into columns. {ADVICE}")
        separator = dialect.delimiter or ","
        rows = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
        grid = Grid(rows, separator)
    except (UnicodeError, LookupError):
        raise ValueError(
            f"The text is not valid {encoding}. To read its letters, {ENCODING_ADVICE}"
        ) from None
    except csv.Error as error:
        raise ValueError(
            f"The text cannot be split into cells at or before line {rows.line_num} ({error}). "
            'Look for a quotation mark (") that is never closed, or that has more text after it '
            "in the same cell."
        ) from None
    if guessed and not encoding.lower().startswith("utf") and not content.isascii():
        grid.notes.append(
            f"The file does not name its alphabet, so {encoding} is a guess. "
            f"If letters look wrong, {ENCODING_ADVICE}"
        )
    return grid


def workbook_grid(content: bytes, sheet: str | None) -> Grid:
    """The cells of the named sheet, or of the first visible one that is large enough."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _check_workbook(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if sheet is not None and sheet not in book.sheet_names:
            raise ValueError(f'There is no sheet "{sheet}". The sheets are: {", ".join(names)}.')
        wanted = names if sheet is None else [sheet]
        pages = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
        page = next((p for p in pages if p.height > 1 and p.width > 1), None)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, CalamineError) as error:
        raise ValueError(f"The workbook is damaged or locked ({error}). {ADVICE}") from None
    if page is None:
        raise ValueError("The workbook is empty, or has no sheet with two rows and two columns.")
    grid = Grid(list(map(_as_text, row)) for row in page.iter_rows())
    if len(names) > 1:
        listed = ", ".join(names)
        grid.notes.append(f'Read the sheet "{page.name}", one of {len(names)}: {listed}.')
    return grid


def _encoding_of(content: bytes) -> str:
    import chardet

    found = chardet.detect(content, max_bytes=len(content), include_encodings=ENCODINGS)
    if found["encoding"] is None:
        kind = "a picture" if str(found["mime_type"]).startswith("image/") else "not plain text"
        raise ValueError(f"The file is {kind}, so it cannot be read as a table. {ADVICE}")
    return found["encoding"]


def _check_workbook(archive: zipfile.ZipFile) -> None:
    """Measure a workbook before it is loaded, which takes memory even for the empty cells."""
    if "xl/workbook.xml" not in archive.namelist():
        raise ValueError(f"The file is an archive or a document, not an xlsx workbook. {ADVICE}")
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise ValueError(
            f"The workbook unpacks to over the limit of {MAX_UNPACKED_BYTES // 10**6} MB. "
            "Keep a sample of its rows."
        )
    for name in archive.namelist():
        if not name.startswith("xl/worksheets/"):
            continue
        width, tail = 0, b""
        with archive.open(name) as part:
            while block := part.read(1 << 20):
                if places := FILLED_CELL.findall(tail + block):
                    width = max(width, *map(_column_number, {place[0] for place in places}))
                    check_shape(int(places[-1][1]) - TOP_ROWS, width)
                tail = block[-200:]


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))


def _as_text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = repr(value).removesuffix(".0")
    # A fourth decimal keeps a stored 1.234 from ever being taken for 1234.
    return text + "0" if text[-4:-3] == "." else text
