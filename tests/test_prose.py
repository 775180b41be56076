"""The lessons' words agree with their figures: every button exists, and every number is right."""

import math
import re
from typing import NamedTuple

import numpy as np
import pytest
from scipy.special import expit, softmax

from helpers import data
from tests.oracles.lesson_06 import WORDS
from tests.support.lessons import LESSONS, assert_reads, run
from tests.support.notebooks import cells

every_lesson = pytest.mark.parametrize("lesson", LESSONS)
NUMBER = r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?"


def prose(lesson):
    """The markdown, without the addresses of links."""
    text = "\n".join(c.source for c in cells(LESSONS[lesson]) if c.cell_type == "markdown")
    return re.sub(r"\]\([^)]*\)", "]", text)


class Shown(NamedTuple):
    """What a lesson's figure reads with some sliders moved, or a button pressed."""

    figure: str
    label: str
    at: dict | str = {}
    times: float = 1

    def __call__(self, variables, figures):
        live = next(each for each in figures if each.name == self.figure)
        stops = live.presets[self.at] if isinstance(self.at, str) else live.stops_at(**self.at)
        readouts = {row[0]: row[1] for row in live.frame(stops)["readouts"]}
        return self.times * float(re.search(NUMBER, readouts[self.label])[0].replace(",", ""))


def gpt2(word):
    return WORDS.p[WORDS.word == word].item()


def after_lesson(expression):
    return lambda variables, figures: eval(expression, variables)


def mistakes(*features):
    result = f"compare(table, 'sex', {features})"
    return after_lesson(f"{result}.rungs['logistic'].held_out.mistakes")


BAD_START, ADAM, NAMES = {"bias": -10}, {"method": "Adam"}, {"names": 500}
# The words of each claim, with its number in brackets, and where that number comes from.
CLAIMS = {
    "00": {},
    "01": {
        "is about [409]": Shown("fit_a_line", "mean loss", "best line"),
        "[80]%, far more": Shown("one_error_grows", "share of MSE", {"error": 4}),
        "[50]%, because": Shown("one_error_grows", "share of absolute error", {"error": 4}),
        "[20]%, because": Shown("one_error_grows", "share of MSE", {"error": 1}),
        "Its loss is [16]": 4**2,
    },
    "02": {
        "its loss is [4]": Shown("one_dog", "the dog's loss", {"output": 3}),
        "between 4 and [5] kg": Shown("obvious_dog", "decision boundary, kg", {"mass": 14}),
        "damage is [175]%": Shown("o_rings", "line's output", {"temperature": 31}, 100),
        "[23] flights": len(data.o_rings()[0]),
        "left at [53] °F": data.o_rings()[0].min(),
    },
    "03": {
        "about [2.718]": math.e,
        '"[99]% sure"': Shown("the_sigmoid", "prediction p", {"score": 5}, 100),
        "is [0.25] in the middle": (expit(1e-6) - expit(-1e-6)) / 2e-6,
        "loss of [0.01]": (1 - 0.9) ** 2,
        "has [0.64]": 0.8**2,
        "[20] students": len(data.study_hours()[0]),
    },
    "04": {
        "an MSE of [0.001]": Shown("a_against_b", "B's MSE"),
        "there is A's [0.001]": Shown("one_mistake", "mean loss", {"prediction": 1e-3, "n": 1000}),
        "from [0.81]": Shown("one_mistake", "the dog's loss"),
    },
    "05": {
        "only [5]%": Shown("two_dogs", "likelihood"),
        "adds [2.3] rather": Shown("one_prediction", "log loss", {"p": 0.1}),
        "Then [0.01], which is": 0.1 * 0.1,
        "and [0.001] is three": 0.1**3,
        "loss is [0.0325]": Shown("a_against_b_again", "B's log loss"),
        "is [80]%": Shown("confidently_wrong", "accuracy, trained on log loss", {"step": 100}),
        "is about [0.01]": 0.01 * 0.99,
        "a feeble [0.02]": 2 * 0.99 * 0.01 * 0.99,
        "its size is [100]": 1 / 0.01,
        "is −[0.99], which": 1 - 0.01,
    },
    "06": {
        "add up to [1.7]": Shown("three_classifiers", "total of the answers"),
        "one chance in [60],000": 1 / gpt2("cats") / 1000,
        "surprise of [11]": Shown("next_word", "surprise", {"word": 4}),
        '"dogs" [67]%': 100 * gpt2("dogs"),
        "is only [0.4]": Shown("next_word", "surprise", {"word": 6}),
        "become [2.7]": math.e,
        "and [0.37]": 1 / math.e,
        "are [67]%": 100 * softmax([1, 0, -1])[0],
        "[24]% and": 100 * softmax([1, 0, -1])[1],
        "and [9]%": 100 * softmax([1, 0, -1])[2],
        "which is −[0.99]": 1 - 0.01,
        "about −[0.02]": 2 * 0.99 * 0.01 * 0.99,
    },
    "07": {
        "in [61] steps": Shown("training_race", "log loss: steps to goal", BAD_START),
        "needs [12,825]": Shown("training_race", "MSE: steps to goal", BAD_START),
        "takes [7] steps": Shown("training_race", "log loss: steps to goal", {"bias": 0}),
        "MSE takes [18]": Shown("training_race", "MSE: steps to goal", {"bias": 0}),
        "[194] steps for log loss": Shown("fair_race", "log loss: steps to goal", ADAM),
        "[215] for MSE": Shown("fair_race", "MSE: steps to goal", ADAM),
        "names [95]%": Shown("name_the_pet", "log loss: accuracy", NAMES),
        "only [68]%": Shown("name_the_pet", "MSE: accuracy", NAMES),
        "accuracy is [50]%": Shown("two_valleys", "MSE: accuracy", {"start": 2}),
        "reaches [83]%": Shown("two_valleys", "log loss: accuracy", {"start": 2}),
    },
    "08": {"one student in [21]": len(data.study_hours()[0]) + 1},
    "09": {
        "one penguin in [83]": after_lesson("len(result.truths)"),
        "from [25] to": mistakes("body_mass_g"),
        "25 to [10]": mistakes("body_mass_g", "species"),
        "[20] false positives": Shown("threshold", "false positives", {"threshold": 0.1}),
        "[68] Chinstraps": Shown("penguin_regions", "really Chinstrap"),
        "holds [38] birds": Shown("penguin_regions", "called Chinstrap"),
        "just [5]": Shown("penguin_regions", "called Chinstrap", {"method": "least squares"}),
    },
    "10": {
        "about [16] in numpy's": -math.log10(np.finfo(np.float64).eps),
        "about [7] in the": -math.log10(np.finfo(np.float32).eps),
        "loss is about [17]": Shown("one_score", "from the score", {"z": 17}),
        "until [37]": 53 * math.log(2),
        "infinity and [0.0325]": Shown("clipped", "B's log loss"),
        "with [0.0276]": Shown("clipped", "A's log loss", {"dog": 1e-12}),
        "0.5 to [0.73]": expit(1),
        "a loss of [0.69]": -math.log(1 - expit(0)),
        "best dog [0.31]": -math.log(expit(1)),
    },
    "11": {
        "really is [0.693]": Shown("base_rate", "baseline's log loss"),
        "gets [0.056]": Shown("base_rate", "baseline's log loss", {"share": 0.01}),
        "truth [74]%": 100 * math.exp(-0.3),
        "among [1.35]": math.exp(0.3),
        "from [0.50]": Shown("calibration", "log loss"),
        "to [0.88]": Shown("calibration", "log loss", {"confidence": 4}),
        "about [95]%": Shown("overtraining", "test accuracy", {"step": 3000}),
        "Its log loss is [0.38]": after_lesson(
            "judge(y_test, LogisticRegression(class_weight='balanced')"
            ".fit(X_train, y_train).predict_proba(X_test)).log_loss"
        ),
        "model's is [0.23]": after_lesson("report.baseline_log_loss"),
        "gets [0.14]": after_lesson("report.log_loss"),
    },
}
# Numbers that set up an example, or date a source, and so claim nothing.
GIVEN = {
    "00": "",
    "01": "0.1 0.5 1.05 2011",
    "02": "0.3 0.5 0.8 14 31 80 100 1986 1989",
    "03": "0.49 0.5 0.51 0.8 0.9 7.5 10 100",
    "04": "0.032 0.1 0.5 0.968 500 999 1,000",
    "05": "0.1 0.68 10 20 50",
    "06": "0.01 0.2 0.6 0.9 1000 1001 1002 2019 50,257 60,000",
    "07": "0.1 0.14 0.5 10 20 100 500",
    "08": "0.01 0.7 10 20 70 90 100",
    "09": "0.1 0.5 2020",
    "10": "0.5 10 100 1,000",
    "11": "0.3 0.5 0.75 10 50 100 3,000",
}


def claimed(words):
    return re.search(r"\[(.*)\]", words)[1]


@every_lesson
def test_each_claim_is_in_the_prose_and_right_to_its_last_digit(lesson):
    for words, source in CLAIMS[lesson].items():
        assert re.sub(r"[][]", "", words) in prose(lesson)
        assert_reads(
            {words: claimed(words)}, {words: source(*run(lesson)) if callable(source) else source}
        )


@every_lesson
def test_every_number_of_more_than_one_digit_is_a_claim_or_is_given(lesson):
    text = re.sub(
        r"(?s)```.*?```|About \d+ minutes|[Ll]esson \d\d|[\[#|] ?(← )?\d\d ", "", prose(lesson)
    )
    numbers = {number for number in re.findall(NUMBER, text) if len(number) > 1}
    assert numbers - {*map(claimed, CLAIMS[lesson]), *GIVEN[lesson].split()} == set()


@every_lesson
def test_every_button_that_the_prose_says_to_press_is_on_a_figure(lesson):
    figures = run(lesson)[1]
    buttons = {label for live in figures for label in live.presets}
    buttons |= {text for live in figures for control in live.controls for text in control.texts}
    verbs = r"(?:[Pp]ress|Choos(?:e|ing)|With|From|Compare|Between)"
    assert set(re.findall(rf'{verbs} "(.+?)"', prose(lesson))) <= buttons


def test_the_lessons_keep_to_their_lengths():
    words = {lesson: len(prose(lesson).split()) for lesson in LESSONS}
    assert max(words.values()) <= 1300
    assert sum(count for lesson, count in words.items() if lesson <= "06") < 7000
    assert sum(words.values()) < 12_500
