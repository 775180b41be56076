"""A walk along a sentence with GPT-2, from the table that scripts/next_word.py saved."""

import csv
from collections import defaultdict

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from helpers import data
from helpers.live import Live, Readout, Readouts
from helpers.live.sliders import IntSlider, ToggleButtons
from helpers.plot import look
from helpers.plot.look import INK, LOG, RULE, SOFT

GUESSES = 4
MARKS = {",": "a comma", ".": "a full stop"}


def guessing_game() -> Live:
    sentences = defaultdict(list)
    with data.table_path("next_word").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            sentences[row["sentence"]].append(row)
    (length,) = {len(rows) for rows in sentences.values()}

    left, grey, green = _bar_chart(" ", "GPT-2's guesses for the gap", 1.2, GUESSES + 1)
    left.set_xticks([0, 0.5, 1], ["0", "50%", "100%"])
    left.set_title("")  # The sentence stands in its place.
    text = look.label(left, -0.3, 1.07, "", ha="left", weight="bold", transform=left.transAxes)
    guesses = [look.label(left, -0.03, at, "", ha="right") for at in range(GUESSES + 1)]
    chance = look.tag(left, 0, 0, "", LOG.ink, (6, 0), weight="bold")
    right, earlier, latest = _bar_chart("Surprise at each true word", "−log p", 12, length)
    words = [look.label(right, -0.36, at, "", ha="right") for at in range(length)]
    mean = look.guide(right, color=INK, zorder=3)
    mean_label = look.label(right, 0, length - 0.35, "mean", ha="left", size=14)
    right.set_ylim(length, -0.6)

    def update(sentence: str, word: int) -> Readouts:
        rows = sentences[sentence][: word - 1]
        truth = rows[-1]["word"]
        chances = {rows[-1][f"guess_{n + 1}"]: rows[-1][f"p_{n + 1}"] for n in range(GUESSES)}
        chances[truth] = rows[-1]["p"]
        names, p = list(chances), np.array(list(chances.values()), dtype=float)
        surprises = -np.log([float(row["p"]) for row in rows])

        text.set_text(f"{rows[-1]['so_far']} ____")
        place = names.index(truth)
        chance.set_text(_chance(p[place]))
        chance.xy = p[place], place
        _show(grey, green, p, place)
        _show(earlier, latest, surprises, len(rows) - 1)
        for labels, shown, true_at in (
            (guesses, [f"✓ {n}" if n == truth else MARKS.get(n, n) for n in names], place),
            (words, [row["word"] for row in rows], len(rows) - 1),
        ):
            for at, label in enumerate(labels):
                label.set(text=shown[at] if at < len(shown) else "")
                label.set(color=LOG.ink if at == true_at else SOFT)
                label.set(weight="bold" if at == true_at else "normal")
        mean.set_data([surprises.mean()] * 2, [-0.6, length])
        mean_label.set_x(surprises.mean() + 0.2)
        return {
            "surprise": Readout(surprises[-1], "large", LOG.ink, digits=2),
            "mean surprise: the log loss": Readout(surprises.mean(), "large", digits=2),
            "chance given to the true word": chance.get_text(),
        }

    return Live(
        update,
        moving=[text, *guesses, grey, green, chance, *words, earlier, latest, mean, mean_label],
        title="A language model's loss is its surprise at the next word",
        description="A sentence appears a word at a time. Bars show GPT-2's likeliest guesses at "
        "the latest word, with the true one marked, and its surprise at each word so far.",
        presets={"whole sentence": {"word": length + 1}},
        still={"word": 6},
        word=IntSlider(3, min=2, max=length + 1),
        sentence=ToggleButtons(options=list(sentences)),
    )


def _bar_chart(title: str, xlabel: str, longest: float, rows: int) -> tuple[Axes, Line2D, Line2D]:
    """Room for a word beside each bar. Gives the axes, the plain bars and the marked one."""
    ax = look.panel(title, xlabel, xlim=(0, longest), ylim=(rows - 0.4, -0.6), yticks=[])
    ax.set_position(ax.get_position().shrunk(0.86, 1).translated(0.08, 0))
    return ax, look.bars(ax, RULE, 160 / rows), look.bars(ax, LOG.colour, 160 / rows)


def _show(plain: Line2D, marked: Line2D, lengths: np.ndarray, at: int) -> None:
    rows, ends = look.stems(np.arange(len(lengths)), np.zeros(len(lengths)), lengths)
    plain.set_data(ends, rows)
    marked.set_data([0, lengths[at]], [at, at])


def _chance(p: float) -> str:
    return f"{p:.1%}" if p >= 0.01 else f"1 in {float(f'{1 / p:.2g}'):,.0f}"
