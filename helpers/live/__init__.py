"""Makes a matplotlib figure follow sliders. Knows nothing of losses."""

from helpers.live.borrowed import Borrowed
from helpers.live.controls import Handle
from helpers.live.figure import Live
from helpers.live.readouts import Readout, Readouts

__all__ = ["Borrowed", "Handle", "Live", "Readout", "Readouts"]
