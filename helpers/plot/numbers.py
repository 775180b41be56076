"""How figures write numbers, on sliders and in readouts."""

from collections.abc import Iterable
from decimal import Decimal

from helpers.live.readouts import signed, written
from helpers.live.sliders import SelectionSlider


def slider(
    stops: Iterable[float], start: float, description: str = "", form: str = "g"
) -> SelectionSlider:
    """A slider with any stops, each written by the format `form`."""
    options = [(signed(format(stop, form)), stop) for stop in stops]
    return SelectionSlider(options=options, value=start, description=description)


def to_places(value: float, places: int) -> str:
    """Fixed decimals, so that a measured slope reads 0 and not the noise in its far digits."""
    return signed(f"{value:z.{places}f}") if abs(value) < 100 else written(value)


def in_full(value: float, digits: int = 2) -> str:
    """A small number with all its zeros, which show how small it is better than an exponent."""
    rounded = f"{value:.{digits - 1}e}"
    if not 1e-10 < abs(float(rounded)) < 0.001:
        return written(value, digits)
    return signed(f"{Decimal(rounded):f}")
