"""ipywidgets' controls, with no link to the page.

A live figure makes its own sliders in the browser, and JupyterLab keeps every link for good.
"""

import ipywidgets


class Unlinked:
    def open(self) -> None:
        """Open nothing."""


class FloatLogSlider(Unlinked, ipywidgets.FloatLogSlider): ...


class FloatSlider(Unlinked, ipywidgets.FloatSlider): ...


class IntSlider(Unlinked, ipywidgets.IntSlider): ...


class SelectionSlider(Unlinked, ipywidgets.SelectionSlider): ...


class ToggleButtons(Unlinked, ipywidgets.ToggleButtons): ...
