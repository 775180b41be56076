"""Each mistake, written as a learner would write it, gets its own diagnosis and no other."""

import math
from functools import cache

import numpy as np
import pytest
from numpy import exp, log, mean, where

from helpers import check
from helpers.practice.exercise import Exercise
from helpers.practice.symptoms import COMMON_SYMPTOMS
from tests.practice.every import CHECKS
from tests.support.notebooks import run_as_cell


def returns_inside_the_loop(cost):
    def my_loss(y, p):
        total = 0
        for truth, guess in zip(y, p, strict=True):
            total += cost(truth, guess)
            return total / len(y)

    return my_loss


def overwrites_the_total(cost):
    def my_loss(y, p):
        for truth, guess in zip(y, p, strict=True):
            total = cost(truth, guess)
        return total / len(y)

    return my_loss


def looped(cost):
    return lambda y, p: sum(map(cost, y, p)) / len(y)


def forgets_to_return(y, p):
    mean((y - p) ** 2)


def forgets_the_cats(output):
    if output >= 0.5:
        return 1


def normalises_in_place(p):
    for i in range(len(p)):
        p[i] = p[i] / sum(p)
    return p


def squared(y, p):
    return (y - p) ** 2


def short(y, p):
    return where(y == 1, np.maximum(1 - p, 0), np.maximum(p, 0))


def surprise(y, p):
    return -(y * log(p) + (1 - y) * log(1 - p))


def squash(z):
    return 1 / (1 + exp(-z))


def shares(e, **how):
    return e / e.sum(**how)


ROWS = {"axis": -1, "keepdims": True}

# For each check: the function, then a phrase from each line of advice that it should get.
CASES = {
    "mse": [
        (lambda y, p: np.sum((y - p) ** 2), "sum, not the mean"),
        (lambda y, p: mean(p - y), "not squared"),
        (lambda y, p: np.sum(y - p), "not squared", "sum, not the mean"),
        (lambda y, p: mean(np.abs(y - p)), "absolute error"),
        (lambda y, p: math.sqrt(mean((y - p) ** 2)), "square root"),
        (lambda y, p: mean(y - p) ** 2, "too late"),
        (lambda y, p: mean(y - p**2), "brackets"),
        (lambda y, p: mean((y - p) * 2), "doubled"),
        (lambda y, p: mean((y + p) ** 2), "do not add"),
        (lambda y, p: sum((y - p) ** 2) / (2 * len(y)), "halved"),
        (lambda y, p: (y - p) ** 2, "returns an array"),
        (lambda y, p: (y - p) ** 2 / len(y), "returns an array"),
        (lambda y, p: mean((y - p) ^ 2), "not a power"),
        (lambda y, p: math.pow(y - p, 2), "whole array"),
        (lambda y, p: print(mean((y - p) ** 2)), "prints"),
        (lambda y, p: f"{mean((y - p) ** 2)}", "text"),
        (lambda y, p: round(mean((y - p) ** 2), 2), "close but not exact"),
        (lambda y, p: 0.25, "same answer"),
        (lambda y, p: sum((y - p)[1:] ** 2) / len(y), "is skipped"),
        (lambda y, p: ((y - p) ** 2).mean, "not called"),
        (lambda y, p: mean(... ** 2), "`...` is still there"),
        (lambda y, p: np.mean[(y - p) ** 2], "Square brackets"),
        (lambda y, p: mean((y - p)(y - p)), "side by side"),
        (forgets_to_return, "needs a `return`"),
        (returns_inside_the_loop(squared), "first prediction"),
        (overwrites_the_total(squared), "last prediction"),
    ],
    "step": [
        (lambda w, slope, rate: w + slope * rate, "uphill"),
        (lambda w, slope, rate: w - slope, "rate is not used"),
        (lambda w, slope, rate: w - rate if slope > 0 else w + rate * (slope < 0), "size of"),
        (lambda w, slope, rate: w - abs(slope * rate), "sign of the slope"),
        (lambda w, slope, rate: -slope * rate, "step alone"),
        (lambda w, slope, rate: rate * (w - slope), "only the slope"),
        (lambda w, slope, rate: w - slope / rate, "divided"),
        (lambda w, slope, rate: slope * rate - w, "wrong way round"),
        (lambda w, slope, rate: w, "unchanged"),
    ],
    "decide": [
        (lambda output: 1 if output > 0.5 else 0, "exactly 0.5"),
        (lambda output: 0 if output >= 0.5 else 1, "swapped"),
        (lambda output: int(output > 0), "halfway"),
        (lambda output: round(output), "Rounding"),
        (lambda output: int(0.5 <= output <= 1), "no upper limit"),
        (lambda output: 1 if output >= 0.5 else -1, "not -1"),
        (lambda output: "dog" if output >= 0.5 else "cat", "not a word"),
        (lambda output: [each >= 0.5 for each in output], "one number, not an array"),
        (forgets_the_cats, "needs a `return`"),
    ],
    "one_sided": [
        (lambda y, p: mean((y - p) ** 2), "ordinary MSE"),
        (lambda y, p: mean((y - p.clip(0, 1)) ** 2), "clipped"),
        (looped(lambda y, p: (y - p) ** 2 if 0 <= p <= 1 else 0), "Look at the label"),
        (looped(lambda y, p: 0 if y == 1 and p > 1 else (y - p) ** 2), "cat below 0 still"),
        (looped(lambda y, p: 0 if y == 0 and p < 0 else (y - p) ** 2), "dog above 1 still"),
        (looped(lambda y, p: max(p - 1, 0) ** 2 if y else min(p, 0) ** 2), "wrong side"),
        (lambda y, p: mean(((p >= 0.5) != y) * (y - p) ** 2), "right decision"),
        (lambda y, p: mean(short(y, p)), "not squared"),
        (lambda y, p: mean([e**2 for e in short(y, p) if e > 0]), "left out of the mean"),
        (lambda y, p: sum(short(y, p) ** 2), "sum, not the mean"),
        (lambda p, y: mean(short(y, p) ** 2), "`y` and `p` are swapped"),
        (lambda y, p: short(y, p) ** 2, "returns an array"),
        (lambda y, p: mean((y - where(y, np.min(p, 1), np.max(p, 0))) ** 2), "pick one item"),
        (lambda y, p: mean(where(y == 1 & p > 1, 0, y - p) ** 2), "round each comparison"),
        (lambda y, p: mean(np.full_like(y, short(y, p) ** 2)), "cannot hold fractions"),
        (lambda y, p: mean(max(1 - p, 0) ** 2 if y == 1 else max(p, 0) ** 2), "decide once"),
        (returns_inside_the_loop(lambda y, p: short(y, p) ** 2), "first prediction"),
        (overwrites_the_total(lambda y, p: short(y, p) ** 2), "last prediction"),
    ],
    "sigmoid": [
        (lambda z: 1 / (1 + math.exp(z)), "`exp(z)` in place of `exp(-z)`"),
        (lambda z: 1 / 1 + exp(-z), "brackets"),
        (lambda z: 1 / (1 - math.exp(-z)), "Add it"),
        (lambda z: 1 / exp(-z), "no ceiling"),
        (lambda z: 1 / (1 + 10**-z), "wrong base"),
        (lambda z: 1 / (1 + math.e * -z), "not raised"),
        (lambda z: math.tanh(z), "tanh"),
        (lambda z: 1 / (1 + math.e ^ -z), "not a power"),
        (lambda z: 1 / (1 + 2.718**-z), "right, but e is rounded"),
        (lambda z: squash(np.clip(z, -10, 10)), "close but not exact"),
    ],
    "logit": [
        (lambda p: p / (1 - p), "the odds. The logit"),
        (lambda p: math.log(p), "log of `p`"),
        (lambda p: log(p / 1 - p), "bracket"),
        (lambda p: math.log(p / 1 - p), "bracket"),
        (lambda p: math.log(p) / (1 - p), "Divide first"),
        (lambda p: 1 / (1 + exp(-p)), "sigmoid again"),
        (lambda p: 1 + exp(-p), "An inverse undoes"),
        (lambda p: math.log(1 / p - 1), "sign is reversed"),
        (lambda p: math.log10(p / (1 - p)), "base 10"),
        (lambda p: math.log2(p / (1 - p)), "base 2"),
        (lambda p: np.ln(p / (1 - p)), "is `np.log`"),
    ],
    "tie": [
        (lambda n: 1 / n, "take the square root"),
        (lambda n: (1 / n) ** 2, "This squares"),
        (lambda n: n**0.5, "root of `n`"),
        (lambda n: 1 - n**-0.5, "prediction for a dog"),
        (lambda n: (1 / n) ** 1 / 2, "half of"),
        (lambda n: 0.032, "same answer"),
    ],
    "two_models": [
        (lambda y: y, "two arrays"),
        (lambda y: (y, y[1:]), "two arrays"),
        (lambda y: ([0, 0, 1, 1, 0], [0.2**0.5] * 2 + [1 - 0.2**0.5] * 3), "the 6 animals"),
        (lambda y: (y + 1, y - 1), "2 does not"),
        (lambda y: (y, y * np.nan), "nan does not"),
        (lambda y: (y, 1 - y), "They are 0 and 1."),
        (lambda y: (y, y), "0 each"),
        (lambda y: print(y, y), "prints"),
    ],
    "log_loss": [
        (lambda y, p: mean(y * log(p) + (1 - y) * log(1 - p)), "minus sign is lost"),
        (lambda y, p: sum(surprise(y, p)), "sum, not the mean"),
        (lambda y, p: mean(-y * log(p) + (1 - y) * log(1 - p)), "need a bracket"),
        (lambda y, p: mean(y * log(p) - (1 - y) * log(1 - p)), "dogs' term"),
        (lambda y, p: -mean(y * log(p) + 1 - y * log(1 - p)), "its own bracket"),
        (lambda y, p: -mean(y * log(p)) + (1 - y) * log(1 - p), "whole expression"),
        (lambda y, p: -mean(p * log(y) + (1 - p) * log(1 - y)), "`y` and `p` are swapped"),
        (looped(lambda p, y: -math.log(p if y else 1 - p)), "`y` and `p` are swapped"),
        (lambda p, y: sum(surprise(y, p)), "`y` and `p` are swapped", "sum, not the mean"),
        (lambda y, p: -mean(y * log(1 - p) + (1 - y) * log(p)), "two terms are swapped"),
        (lambda y, p: -mean(y * log(p)), "Only the dogs"),
        (lambda y, p: -mean((1 - y) * log(1 - p)), "Only the cats"),
        (lambda y, p: -mean(log(p)), "as if it were a dog"),
        (lambda y, p: -log(mean(where(y, p, 1 - p))), "log comes after"),
        (lambda y, p: -mean(np.log10(where(y, p, 1 - p))), "base 10"),
        (lambda y, p: -mean(np.log2(where(y, p, 1 - p))), "base 2"),
        (lambda y, p: sum(np.log10(where(y, p, 1 - p))), "minus sign", "base 10", "sum, not"),
        (lambda y, p: -mean(y * log(p) + (1 - y) * log(p - 1)), "log of 0 or less"),
        (returns_inside_the_loop(surprise), "first prediction"),
        (overwrites_the_total(surprise), "last prediction"),
        (lambda y, p: np.nanmean(surprise(y, p)), "left out of the mean"),
        (lambda y, p: mean(-[y * log(p) + (1 - y) * log(1 - p)]), "Square brackets"),
        (lambda y, p: mean(surprise(y, p.clip(0.02, 0.98))), "ceiling"),
        (lambda y, p: mean(surprise(y, p.clip(1e-15, 1 - 1e-15))), "ceiling"),
        (lambda y, p: mean(surprise(y, p.clip(1e-7, 1 - 1e-7))), "ceiling"),
        (lambda y, p: mean(surprise(y, p.clip(0.001, 0.999))), "ceiling"),
        (lambda y, p: -mean(log(where(y, p, 1 - p) + 1e-9)), "ceiling"),
        (lambda y, p: mean(where(np.isfinite(s := surprise(y, p)), s, 0)), "yours gives 0"),
        (lambda y, p: mean(np.nan_to_num(surprise(y, p))), "huge number"),
    ],
    "correction": [
        (lambda y, p: y - p, "sign is reversed"),
        (lambda y, p: (p - y) / len(y), "divided by the number"),
        (lambda y, p: mean(p - y), "no mean"),
        (lambda y, p: 2 * (p - y), "twice too large"),
        (lambda y, p: where(y, -1 / p, 1 / (1 - p)), "Multiply it by the sigmoid's"),
        (lambda y, p: p - p**2, "sigmoid's slope alone"),
        (lambda y, p: where(y, -1 / p, 1 / (1 - p)) + p * (1 - p), "are added"),
        (lambda y, p: surprise(y, p) * p * (1 - p), "the loss itself"),
        (lambda y, p: (p - y) * p * (1 - p), "has not cancelled"),
        (lambda y, p: -y / p + (1 - y) / (1 - p) * p * (1 - p), "Only one of the two"),
        (lambda y, p: where(y, -1 / p, 1 / 1 - p) * p * (1 - p), "its own brackets"),
        (lambda y, p: where(y, 1 / (1 - p), -1 / p) * p * (1 - p), "the cats' slope"),
        (lambda y, p: -1 / p * p * (1 - p), "dogs are right"),
        (lambda y, p: where(y, 1 / p, 1 / (1 - p)) * p * (1 - p), "cats are right"),
        (lambda y, p: where(y, -1 / p, 1 / (1 - p)) * p(1 - p), "side by side"),
    ],
    "baseline": [
        (lambda s: -log(0.5), "even classes"),
        (lambda s: -log(s), "one dog's loss"),
        (lambda s: -s * log(s), "cats are left out"),
        (lambda s: (s - 1) * log(1 - s), "dogs are left out"),
        (lambda s: -log(s) - log(1 - s), "count equally"),
        (lambda s: surprise(1 - s, s), "weights are swapped"),
        (lambda s: -s * log(s) + (1 - s) * log(1 - s), "opposite signs"),
        (lambda s: -mean([s * log(s), (1 - s) * log(1 - s)]), "half the baseline"),
        (lambda s: s - s**2, "squared error"),
        (lambda s: s * np.log2(s) + (1 - s) * np.log2(1 - s), "minus sign", "base 2"),
    ],
    "log_loss_from_scores": [
        (lambda y, z: mean(np.logaddexp(0, where(y, -z, z).clip(-1000, 1000))), "ceiling"),
        (lambda y, z: mean(surprise(y, z)), "as if they were probabilities"),
        (lambda y, z: mean(np.logaddexp(0, where(y, z, -z))), "two terms are swapped"),
        (lambda y, z: mean(y * z - np.logaddexp(0, z)), "minus sign is lost"),
        (lambda y, z: sum(np.logaddexp(0, z) - y * z), "sum, not the mean"),
        (lambda y, z: mean(np.logaddexp(0, -z)), "as if it were a dog"),
        (lambda z, y: mean(np.logaddexp(0, z) - y * z), "`y` and `z` are swapped"),
        (lambda y, z: mean(surprise(y, squash(z))), "fails at large scores"),
        (lambda y, z: mean(log(1 + exp(z)) - y * z), "fails at large scores"),
        (looped(lambda y, z: math.log(1 + math.exp(-z if y else z))), "fails at large scores"),
        (lambda y, z: mean(surprise(y, squash(z).clip(1e-15, 1 - 1e-15))), "ceiling"),
    ],
    "normalise": [
        (lambda p: p, "unchanged"),
        (lambda p: p / max(p), "largest value 1"),
        (lambda p: [value / len(p) for value in p], "number of values"),
        (lambda p: p / mean(p), "by the mean"),
        (lambda p: p / math.sqrt(sum(p**2)), "squares"),
        (lambda p: shares(exp(p)), "This is softmax"),
        (lambda p: sum(p) / p, "upside down"),
        (normalises_in_place, "before the loop"),
    ],
    "softmax": [
        (lambda z: z / sum(z), "no `exp`"),
        (lambda z: exp(z), "These are the exponentials"),
        (lambda z: shares(exp(-z)), "no minus sign"),
        (lambda z: exp(z) / exp(sum(z)), "`exp` first, then the sum"),
        (lambda z: exp(z - max(z)) / sum(exp(z)), "one side"),
        (lambda z: shares(squash(z)), "sigmoid"),
        (lambda z: shares(exp(z), axis=0), "sum runs over the wrong axis"),
        (lambda z: exp(z) / sum(exp(z)), "sum runs over the wrong axis"),
        (lambda z: shares(exp(z - z.max())), "whole table adds"),
        (lambda z: shares(exp(z - z.max(axis=0)), **ROWS), "taken over the wrong axis"),
        (lambda z: shares(exp(z), axis=-1), "`keepdims=True`"),
        (lambda z: shares(exp(z), axis=1, keepdims=True), "no axis 1"),
        (lambda z: shares(exp(z), **ROWS), "overflows"),
        (lambda z: shares(exp(z - z[..., -1:]), **ROWS), "overflows"),
        (lambda z: shares(exp(z - z[..., :1]), **ROWS), "overflows"),
        (lambda z: shares(exp(z - abs(z).max(**ROWS)), **ROWS), "overflows"),
        (lambda z: shares(exp(z - max(z))), "is a table"),
        (lambda z: shares(exp(np.atleast_2d(z)), **ROWS), "their shape is not"),
        (lambda z: shares(exp(z - z.mean(**ROWS)), **ROWS), "overflows"),
        (lambda z: shares(exp(z - z.max()), **ROWS), "not the whole table's"),
        (lambda z: shares(exp(z.clip(-500, 500)), **ROWS), "clipped"),
    ],
    "mse_slope": [
        (lambda y, p: 2 * (p - y), "first link"),
        (lambda y, p: p - y, "slope of log loss"),
        (lambda y, p: (p - y) * p * (1 - p), "2 is missing"),
        (lambda y, p: 2 * p - y * p * (1 - p), "pair of brackets"),
        (lambda y, p: 2 * (p - y) + p * (1 - p), "are added"),
        (lambda y, p: (y - p) ** 2 * p * (1 - p), "still squared"),
        (lambda y, p: 2 * (p - y) * squash(p) * (1 - squash(p)), "squash it again"),
        (lambda y, p: 2 * (y - p) * p * (1 - p), "sign is reversed"),
        (lambda y, p: (y - p) * p * (1 - p), "2 is missing", "sign is reversed"),
        (lambda y, p: mean(2 * (p - y) * p * (1 - p)), "no mean"),
        (lambda p, y: 2 * (p - y) * p * (1 - p), "are swapped"),
    ],
    "even_step": [
        (lambda here, g: here + np.sign(g) / 10, "uphill"),
        (lambda here, g: here - g / 10, "plain descent"),
        (lambda here, g: here - 0.1 * g / math.hypot(*g), "as a whole"),
        (lambda here, g: here - g / abs(g), "moves by 1."),
        (lambda here, g: where(g > 0, -0.1, 0.1), "move alone"),
        (lambda here, g: here - 0.1 * g / abs(g), "exactly 0"),
        (lambda here, g: here + where(g > 0, -0.1, 0.1), "exactly 0"),
        (lambda here, g: here - 0.1 * g / (abs(g) + 1e-8), "full step"),
        (lambda here, g: here - g.clip(-0.1, 0.1), "full step"),
    ],
    "sharpen": [
        (lambda p, c: p * c, "itself is scaled"),
        (lambda p, c: p**c, "A power of"),
        (lambda p, c: c * log(p / (1 - p)), "new score"),
        (lambda p, c: squash(c * p), "not the score"),
        (lambda p, c: squash(log(p / (1 - p)) / c), "is divided"),
        (lambda p, c: 1 / (1 + exp(c * log(p / (1 - p)))), "are swapped"),
    ],
    "errors": [
        (lambda y, p, t: (sum(p[y == 0] > t), sum(p[y == 1] <= t)), "exactly at"),
        (lambda y, p, t: (sum(p[y == 0] > t), sum(p[y == 1] < t)), "exactly at"),
        (lambda y, p, t: (sum(p[y == 0] >= 0.5), sum(p[y == 1] < 0.5)), "stays at 0.5"),
        (lambda y, p, t: (sum(p[y == 0] < t), sum(p[y == 1] >= t)), "right decisions"),
        (lambda y, p, t: (sum(p >= t), sum(p < t)), "Every decision"),
        (lambda y, p, t: (sum(p[y == 1] < t), sum(p[y == 0] >= t)), "are swapped"),
        (lambda y, p, t: (mean((p >= t) > y), mean((p >= t) < y)), "shares"),
        (lambda y, p, t: sum((p >= t) != y), "Two numbers"),
        (lambda y, p, t: (sum(y == 0 & p >= t), sum(y == 1 & p < t)), "round each comparison"),
        (lambda y, p, t: (sum((p >= t) & y == 0), sum((p < t) & y == 1)), "round each comparison"),
        (lambda y, p, t: (sum((y == 0) & p), sum((y == 1) & (p < t))), "cannot take decimal"),
    ],
    "priced_threshold": [
        (lambda price: price / (price + 1), "wrong way"),
        (lambda price: 1 / price, "taken as fixed"),
        (lambda price: 1 / 1 + price, "brackets"),
    ],
    "honest_loss": [
        (lambda y, p: mean(abs(y - p)), "too bold"),
        (lambda y, p: mean(abs(y - p) ** 1.9), "too bold"),
        (lambda y, p: mean(abs(y - p) ** 1.99), "too bold"),
        (lambda y, p: -mean(log(where(y, p, 1 - p) + 0.001)), "too bold"),
        (lambda y, p: mean((y - p) ** 4), "too timid"),
        (lambda y, p: mean(abs(y - p) ** 2.001), "too timid"),
        (lambda y, p: mean((y - p) ** 2 + (y - p) ** 4 / 100), "too timid"),
        (lambda y, p: mean(y != (p >= 0.5)), "tie"),
        (lambda y, p: mean(surprise(y, p.clip(0.02, 0.98))), "tie"),
        (lambda y, p: mean(surprise(y, p.clip(0.005, 0.995)) + squared(y, p.clip(0.005))), "tie"),
        (lambda y, p: -mean((y - p) ** 2), "minus sign"),
        (lambda y, p: mean((1 - y - p) ** 2), "less likely"),
        (lambda y, p: mean(3 * (y - p) ** 2 + y), "It is MSE"),
        (lambda y, p: -mean(np.log2(where(y, p, 1 - p))), "It is log loss"),
        (lambda y, p: mean((y - p) ** 2) ** 0.5, "own loss"),
        (lambda y, p: abs(mean(y) - mean(p)), "own loss"),
        (lambda y, p: sum((y - p) ** 2), "the sum"),
        (lambda y, p: (y - p) ** 2, "returns an array"),
        (lambda y, p: mean(log(y - p)), "finite loss"),
    ],
}


@cache
def verdict_on(name, function):
    return getattr(check, name)(function)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    ("name", "function", "phrases"),
    [
        pytest.param(name, function, phrases, id=f"{name}: {phrases[0]}")
        for name, cases in CASES.items()
        for function, *phrases in cases
    ],
)
def test_a_usual_mistake_is_named_and_no_other(name, function, phrases):
    verdict = verdict_on(name, function)
    assert verdict.attempted and not verdict.passed
    assert len(verdict.advice) == len(phrases), verdict
    for phrase, advice in zip(phrases, verdict.advice, strict=True):
        assert phrase in advice


def test_every_piece_of_advice_has_a_case_above():
    declared = {symptom.advice for symptom in COMMON_SYMPTOMS}
    for each in CHECKS.values():
        if isinstance(each, Exercise):
            known = (*each.mistakes, *each.slips, *each.symptoms, *each.hard_symptoms)
            declared |= {mistake.advice for mistake in known} | {each.swapped}
    given = {
        advice
        for name, cases in CASES.items()
        for function, *_ in cases
        for advice in verdict_on(name, function).advice
    }
    assert declared - given - {""} == set()


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("mse", lambda y, p: mean((y - p) ** 4)),
        ("mse", lambda y, p: np.median((y - p) ** 2)),
        ("mse", lambda y, p: np.max((y - p) ** 2)),
        ("mse", lambda y, p: sum(squared(y, p)) / y.size()),
        ("decide", lambda output: output > 0.4999),
        ("errors", lambda y, p, t: (sum((y == 0) | (p >= t)), sum(y & (p < t)))),
        ("sharpen", lambda p, c: squash(c * log(p.clip(0.01) / (1 - p)))),
        ("step", lambda w, slope, rate: w - rate**2 * slope),
        ("decide", lambda output: output >= 0.7),
        ("sigmoid", lambda z: squash(2 * z)),
        ("logit", lambda p: math.log(2 * p)),
        ("tie", lambda n: n ** (-1 / 3)),
        ("mse_slope", lambda y, p: 2 * (p - y) - p * (1 - p)),
        ("log_loss", lambda y, p: mean((y - p) ** 2)),
        ("log_loss", lambda y, p: 5 if y[0] == p[0] else mean(surprise(y, p))),
        ("log_loss_from_scores", lambda y, z: mean(np.maximum(0, where(y, -z, z)))),
        ("normalise", lambda p: shares(p**2)),
        ("softmax", lambda z: shares(2**z, **ROWS)),
    ],
)
def test_an_unusual_mistake_fails_without_being_given_a_name(name, function):
    verdict = getattr(check, name)(function)
    assert not verdict.passed
    assert list(verdict.advice) == []


def test_a_rounded_e_is_nearly_right():
    assert repr(check.sigmoid(lambda z: 1 / (1 + 2.718**-z))).startswith("Nearly right.")


@pytest.mark.parametrize(
    ("above", "answer", "advice"),
    [
        ("", "2(p - y)", "Write the `*`"),
        ("", "p(1 - p)", "Write the `*`"),
        ("", "log(p)", "Python does not know `log`. Write `np.log`."),
        ("", "exp(p)", "Write `np.exp`."),
        ("", "mean(p)", "Write `np.mean`."),
        ("", "e ** p", "write `np.exp(t)`"),
        ("", "np.sum(p) / n", "`len(y)`"),
        ("", "y_i - p_i", "all the items at once"),
        ("", "y - q", "Your function is given `y, p`."),
        ("", "y == 1 & p > 1", "round each comparison"),
        ("del np", "np.mean(p)", "first code cell"),
        ("log = np.log(0.5)", "log(p)", "`log` has been made a variable"),
        ("log = 0.5", "[log(each) for each in p]", "`log` has been made a variable"),
        ("sum = 0", "sum(p)", "Write `np.sum`."),
        ("n = 96", "np.sum(p) / n", "`n` here is a variable from outside"),
    ],
)
@pytest.mark.parametrize("name", ["mse", "correction", "honest_loss"])
def test_maths_typed_as_it_is_printed_gets_advice_in_any_exercise(name, above, answer, advice):
    cell = f"{above}\ndef my_f(y, p):\n    return {answer}\ncheck.{name}(my_f)"
    assert advice in run_as_cell(cell, {"np": np, "check": check}).advice[0]
