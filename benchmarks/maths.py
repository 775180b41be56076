"""Time the losses and fits against scikit-learn's. Run with `python -m benchmarks.maths`."""

import time
import timeit
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from sklearn import metrics
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from benchmarks.report import met, table
from helpers import maths
from helpers.maths.checks import Array, Classes

Fit = Callable[[Array, Classes], Array]
Row = tuple[object, ...]

FIVE_DIGITS = 1e-5
TOLERANCES = (1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9)
# The fit, its columns and its classes.
CASES = (
    ("fit_line", 50, 2),
    ("fit_logistic", 2, 2),
    ("fit_logistic", 50, 2),
    ("fit_one_vs_rest", 50, 3),
    ("fit_softmax", 10, 3),
    ("fit_softmax", 50, 20),
)


def seconds(work: Callable[[], object], budget: float = 0.25) -> float:
    """The least processor time in as many runs as fit the budget. Noise only ever adds time."""
    timer = timeit.Timer(work, timer=time.process_time)
    first = timer.timeit(1)
    return min([first, *timer.repeat(min(200, int(budget / first)), 1)])


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def sample(rows: int, columns: int, classes: int) -> tuple[Array, Classes]:
    """Overlapping classes, on correlated columns with offsets and scales a millionfold apart."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))
    scores = X @ rng.normal(size=(columns, classes)) / np.sqrt(2 * columns)
    y = np.argmax(scores + rng.gumbel(size=scores.shape), axis=1)
    return (X + 10) * np.logspace(-3, 3, columns), y


def their_logistic(solver: str, tolerance: float, each_class: bool, X: Array, y: Classes) -> Array:
    """scikit-learn's weights. It is far quicker on standardised columns, so it gets those."""
    scaler = StandardScaler()
    Z = scaler.fit_transform(X)
    model = LogisticRegression(C=np.inf, solver=solver, tol=tolerance, max_iter=1000)
    targets = [y == k for k in np.unique(y)] if each_class else [y]
    weights = np.vstack([model.fit(Z, target).coef_ for target in targets])
    if len(weights) > 1 and not each_class:
        weights -= weights.mean(axis=0)
    return (weights / scaler.scale_).T


def rivals(name: str, columns: int, classes: int) -> dict[str, list[Fit]]:
    """Each of scikit-learn's ways to do a fit, from its loosest setting to its tightest."""
    if name == "fit_line":
        return {
            "LinearRegression": [lambda X, y: LinearRegression(tol=0).fit(X, y).coef_],
            "Ridge, alpha 0": [lambda X, y: Ridge(alpha=0, solver="cholesky").fit(X, y).coef_],
        }
    # With a thousand weights, one step of newton-cholesky outlasts the others' whole fit.
    solvers = ["newton-cg", "lbfgs"] + ["newton-cholesky"] * (columns * classes < 500)
    each_class = name == "fit_one_vs_rest"
    return {
        solver: [partial(their_logistic, solver, tol, each_class) for tol in TOLERANCES]
        for solver in solvers
    }


def error(weights: Array, exact: Array, X: Array) -> float:
    """The worst error in a weight over the largest weight, both per standard deviation."""
    spread = X.std(axis=0)[:, None]
    weights, exact = (w.reshape(len(spread), -1) * spread for w in (weights, exact))
    return float(np.abs(weights - exact).max() / np.abs(exact).max())


def loss_rows() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    for size, target in ((100, 2), (10_000_000, 1)):
        y, p = rng.integers(2, size=size), rng.uniform(0.01, 0.99, size)
        classes, P = np.arange(size // 4) % 4, maths.normalise(p.reshape(-1, 4))
        for ours, theirs, arguments in (
            (maths.mse, metrics.mean_squared_error, (y, p)),
            (maths.log_loss, metrics.log_loss, (y, p)),
            (maths.cross_entropy, metrics.log_loss, (classes, P)),
        ):
            np.testing.assert_allclose(ours(*arguments), theirs(*arguments), rtol=1e-10)
            a, b = (seconds(partial(loss, *arguments)) for loss in (ours, theirs))
            times = f"{1e3 * a:.3g}", f"{1e3 * b:,.4g}", b / a
            verdict = f"{target} or more: {met(b / a >= target)}"
            yield f"`{ours.__name__}`", f"{size:,}", *times, verdict


def fit_row(rows: int, name: str, columns: int, classes: int) -> Row:
    X, y = sample(rows, columns, classes)
    ways = rivals(name, columns, classes)
    exact = next(iter(ways.values()))[-1](X, y)
    times = {}
    for way, settings in ways.items():
        accurate = (fit for fit in settings if error(fit(X, y), exact, X) < FIVE_DIGITS)
        if fit := next(accurate, None):
            times[way] = seconds(partial(fit, X, y))
    best = min(times, key=lambda way: times[way])
    ours = partial(getattr(maths, name), X, y)
    off, took = error(ours().weights, exact, X), seconds(ours)
    return (
        f"`{name}`",
        f"{rows:,} x {columns}, {classes}",
        f"{off:.0e}",
        f"{1e3 * took:,.4g}",
        f"{1e3 * times[best]:,.4g} ({best})",
        times[best] / took,
        f"1 or more: {met(took <= times[best] and off < FIVE_DIGITS)}",
    )


def growth_row(name: str, columns: int, classes: int) -> Row:
    fit = getattr(maths, name)
    small, large = (partial(fit, *sample(rows, columns, classes)) for rows in (10**4, 10**5))
    slower, memory = seconds(large) / seconds(small), peak_bytes(large) / peak_bytes(small)
    verdict = f"about 10 (12 at most): {met(max(slower, memory) <= 12)}"
    return f"`{name}`", f"{columns}, {classes}", slower, memory, verdict


def main() -> None:
    race = "ours, ms", "scikit-learn, ms", "times as fast", "target"
    # One thread each, as on Binder. With more, the thread pools of numpy and scipy fight.
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        table("Losses", ("loss", "values", *race), loss_rows())
        table(
            "Fits, against scikit-learn's quickest way to five digits",
            ("fit", "rows x columns, classes", "our error", *race),
            (fit_row(rows, *case) for rows in (1_000, 100_000) for case in CASES),
        )
        table(
            "Fits, from 10,000 to 100,000 rows",
            ("fit", "columns, classes", "time grows", "memory grows", "target"),
            (growth_row(*case) for case in (*CASES, ("fit_sigmoid_mse", 50, 2))),
        )


if __name__ == "__main__":
    main()
