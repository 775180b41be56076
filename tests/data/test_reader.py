import csv
import io
import re

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from helpers.data.bundled import table_path
from helpers.data.limits import MAX_BYTES
from helpers.data.preview import Preview
from helpers.data.reader import read_bytes, read_table

TABLES = ["houses", "o_rings", "penguins", "study_hours"]


def read(text, saved_as="utf-8", **options):
    return read_bytes(text.encode(saved_as), "pets.csv", **options)


def column(cells, separator=";", **options):
    rows = [["x", "pet"], *([cell, "cat"] for cell in cells)]
    return read(written(rows, delimiter=separator), **options)


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def commas(rows):
    return [[cell.replace(".", ",") for cell in row] for row in rows]


FORMS = {
    "clean": written,
    "tabs": lambda rows: written(rows, delimiter="\t"),
    "bars": lambda rows: written(rows, delimiter="|"),
    "semicolons, decimal commas": lambda rows: written(commas(rows), delimiter=";"),
    "tabs, decimal commas": lambda rows: written(commas(rows), delimiter="\t"),
    "quoted decimal commas": lambda rows: written(commas(rows)),
    "all quoted": lambda rows: written(rows, quoting=csv.QUOTE_ALL),
    "windows line ends": lambda rows: written(rows, lineterminator="\r\n"),
    "old mac line ends": lambda rows: written(rows, lineterminator="\r"),
    "byte-order mark": lambda rows: "\ufeff" + written(rows),
    "title": lambda rows: "My table\n\n" + written(rows),
    "title with a comma": lambda rows: "Data, 2024\n" + written(commas(rows), delimiter=";"),
    "padded title": lambda rows: written([["Title"] + [""] * (len(rows[0]) - 1), *rows]),
    "export details": lambda rows: "Source,survey\nExported,2024-01-05\n\n" + written(rows),
    "separator hint": lambda rows: "sep=;\n" + written(rows, delimiter=";"),
    "units": lambda rows: written([rows[0], ["[mm]"] * len(rows[0]), *rows[1:]]),
    "empty rows": lambda rows: written([*rows[:3], [], ["  "], *rows[3:], ["", ""], []]),
    "stray spaces": lambda rows: written([[f" {cell}\u00a0" for cell in row] for row in rows]),
    "margins": lambda rows: written([["", *row, ""] for row in rows]),
    "header repeated": lambda rows: written([*rows[:9], rows[0], *rows[9:]]),
    "total and source": lambda rows: written([*rows, ["Total", "99"], [], ["Source: me"]]),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", TABLES)
def test_a_saved_form_reads_like_the_clean_file(name, form):
    rows = list(csv.reader(table_path(name).read_text().splitlines()))
    table = read(FORMS[form](rows))
    pd.testing.assert_frame_equal(table, pd.read_csv(table_path(name)), check_exact=True)


@pytest.mark.parametrize("word", ["café", "Größe", "año", "São João", "così è", "5 €", "O’Neil"])
def test_short_western_files_keep_their_accents(word):
    assert read(f"{word},y\n1,0\n2,1\n", "cp1252").columns[0] == word
    assert read(f"name;x\n{word};1\ndog;2\ncat;3\n", "cp1252")["name"][0] == word


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_and_labels_stay_as_typed(encoding):
    words = ["<b>", "$x$", "猫", "кошка", "x²"]
    table = read(written([words, *([word, 1, 2, 3, 4] for word in words)]), encoding)
    assert list(table.columns) == words
    assert list(table["<b>"]) == words


def test_an_accent_late_in_a_long_file_is_read():
    assert read("pet,x\n" + "cat,1\n" * 50_000 + "bête,2\n", "cp1252")["pet"].iloc[-1] == "bête"


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("cp932", ["結果", "合格", "不合格"]), ("cp949", ["종류", "수컷", "암컷"])],
)
def test_japanese_and_korean_files_keep_their_letters(encoding, words):
    name, *labels = words
    table = read(written([["x", name], *enumerate(labels * 3)]), encoding)
    assert list(table[name]) == labels * 3


def test_a_long_file_keeps_every_cell_in_its_row_whatever_its_rows_widths():
    ends = [["bête"]] * 400 + [[]] * 700 + [["cat", "", ""]] * 895
    rows = [[i, *end] for i, end in enumerate(ends)]
    names = ["x", "pet"]
    table = read(
        written([names, *rows[:1200], names, *rows[1200:], *([f"Remark {c}"] for c in "abcdefg")])
    )
    assert list(table.columns) == names
    assert list(table["x"]) == list(range(1995))
    assert list(table["pet"].fillna("")) == ["bête"] * 400 + [""] * 700 + ["cat"] * 895


def test_a_control_character_in_a_cell_moves_no_other_cell():
    table = read("pet,x\nbig\x1fdog,1\ncat,2\n", encoding="utf-8")
    assert table.values.tolist() == [["big dog", 1], ["cat", 2]]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "0,125"], [1.234, 0.125]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1.234", "2,5"], [1234, 2.5]),
        (["1.234,5", "7"], [1234.5, 7]),
        (["1 234,5", "1\u202f000"], [1234.5, 1000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["−3", "+4", "1,5E3"], [-3, 4, 1500]),
        (["$1,200.50", "-$3", "$-4"], [1200.5, -3, -4]),
        (["39.1 mm", "40mm", "NA"], [39.1, 40, np.nan]),
        (["1.200,50\u00a0€", "3\u00a0€"], [1200.5, 3]),
        (["12%", "7,5 %"], [0.12, 0.075]),
        (["1", "-", "N/A", "#DIV/0!", "", "None"], [1, *[np.nan] * 5]),
    ],
)
def test_numbers_are_read_as_they_were_meant(cells, values):
    np.testing.assert_array_equal(column(cells)["x"], values)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["858", "1,234"], 'row 3: "1,234" could have a decimal mark or a thousands separator'),
        (["858", "1.234"], 'row 3: "1.234" could have a decimal mark or a thousands separator'),
        (["n.a.", "1.234"], 'row 3: "1.234" could have a decimal mark or a thousands separator'),
        (["1", "2", "heavy", "4"], 'row 4: "heavy" is not a number'),
        (["heavy", "2", "3", "4"], 'row 2: "heavy" is not a number'),
        (["1", "2", "20_24"], 'row 4: "20_24" is not a number'),
        (["1.5", "2.5", "3,5"], 'row 4: "3,5" has another decimal mark'),
        (["1 kg", "900 g"], 'row 3: "900 g" is not in the same unit'),
        (["$1", "€2"], 'row 3: "€2" is not in the same unit'),
    ],
)
def test_a_doubtful_cell_is_reported_and_its_column_stays_as_typed(cells, message):
    table = column(cells)
    assert list(table["x"]) == cells
    assert f'Column "x", {message}' in repr(Preview(table))


def test_another_column_or_the_option_settles_the_decimal_mark():
    assert list(read("a;b\n1.234;0,5\n2.000;1\n")["a"]) == [1234, 2000]
    assert list(read("a;b\n1,234;0,5\n2,000;1\n")["a"]) == [1.234, 2]
    assert list(column(["1,234", "5"], decimal=".")["x"]) == [1234, 5]
    assert list(column(["1,234", "5"], decimal=",")["x"]) == [1.234, 5]
    assert list(column(["1.234", "5"], separator=",")["x"]) == [1.234, 5]


def test_thousands_points_between_tabs_are_not_taken_for_decimals():
    assert list(column(["858", "1.306"], separator="\t").attrs["doubts"]) == ["x"]


def test_a_list_in_a_comma_separated_file_never_turns_decimals_into_thousands():
    assert list(read('x,picks\n1.234,"1,2"\n2.345,3\n').attrs["doubts"]) == ["x"]


def test_a_stray_word_warns_with_the_files_own_row_number(tmp_path):
    (tmp_path / "a.csv").write_text("Title\n\nx,y\n1,0\n\n2,1\nten,1\n")
    with pytest.warns(UserWarning, match='Column "x", row 7: "ten"'):
        assert list(read_table(tmp_path / "a.csv")["y"]) == [0, 1, 1]


def test_spellings_of_one_label_become_the_commonest():
    table = column(["Dog", "dog", " dog ", "DOG.", "ｄｏｇ", "bête", "be\u0302te"])
    assert list(table["x"]) == ["dog"] * 5 + ["bête"] * 2
    assert '"Dog" counts as "dog"' in repr(Preview(table))


def test_words_that_may_be_categories_are_not_gaps():
    assert list(column(["None", "Na", "-", "+", "NA"])["x"].isna()) == [False] * 4 + [True]


def test_true_and_false_become_booleans():
    assert list(column(["TRUE", "false", "True"])["x"]) == [True, False, True]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (",x,y\n0,5,1\n1,6,0\n", ["column 1", "x", "y"], 2),
        ("x,x,y\n1,2,0\n3,4,1\n", ["x", "x (column 2)", "y"], 2),
        ("land,2019,2020\nA,5,9\nB,7,3\n", ["land", "2019", "2020"], 2),
        ("0,1,2\n5,9,1\n7,3,0\n", ["0", "1", "2"], 2),
        ("Pets\nsize,pet\nbig,dog\nsmall,cat\nbig,dog\n", ["size", "pet"], 3),
        ("x,dog\n1,dog\n2,other\n3,dog\n", ["x", "dog"], 3),
        ("Body,,Kind\nmass,length,pet\n1,2,cat\n3,4,dog\n", ["mass", "length", "pet"], 2),
        ("x,y\n1,0\n", ["x", "y"], 1),
        ("pet,mass\ncat,heavy\ndog,1\ndog,2\n", ["pet", "mass"], 3),
        ("Rows,3\n\npet,y\ncat,0\ndog,1\ncat,0\n", ["pet", "y"], 3),
        ("By,me\nOn,Monday\n\nsize,pet\nbig,dog\nbig,dog\nsmall,cat\n", ["size", "pet"], 3),
        ("a,,c\nyes,no,x\nno,no,yes\nno,yes,z\n", ["a", "column 2", "c"], 3),
        ("x,y,note\n1,0\n2,1,odd\n3,1\n", ["x", "y", "note"], 3),
        ('x,note\n1,"a, b"\n2,"two\nlines"\n3,5" tall\n', ["x", "note"], 3),
        ("mass, kg;pet\n1,5;dog\n2,5;cat\n3;cat\n", ["mass, kg", "pet"], 3),
    ],
)
def test_the_header_is_found(text, names, rows):
    table = read(text)
    assert (list(table.columns), len(table)) == (names, rows)


def picture(kind):
    content = io.BytesIO()
    Image.new("RGB", (20, 20), "orange").save(content, kind)
    return content.getvalue()


REFUSED = {
    "empty": (b"", "is empty"),
    "blank": (b"\xef\xbb\xbf\r\n,,\r\n", "is empty"),
    "png": (picture("PNG"), "a picture"),
    "jpeg": (picture("JPEG"), "a picture"),
    "pdf": (picture("PDF"), "not plain text"),
    "old excel": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "Save the table as CSV"),
    "header only": (b"x,y\n", "only one row"),
    "one column": (b"x\n1\n2\n", "only one column"),
    "no header": (b"5.1,3.5,cat\n4.9,3.0,cat\n6.1,2.9,dog\n", "No row names the columns"),
    "no header, numbers": (b"0,1\n1,1\n2,0\n", "No row names the columns"),
    "slipped row": (b"x,y\n1,0\n2,5,1\n3,1\n", "Row 3 has 3 cells, but row 1 names 2"),
    "two separators": (b"mass, kg;size, m\n1,5;0,2\n2,5;1,3\n", "commas or at its semicolons"),
    "open quote": (b'x,y\n1,cat\n2,"dog\n3,cat\n', "quotation mark"),
    "rows": (b"x,y\n" + b"1,0\n" * 500_001, "limit of 500,000 rows"),
    "columns": ((b"a," * 1001 + b"\n") * 3, "limit of 1,000 columns"),
    "cells": (b"a," * 999 + b"\n" + b"1,2\n" * 11_000, "limit of 10,000,000 cells"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_read_is_refused_with_the_cause(case):
    content, cause = REFUSED[case]
    with pytest.raises(ValueError, match=f"^pets.csv: .*{re.escape(cause)}"):
        read_bytes(content, "pets.csv")


def test_a_file_past_the_byte_limit_is_refused(tmp_path):
    with open(tmp_path / "big.csv", "wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 200 MB"):
        read_table(tmp_path / "big.csv")


def test_a_path_is_one_file_and_never_a_pattern(tmp_path):
    (tmp_path / "a1.csv").write_text("x,y\n1,0\n")
    (tmp_path / "a[1].csv").write_text("x,y\n2,0\n")
    assert read_table(str(tmp_path / "a[1].csv"))["x"][0] == 2
    for path in (tmp_path / "*.csv", tmp_path):
        with pytest.raises(ValueError, match="There is no file"):
            read_table(path)


def test_the_preview_gives_shape_kinds_and_rows_as_text():
    preview = Preview(read("<b>,$x$,e\n1.5,<img src=x>,\n,猫,\n"))
    assert repr(preview).splitlines() == [
        "2 rows and 3 columns.",
        "",
        "The first rows",
        "<b>        $x$          e",
        "(numbers)  (text)       (empty)",
        "1.5        <img src=x>  missing",
        "missing    猫            missing",
    ]
    html = preview._repr_html_()
    assert "<img" not in html
    assert ">&lt;b&gt;</th>" in html


def test_a_point_that_could_mark_thousands_is_a_decimal_between_commas_and_the_preview_says_so():
    cells = ["116.500", "98.000", "NA", "7"]
    table = column(cells, ",")
    assert table.x.dropna().tolist() == [116.5, 98, 7]
    assert '"116.500" was read as a decimal point' in repr(Preview(table))
    settled = column(cells, ",", decimal=",")
    assert settled.x.dropna().tolist() == [116_500, 98_000, 7]
    assert settled.attrs["notes"] == column([*cells, "0.5"], ",").attrs["notes"] == []


def test_a_guessed_encoding_is_called_a_guess_and_a_named_one_is_not():
    text = "mass,pet\n1,кот\n2,собака\n"
    (note,) = read(text, "cp1251").attrs["notes"]
    assert "is a guess" in note and 'option "encoding"' in note
    named = read(text, "cp1251", encoding="cp1251")
    assert (named.pet.tolist(), named.attrs["notes"]) == (["кот", "собака"], [])
