"""Lesson 09's form, worked through its widgets with no browser."""

import gc
import io
import re
import weakref
from html import unescape

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss

from helpers import figures

PETS = b"mass,pet\n" + b"1,cat\n3,cat\n2,dog\n4,dog\n" * 10
SIZE = len(PETS)


@pytest.fixture
def form():
    made = figures.own_data()
    yield made
    made.close()


def send(form, part, offset=0, size=SIZE, name="pets.csv"):
    form.source.upload._handle_custom_msg({"name": name, "size": size, "offset": offset}, [part])


def upload(form, content):
    send(form, content, size=len(content))


def choose(form, label, *features):
    form.label.value = label
    for box in form.features.children:
        box.value = box.tooltip in features


def press(form, words):
    (button,) = (each for each in form.source.offers.children if words in each.description)
    button.click()


def text(widget):
    return " ".join(unescape(re.sub("<[^>]*>", " ", widget.value)).split())


def test_the_form_opens_on_the_penguins_and_its_result_follows_the_lists(form):
    assert "0.524" in text(form.report) and form.live
    choose(form, "sex", "body_mass_g", "species")
    assert "0.268" in text(form.report)
    choose(form, "species", "body_mass_g")
    assert "softmax" in text(form.report) and not form.figure.children


def test_closing_the_form_frees_its_table(form):
    table = weakref.ref(form.table)
    form.close()
    gc.collect()
    assert table() is None


def test_half_an_upload_is_never_read_and_hides_the_last_result(form):
    send(form, b"part of an earlier file")
    send(form, PETS[:57])
    assert (form.table, form.report.value, form.figure.children) == (None, "", ())
    assert form.source.preview.value == ""
    send(form, PETS[57:], offset=57)
    assert "40 rows and 2 columns" in text(form.source.preview)


@pytest.mark.parametrize("offset", [63, None])
def test_an_upload_with_a_lost_part_is_refused(form, offset):
    send(form, PETS[:57], offset=0)
    send(form, PETS[63:], offset=offset)
    assert "Upload the file again" in text(form.status) and form.table is None


def test_a_bad_file_gets_its_message_as_text_and_no_result(form):
    send(form, b"", name="<i>.csv", size=0)
    assert text(form.status) == "<i>.csv: The file is empty."
    assert (text(form.source.title), form.report.value, form.table) == ("<i>.csv", "", None)


def test_running_out_of_memory_is_told_in_the_form(form, monkeypatch):
    def exhausted(*args, **kwargs):
        raise MemoryError

    monkeypatch.setattr("helpers.evaluation.form.compare", exhausted)
    choose(form, "sex", "species")
    assert "MemoryError" in text(form.status) and form.report.value == ""


def test_another_sheet_can_be_picked_even_after_one_is_refused(form):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        pd.DataFrame({"Rows": [None], "40": [None]}).to_excel(
            writer, sheet_name="Cover", index=False
        )
        pd.DataFrame().to_excel(writer, sheet_name="Blank")
        pd.read_csv(io.BytesIO(PETS)).to_excel(writer, sheet_name="Data", index=False)
    upload(form, book.getvalue())
    sheet = form.source.controls["sheet"]
    assert (sheet.options, sheet.value) == (("Cover", "Blank", "Data"), "Data")
    sheet.value = "Blank"
    assert "sheet is empty" in text(form.status) and form.table is None
    sheet.value = "Data"
    assert form.table.shape == (40, 2)


def test_each_reading_of_an_ambiguous_file_has_a_button_and_can_be_undone(form):
    upload(form, b"mass;pet\n1,250;cat\n2,500;dog\n")
    press(form, 'Read "," as')
    assert (list(form.table["mass"]), form.source.controls["decimal"].value) == ([1.25, 2.5], ",")
    form.source.reset.click()
    press(form, 'Read "." as')
    assert list(form.table["mass"]) == [1250, 2500]


@pytest.mark.parametrize(
    ("words", "option", "value"),
    [
        ("as numbers", "numbers", ("x",)),
        ("as categories", "categories", ("x",)),
        ("Leave out row 4", "skip", [4]),
        ("Merge", "ignore_case", True),
    ],
)
def test_a_button_sets_the_control_that_can_take_it_back(form, words, option, value):
    upload(form, b"x,gene\n1,AA\n2,Aa\nold,AA\n")
    before, control = form.table, form.source.controls[option]
    unset = control.value
    press(form, words)
    assert control.value == value and not form.table.equals(before)
    control.value = unset
    assert form.table.equals(before)


def test_another_header_clears_the_columns_that_were_named(form):
    upload(form, b"1,cat\n2,dog\n3,cat\n")
    form.source.controls["categories"].value = ["column 1"]
    press(form, "Take the names from row 1")
    assert form.table.to_dict("list") == {"1": [2, 3], "cat": ["dog", "cat"]}


def test_the_header_the_encoding_and_categories_can_be_named_until_the_next_file(form):
    upload(form, "a,b\nсорт,pet\n1,кот\n2,пёс\n".encode("cp1251"))
    for option, value in {"encoding": "cp1251", "header": 2, "categories": ["сорт"]}.items():
        form.source.controls[option].value = value
    assert form.table.to_dict("list") == {"сорт": ["1", "2"], "pet": ["кот", "пёс"]}
    upload(form, PETS)
    assert form.table.shape == (40, 2) and form.source.controls["header"].label == "automatic"


def test_a_large_table_is_compared_only_when_asked(form, monkeypatch):
    monkeypatch.setattr("helpers.evaluation.form.QUICK_CELLS", 100)
    choose(form, "sex", "body_mass_g", "species")
    assert form.report.value == ""
    form.start.click()
    assert "0.268" in text(form.report)


def test_a_models_own_predictions_are_scored_as_they_are(form):
    dice = np.random.default_rng(0)
    table = pd.DataFrame({"pet": dice.choice(["cat", "dog"], 60), "p": dice.random(60)})
    upload(form, table.to_csv(index=False).encode() + b"cat\n")
    form.label.value, form.prediction.value = "pet", "p"
    for positive in ("dog", "cat"):
        form.positive.value = positive
        assert f"log loss {log_loss(table.pet == positive, table.p):.3f}" in text(form.report)
        assert "missing value: 1." in text(form.report) and form.figure.children


def test_a_prediction_for_more_than_two_classes_is_refused(form):
    form.label.value, form.prediction.value = "species", "year"
    assert "needs two classes" in text(form.status) and form.report.value == ""


def test_the_report_names_the_worst_row_as_a_spreadsheet_numbers_it(form):
    upload(form, b"My pets\n\npet,p\ncat,0.1\n\ndog,0.01\ndog,0.8\n")
    form.label.value, form.prediction.value = "pet", "p"
    assert " 6 dog 0.0100 " in text(form.report)
