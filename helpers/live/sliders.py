"""ipywidgets' controls, with no link to the page unless they are displayed themselves.

A live figure makes its own sliders in the browser, and JupyterLab keeps every link for good.
"""

from typing import Any

import ipywidgets


class Unlinked(ipywidgets.Widget):
    def open(self) -> None:
        """Wait until something asks for the link."""

    @property
    def model_id(self) -> str:
        super().open()
        return self.comm.comm_id

    def _repr_mimebundle_(self, **options: Any) -> Any:
        super().open()
        return super()._repr_mimebundle_(**options)


class FloatLogSlider(Unlinked, ipywidgets.FloatLogSlider): ...


class FloatSlider(Unlinked, ipywidgets.FloatSlider): ...


class IntSlider(Unlinked, ipywidgets.IntSlider): ...


class SelectionSlider(Unlinked, ipywidgets.SelectionSlider): ...


class ToggleButtons(Unlinked, ipywidgets.ToggleButtons): ...
