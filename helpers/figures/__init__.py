"""The lessons' figures: one module a lesson, and the look that they share."""

# ruff: noqa: F401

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
