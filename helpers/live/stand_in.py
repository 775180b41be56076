"""Shows a widget over words that take its place wherever it cannot run."""

from string import Template

from IPython.display import display

from helpers.live.script import source
from helpers.live.shell import Shell


def display_over(shell: Shell, turn: int, html: str, text: str) -> None:
    """Two outputs. The words hide once the shell shows an element of class `wnm-ready` in `turn`.

    Until then the shell's output hides, and with it Jupyter's "model not found", or another
    turn's figure in a pasted cell. The style is saved with the words, so it works with no kernel.
    """
    style = f"<style>{Template(source('still.css')).substitute(turn=turn)}</style>"
    classes = f"wnm-stand-in wnm-for-{turn} tex2jax_ignore mathjax_ignore"
    words = f'<div class="{classes}">{style}{html}</div>'
    display({"text/html": words, "text/plain": text}, raw=True)
    view = {"version_major": 2, "version_minor": 0, "model_id": shell.model_id}
    display({"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}, raw=True)
