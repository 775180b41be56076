"""The 20 students, whose hours of study are used to predict a pass."""

import numpy as np
from numpy.typing import ArrayLike

from helpers import data

HOURS, PASSED = data.study_hours()
CONFIDENTLY_WRONG = (-10, 0)  # A bias and a weight that are sure everyone fails.


def standardised(hours: ArrayLike) -> np.ndarray:
    """Hours of study as the feature x, which has mean 0 and spread 1 over the students."""
    return (np.asarray(hours) - HOURS.mean()) / HOURS.std()
