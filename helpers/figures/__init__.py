"""The lessons' figures: one module a lesson, and the look that they share."""

from helpers.figures.lesson_00 import first_dog
from helpers.figures.lesson_01 import fit_a_line, one_error_grows, walk_downhill
from helpers.figures.lesson_02 import o_rings, obvious_dog, one_dog
from helpers.figures.lesson_03 import (
    melt_the_step,
    one_dog_again,
    the_sigmoid,
    there_and_back,
    weight_and_bias,
)
from helpers.figures.lesson_04 import a_against_b, find_the_tie, one_mistake, your_two_models
from helpers.figures.lesson_05 import (
    a_against_b_again,
    confidently_wrong,
    one_prediction,
    one_score,
    ten_animals,
)
from helpers.figures.lesson_06 import penguin_regions, three_classifiers, three_sliders
from helpers.figures.lesson_07 import fair_race, the_push, training_race, two_valleys
from helpers.figures.lesson_08 import calibration, endless_weight, honest_forecaster, wrong_label
from helpers.figures.lesson_09 import dear_misses, threshold
from helpers.figures.lesson_09_form import own_data

__all__ = [
    "a_against_b",
    "a_against_b_again",
    "calibration",
    "confidently_wrong",
    "dear_misses",
    "endless_weight",
    "fair_race",
    "find_the_tie",
    "first_dog",
    "fit_a_line",
    "honest_forecaster",
    "melt_the_step",
    "o_rings",
    "obvious_dog",
    "one_dog",
    "one_dog_again",
    "one_error_grows",
    "one_mistake",
    "one_prediction",
    "one_score",
    "own_data",
    "penguin_regions",
    "ten_animals",
    "the_push",
    "the_sigmoid",
    "there_and_back",
    "three_classifiers",
    "three_sliders",
    "threshold",
    "training_race",
    "two_valleys",
    "walk_downhill",
    "weight_and_bias",
    "wrong_label",
    "your_two_models",
]
