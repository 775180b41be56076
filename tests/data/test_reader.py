import csv
import io
import re

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from helpers.data import reader
from helpers.data.bundled import table_path
from helpers.data.limits import MAX_BYTES
from helpers.data.preview import Preview
from helpers.data.reader import read_bytes, read_table
from helpers.data.reading import Reading

TABLES = ["o_rings", "penguins"]


def read(text, saved_as="utf-8", **options):
    return read_bytes(text.encode(saved_as), "pets.csv", **options)


def column(cells, separator=";", **options):
    rows = [["x", "pet"], *([cell, "cat"] for cell in cells)]
    return read(written(rows, delimiter=separator), **options)


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def other_reading(text, option):
    """The table after taking the offer that the reader makes."""
    reader.read(text.encode(), "pets.csv", reading := Reading())
    value = next(value for name, value in reading.offers.values() if name == option)
    assert f"{option}={value!r}" in " ".join(reading.questions)
    return read(text, **{option: value})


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
    "separator hint": lambda rows: "sep=;\n" + written(rows, delimiter=";"),
    "empty rows": lambda rows: written([*rows[:3], [], ["  "], *rows[3:], ["", ""], []]),
    "stray spaces": lambda rows: written([[f" {cell}\u00a0" for cell in row] for row in rows]),
    "margins": lambda rows: written([["", *row, ""] for row in rows]),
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


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16-be"])
def test_a_first_accent_late_in_a_long_file_is_read(encoding):
    assert read("pet,x\n" + "cat,1\n" * 50_000 + "bête,2\n", encoding)["pet"].iloc[-1] == "bête"


def test_a_code_page_that_shows_too_late_to_be_guessed_is_asked_for():
    content = ("pet,x\n" + "cat,1\n" * 50_000 + "不合格です,2\n" * 30).encode("cp932")
    with pytest.raises(ValueError, match='set the reading option "encoding"'):
        read_bytes(content, "pets.csv")
    assert read_bytes(content, "pets.csv", encoding="cp932")["pet"].iloc[-1] == "不合格です"


@pytest.mark.parametrize("name", ["x", "xx", "xxx"])
def test_long_first_rows_of_letters_with_several_bytes_are_read(name):
    assert read(f"{name},y\n" + f"{'猫' * 2000},1\n" * 20).shape == (20, 2)


@pytest.mark.parametrize("rows", range(24_996, 25_001))
def test_a_leading_zero_is_seen_wherever_it_falls_in_a_long_file(rows):
    assert read("x,y\n" + "1,2\n" * rows + "3,000007\n")["y"].iloc[-1] == "000007"


def test_rows_with_no_values_are_counted_in_the_notes():
    assert read("x,y\n1,2\n\nNA,NA\n3,4\n").attrs["notes"] == ["Rows left out, with no values: 2."]


def test_a_separator_of_several_characters_is_refused():
    with pytest.raises(ValueError, match="separator must be one ASCII character"):
        read("x::y\n1::2\n", separator="::")


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("cp932", ["結果", "合格", "不合格"]), ("cp949", ["종류", "수컷", "암컷"])],
)
def test_japanese_and_korean_files_keep_their_letters(encoding, words):
    name, *labels = words
    table = read(written([["x", name], *enumerate(labels * 3)]), encoding)
    assert list(table[name]) == labels * 3


@pytest.mark.parametrize("separator", [",", ";"])
@pytest.mark.parametrize(
    ("cell", "value"), [("007", "007"), ("heavy", "heavy"), ("-", np.nan), ("2.5", 2.5)]
)
def test_an_odd_cell_far_down_a_column_counts_like_one_at_its_top(separator, cell, value):
    np.testing.assert_equal(column([*range(300), cell], separator)["x"].iloc[-1], value)


def test_a_thousands_point_far_down_a_column_is_in_doubt():
    assert 'row 302: "1.306"' in column([*range(300), "1.306"]).attrs["doubts"]["x"][1]


def test_rows_keep_a_spreadsheets_numbers_past_titles_gaps_and_line_breaks():
    table = reader.read(b'Pets\n\nx,note\n1,"a\nb"\n\n2,c\n3,d\n', "pets.csv", Reading())
    assert table["x"].to_dict() == {4: 1, 6: 2, 7: 3}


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
        (["1'234.5", "1'234'567"], [1234.5, 1234567]),
        (["−3", "+4", "1,5E3"], [-3, 4, 1500]),
        (["$1,200.50", "-$3", "$-4"], [1200.5, -3, -4]),
        (["39.1 mm", "40mm", "NA"], [39.1, 40, np.nan]),
        (["1.200,50\u00a0€", "3\u00a0€"], [1200.5, 3]),
        (["５９．５", "７"], [59.5, 7]),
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
    assert '"Dog" and "dog" count as one' in repr(Preview(table))
    assert list(column(["Yes", "yes", "Yes", "no", "no", "No"])["x"]) == ["Yes"] * 3 + ["no"] * 3
    assert list(other_reading("x,y\nCat,1\ncat,2\n", "categories")["x"]) == ["Cat", "cat"]


@pytest.mark.parametrize(
    "values", ["AA Aa aa", "AABB AaBb aabb", "AABBCC AaBbCc aabbcc", "AAA Aaa", "mW MW", "CO Co"]
)
def test_values_in_which_case_may_matter_stay_apart(values):
    text = written([["x", "y"], *([value, 1] for value in values.split())])
    assert list(read(text)["x"]) == values.split()
    assert other_reading(text, "ignore_case")["x"].nunique() == 1


def test_codes_keep_their_leading_zeros_and_all_their_digits():
    text = "zip,y\n10001,a\n02134,b\n"
    assert list(read(text)["zip"]) == ["10001", "02134"]
    assert list(other_reading(text, "numbers")["zip"]) == [10001, 2134]
    assert column(["90071992547409921", "", "90071992547409922"])["x"].nunique() == 2


def test_a_word_among_numbers_may_be_a_category_or_a_gap():
    text = "children,y\n0,a\n1,b\n3+,a\n2,b\n"
    table = other_reading(text, "categories")
    assert (list(table["children"].cat.categories), table.attrs["doubts"]) == (
        ["0", "1", "2", "3+"],
        {},
    )
    np.testing.assert_array_equal(other_reading(text, "numbers")["children"], [0, 1, np.nan, 2])


def test_a_column_named_as_a_category_is_exactly_as_typed():
    table = column(["1", "1.0", "01", "Cat", "cat", ""], categories="x")
    assert list(table["x"].dropna()) == ["1", "1.0", "01", "Cat", "cat"]
    with pytest.raises(ValueError, match='There is no column "z"'):
        column(["1"], categories=["z"])


def test_na_among_words_is_a_gap_with_an_offer_to_keep_it():
    regions = "x,y\nNA,1\nEU,2\nAPAC,3\n"
    assert pd.isna(read(regions)["x"][0])
    assert list(other_reading(regions, "categories")["x"]) == ["NA", "EU", "APAC"]
    assert read(regions + "EU,NA\n").attrs["notes"] == []


@pytest.mark.parametrize(
    "rows",
    ["Good,1\nPoor,2\nAverage,3", "Good,1\nPoor,2\nTotal,3", ",[kg]\nGood,1\nPoor,2"]
    + ["Good,1\nrating,x\nPoor,2"],
)
def test_a_row_that_may_not_be_data_stays_until_the_user_leaves_it_out(rows):
    text = f"rating,x\n{rows}\n"
    assert len(read(text)) == 3
    assert other_reading(text, "skip").values.tolist() == [["Good", 1], ["Poor", 2]]


@pytest.mark.parametrize("separator", [",", "\t", "|"])
@pytest.mark.parametrize(
    "cells", [['"big" dog', "small"], ['"a" or "b"', '5" tall'], ['"cat', "dog", '"cat'], ['"dog']]
)
def test_quotation_marks_that_do_not_enclose_a_cell_stay_as_typed(cells, separator):
    enclosed = f'a{separator}"b"\nc'
    text = written([["x", "y"], *[[enclosed, 0]] * 150], delimiter=separator)
    table = read(text + "".join(f"{cell}{separator}1\n" for cell in cells))
    assert list(table["x"]) == [" ".join(enclosed.split())] * 150 + cells


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("5.1,3.5,cat\n4.9,3.0,cat\n6.1,2.9,dog\n", ("column 1", 3), ("5.1", 2)),
        ("0,1,cat\n4,3,cat\n6,2,dog\n", ("column 1", 3), ("0", 2)),
        ("Ann,1990\nBob,1985\n", ("column 1", 2), ("Ann", 1)),
        ("big,dog\nsmall,dog\nbig,cat\n", ("column 1", 3), ("big", 2)),
        ("By,me,\nsize,pet,coat\nbig,dog,red\nbig,cat,grey\n", ("By", 3), ("size", 2)),
        ("name,,mass\nRex,old,heavy\nBo,3,12\nMi,7,4\n", ("Rex", 2), ("name", 3)),
        ("0,1,label\n0.5,1.5,cat\n2.5,0.1,dog\n", ("0", 2), ("column 1", 3)),
        ("name,2000,2005,2010\na,1,2,3\nb,4,5,6\n", ("name", 2), ("column 1", 3)),
    ],
)
def test_a_header_in_doubt_can_be_read_both_ways(text, first, second):
    tables = read(text), other_reading(text, "header")
    assert [(table.columns[0], len(table)) for table in tables] == [first, second]


@pytest.mark.parametrize("index", [None, ["Ann", "Bob", "Cy"]])
@pytest.mark.parametrize("names", [["sex"], ["sex", "survived"]])
def test_an_all_text_table_that_pandas_saved_comes_back_whole(index, names):
    saved = pd.DataFrame({"sex": ["man", "woman", "man"], "survived": list("ynn")}, index)[names]
    table = read(saved.to_csv())
    assert list(table.columns) == ["column 1", *names]
    assert table.values.tolist() == saved.reset_index().values.tolist()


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
        ("land,2019,2020\nA,1950,9\nB,7,3\n", ["land", "2019", "2020"], 2),
        ("0,1,2\n5,9,1\n7,3,0\n", ["0", "1", "2"], 2),
        ("Pets\nsize,pet\nbig,dog\nsmall,cat\nbig,dog\n", ["size", "pet"], 3),
        ("x,dog\n1,dog\n2,other\n3,dog\n", ["x", "dog"], 3),
        ("Body,,Kind\nmass,length,pet\n1,2,cat\n3,4,dog\n", ["mass", "length", "pet"], 2),
        ("x,y\n1,0\n", ["x", "y"], 1),
        ("name,age\nRex,old\nBo,3\nMi,7\n", ["name", "age"], 3),
        ("pet,mass\ncat,heavy\ndog,1\ndog,2\n", ["pet", "mass"], 3),
        ("By,me\nOn,Monday\n\npet,x,y\ncat,1,2\ndog,3,4\n", ["pet", "x", "y"], 2),
        ('name\tnote\nRex\t"big" dog\nMimi\tsmall\n', ["name", "note"], 2),
        ("mass, kg;size, m\n1,5;0,2\n2,5;1,3\n", ["mass, kg", "size, m"], 2),
        ("a,,c\nyes,no,x\nno,no,yes\nno,yes,z\n", ["a", "column 2", "c"], 3),
        ("x,y,note\n1,0\n2,1,odd\n3,1\n", ["x", "y", "note"], 3),
        ('x,note\n1,"a, b"\n2,"two\nlines"\n3,5" tall\n', ["x", "note"], 3),
        ("By Li, Bo\nMay 3, 2024\npet;x\n" + "cat;1,5\ndog;2,5\n" * 5, ["pet", "x"], 10),
        ("Pets, 2024\nmass\tpet\n" + "1,5\tdog\n2,5\tcat\n" * 5, ["mass", "pet"], 10),
        ("name\tclub\n" + "Li, Bo\tLeeds, UK\n" * 5, ["name", "club"], 5),
        (
            "name\tage\ttown\n" + "Li, Bo\t3\tYork\n" * 5 + "Jo\t4\tBath, UK\n",
            ["name", "age", "town"],
            6,
        ),
        ("id,tags\n" + "1,a;b;c\n2,d;e;f\n" * 5, ["id", "tags"], 10),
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
    "png": (picture("PNG"), "not plain text"),
    "pdf": (picture("PDF"), "not plain text"),
    "old excel": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "Save the table as CSV"),
    "header only": (b"x,y\n", "only one row"),
    "one column": (b"x\n1\n2\n", "only one column"),
    "slipped row": (b"x,y\n1,0\n2,5,1\n3,1\n", "Row 3 has more cells than the header"),
    "late slipped row": (b"T\nx,y\n" + b"1,0\n" * 200 + b"2,5,1\n", "Row 203 has more cells"),
    "slipped under a wide title": (b"T,,\nx,y\n" + b"1,0\n" * 200 + b"2,5,1\n", "Row 203 has"),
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
    assert [line.split() for line in repr(preview).splitlines()] == [
        ["2", "rows", "and", "3", "columns."],
        [],
        ["The", "first", "rows"],
        ["<b>", "$x$", "e"],
        ["(numbers)", "(text)", "(empty)"],
        ["1.5", "<img", "src=x>", "missing"],
        ["missing", "猫", "missing"],
    ]
    html = preview._repr_html_()
    assert "<img" not in html
    assert ">&lt;b&gt;</th>" in html


def test_a_point_that_could_mark_thousands_is_a_decimal_between_commas_and_the_preview_says_so():
    cells = ["116.500", "98.000", "NA", "7"]
    table = column(cells, ",")
    assert table.x.dropna().tolist() == [116.5, 98, 7]
    assert '"116.500" was read with a decimal point' in repr(Preview(table))
    settled = column(cells, ",", decimal=",")
    assert settled.x.dropna().tolist() == [116_500, 98_000, 7]
    assert settled.attrs["notes"] == column([*cells, "0.5"], ",").attrs["notes"] == []


def test_a_guessed_encoding_is_called_a_guess_and_a_named_one_is_not():
    text = "mass,pet\n1,кот\n2,собака\n"
    (note,) = read(text, "cp1251").attrs["notes"]
    assert "is a guess" in note and 'option "encoding"' in note
    named = read(text, "cp1251", encoding="cp1251")
    assert (named.pet.tolist(), named.attrs["notes"]) == (["кот", "собака"], [])
