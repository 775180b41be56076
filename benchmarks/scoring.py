"""The fits, the reader and `judge`, each as a multiple of the time of its usual library."""

import tempfile
import time
from collections.abc import Callable, Iterator
from csv import QUOTE_NONNUMERIC
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import brier_score_loss, log_loss
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

import helpers
from benchmarks.report import table, target

HEADS = ["ours, ms", "theirs, ms", "times their time"]
LOGISTIC = LogisticRegression(C=np.inf)
# Each fit's peer, and its number of classes. Squared error has no peer of its own.
FITS = {
    "fit_line": (LinearRegression(), 2),
    "fit_logistic": (LOGISTIC, 2),
    "fit_sigmoid_mse": (LOGISTIC, 2),
    "fit_one_vs_rest": (OneVsRestClassifier(LOGISTIC), 3),
    "fit_softmax": (LOGISTIC, 3),
}
SHAPES = [(1_000, 5), (100_000, 50), (10_000, 999)]


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def race(ours: Callable[[], object], theirs: Callable[[], object], turns: int = 5) -> list[float]:
    """Median milliseconds and ratio. Taking turns keeps the ratio true if the machine drifts."""
    # One thread each, as on Binder.
    with threadpool_limits(1):
        times = [(1000 * seconds(ours), 1000 * seconds(theirs)) for _ in range(turns)]
    return [*map(median, zip(*times, strict=True)), median(a / b for a, b in times)]


def sample(rows: int, columns: int, classes: int) -> tuple[np.ndarray, np.ndarray]:
    """Overlapping classes, on correlated columns with offsets and scales a millionfold apart."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))
    scores = X @ rng.normal(size=(columns, classes)) / np.sqrt(2 * columns)
    y = np.argmax(scores + rng.gumbel(size=scores.shape), axis=1)
    return (X + 10) * np.logspace(-3, 3, columns), y


def fit_rows() -> Iterator[list[object]]:
    for rows, columns in SHAPES:
        for name, (peer, classes) in FITS.items():
            X, y = sample(rows, columns, classes)
            ours, theirs = getattr(helpers, name), make_pipeline(StandardScaler(), peer).fit
            times = race(partial(ours, X, y), partial(theirs, X, y), turns=3)
            yield [f"`{name}`", f"{rows:,} x {columns}", *times]


def fits() -> None:
    table("Fits, against scikit-learn", ["fit", "rows x columns", *HEADS], fit_rows())


def reader() -> None:
    rng = np.random.default_rng(0)
    numbers = pd.DataFrame(rng.normal(size=(100_000, 20))).add_prefix("x")
    words = {f"x{j}": rng.choice(["cat", "dog", "mouse"], len(numbers)) for j in range(5)}
    mixed = numbers.round(4).assign(**words)
    writers = {
        "four decimals": partial(numbers.round(4).to_csv, index=False),
        "every digit": partial(numbers.to_csv, index=False),
        "a quarter text": partial(mixed.to_csv, index=False),
        "quoted, as R writes": partial(mixed.rename(index=str).to_csv, quoting=QUOTE_NONNUMERIC),
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for kind, write in writers.items():
            write(path)
            times = race(partial(helpers.read_table, path), partial(pd.read_csv, path))
            rows.append([kind, *times, target("3", times[-1] <= 3)])
    table("`read_table`, against `pandas.read_csv`", ["100,000 x 20", *HEADS, "target"], rows)


def judging() -> None:
    rng = np.random.default_rng(0)
    p = rng.random(1_000_000)
    y = (rng.random(len(p)) < p).astype(int)
    times = race(
        lambda: str(helpers.judge(y, p)),
        lambda: (log_loss(y, p), brier_score_loss(y, p), calibration_curve(y, p, n_bins=10)),
    )
    rows = [[f"{len(p):,}", *times, target("1", times[-1] <= 1)]]
    table("`judge`, against scikit-learn", ["rows", *HEADS, "target"], rows)
