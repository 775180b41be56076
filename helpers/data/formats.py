"""A file's bytes as CSV text in UTF-8, whether they hold text or a workbook."""

import csv
import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from helpers.data.limits import MAX_UNPACKED_BYTES, TOP_ROWS, check_shape
from helpers.data.reading import Reading

XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Every further code page makes some Western files decode wrongly.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932", "cp949"]
ADVICE = "Save the table as CSV or xlsx."
ENCODING_ADVICE = 'set the reading option "encoding", or save the file as "CSV UTF-8".'
FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d+)"[^>/]*>')


def as_csv(content: bytes, reading: Reading) -> bytes:
    """A file's cells as text with Unix line ends."""
    if content.startswith((XLSX, XLS)):
        return _workbook(content, reading)
    if not content:
        raise ValueError("The file is empty.")
    if not (encoding := reading.encoding):
        import chardet

        found = chardet.detect(content, max_bytes=len(content), include_encodings=ENCODINGS)
        if (encoding := found["encoding"]) is None:
            raise ValueError(f"The file is not plain text. If it is a table, {ENCODING_ADVICE}")
        if not encoding.lower().startswith("utf") and not content.isascii():
            reading.note(f"The encoding, {encoding}, is a guess. If it is wrong, {ENCODING_ADVICE}")
    try:
        source, text = io.TextIOWrapper(io.BytesIO(content), encoding), io.BytesIO()
        while block := source.read(100_000):  # All at once takes twice the time and memory.
            text.write(block.replace("\ufeff", "").encode().replace(b"\0", b""))
    except (UnicodeError, LookupError):
        raise ValueError(f"The text is not valid {encoding}. Please {ENCODING_ADVICE}") from None
    return text.getvalue()


def _workbook(content: bytes, reading: Reading) -> bytes:
    """The named sheet, or else the first that could be a table."""
    sheet, sheets = reading.sheet, reading.sheets
    try:
        if content.startswith(XLSX):
            _check_size(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets += [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if sheet is not None and sheet not in book.sheet_names:
            raise ValueError(f'There is no sheet "{sheet}". The sheets are: {", ".join(sheets)}.')
        wanted = sheets if sheet is None else [sheet]
        pages = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
        page = next((page for page in pages if page.height > 1 and page.width > 1), None)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, CalamineError) as error:
        raise ValueError(f"The workbook is damaged or locked ({error}). {ADVICE}") from None
    if page is None:
        raise ValueError("The sheet is empty, or lacks two rows and two columns.")
    reading.sheet, reading.separator, text = page.name, "\t", io.StringIO(newline=None)
    if len(sheets) > 1:
        reading.note(f'Read the sheet "{page.name}", one of {len(sheets)}: {", ".join(sheets)}.')
    csv.writer(text, "excel-tab").writerows(map(_as_text, row) for row in page.iter_rows())
    return text.getvalue().encode()


def _check_size(archive: zipfile.ZipFile) -> None:
    """Measure a workbook before it is loaded, which takes memory even for the empty cells."""
    if "xl/workbook.xml" not in archive.namelist():
        raise ValueError(f"The file is not an xlsx workbook. {ADVICE}")
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise ValueError(f"It unpacks to over the limit of {MAX_UNPACKED_BYTES // 10**6} MB.")
    for name in filter(lambda name: name.startswith("xl/worksheets/"), archive.namelist()):
        width, block = 0, b""
        with archive.open(name) as part:
            while more := part.read(1 << 20):
                block = block[-200:] + more
                # Each column's last filled cell, as a row number by the column's letters.
                for letters, row in dict(FILLED_CELL.findall(block)).items():
                    width = max(width, _column_number(letters))
                    check_shape(int(row) - TOP_ROWS, width)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))


def _as_text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    text = repr(value).removesuffix(".0")
    # A fourth decimal keeps a stored 1.234 from ever being taken for 1234.
    return text + "0" if text[-4:-3] == "." else text
