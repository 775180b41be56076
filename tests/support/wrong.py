"""Wrong functions to hand to a figure, and a way to read what it then shows."""

import math

# Functions of one number, each with the text that stands for its result.
BROKEN = {
    "nan": (lambda _: math.nan, "not a number"),
    "infinite": (lambda _: math.inf, "infinity"),
    "huge": (lambda _: 1e300, "1.00e+300"),
    "negative": (lambda _: -200, "−200.0"),
    "nothing": (lambda _: None, "not a number"),
    "wrong shape": (lambda value: [value, value], "not a number"),
    "raises": (lambda _: 1 / 0, "not a number"),
}


def named_mistakes(exercise):
    return [version for mistake in exercise.mistakes for version in mistake.versions]


def reads(live, stops):
    """Each readout's text. The frame must have a picture."""
    frame = live.frame(stops)
    assert "art" in frame, frame["problem"]
    return {label: text for label, text, *_ in frame["readouts"]}
