"""Film a figure in Chromium for the README. Run with `python -m scripts.animation`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from helpers import figures
from tests.support import bare, chromium

FILM = Path(__file__).parents[1] / "docs" / "one-prediction.gif"

live = figures.one_prediction()
(slider,) = live.controls
stops = range(len(slider.values))
with sync_playwright() as playwright:
    page = chromium.launch(playwright).new_page(viewport={"width": 900, "height": 700})
    view = bare.mounted(page, live, [(stop,) for stop in stops])
    shots = []
    for stop in reversed(stops):
        view.slider(slider.name).fill(str(stop))
        view.slider(slider.name).blur()
        shots.append(Image.open(io.BytesIO(view.settled().host.screenshot())).convert("RGB"))
first, *rest = there_and_back = [*shots, *shots[-2:0:-2]]
pauses = [900 if shot is shots[0] or shot is shots[-1] else 90 for shot in there_and_back]
first.save(FILM, save_all=True, append_images=rest, duration=pauses, loop=0)
print(f"{FILM.name}: {FILM.stat().st_size / 1000:.0f} kB")
