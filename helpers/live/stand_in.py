"""Shows a widget over words that take its place wherever it cannot run."""

from typing import Any

from IPython.display import display

from helpers.live.script import source


def display_over(widget: Any, html: str, text: str) -> None:
    """Two outputs. The words hide once an element of class `wnm-ready` shows in the widget.

    Until then the widget's output hides, and with it Jupyter's "model not found". The style
    that does this is saved with the words, so it works with no kernel.
    """
    style = f"<style>{source('still.css')}</style>"
    words = f'<div class="wnm-stand-in tex2jax_ignore mathjax_ignore">{style}{html}</div>'
    display({"text/html": words, "text/plain": text}, raw=True)
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    display({"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}, raw=True)
