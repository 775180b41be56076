"""A live figure as a person meets it in a browser, in Jupyter or on the site."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from playwright.sync_api import Locator, Page, expect

from helpers.live.bundle import BROWSER, bundle

PATIENT_MS = 60_000
expect.set_options(timeout=PATIENT_MS)  # The default of 5 s is too short on a busy machine.


class WatchedPage:
    """A page, with a note of its script errors and of requests to any host but `origin`."""

    def __init__(self, page: Page, origin: str = "") -> None:
        self.page = page
        self.errors: list[str] = []
        self.outside: list[str] = []
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("request", lambda request: self._note(request.url, origin))

    def _note(self, url: str, origin: str) -> None:
        if urlsplit(url).netloc not in ("", origin):
            self.outside.append(url)


class FigureView:
    def __init__(self, host: Locator) -> None:
        self.host = host
        self.page = host.page

    def into_view(self) -> "FigureView":
        """Scroll to the figure, and wait until the page around it has stopped shifting."""
        before = None
        for _ in range(PATIENT_MS // 100):
            if (box := self.host.bounding_box()) and box == before:
                return self
            before = box
            self.host.evaluate("host => host.scrollIntoView({block: 'center'})")
            self.page.wait_for_timeout(100)
        raise AssertionError("The figure is hidden, or never stands still.")

    def slider(self, name: str) -> Locator:
        return self.host.locator(f'input[type=range][name="{name}"]')

    def rail(self, name: str) -> Locator:
        """The part of a slider that takes the pointer."""
        return self.slider(name).locator("..")

    def stops(self) -> tuple[int, ...]:
        """Where the controls stand, read from the inputs themselves."""
        inputs = self.host.locator("input[type=range], input:checked")
        return tuple(inputs.evaluate_all("inputs => inputs.map((input) => +input.value)"))

    def settled(self) -> "FigureView":
        """Wait until the picture is the one for the controls."""
        key = ",".join(map(str, self.stops()))
        expect(self.host.locator(".card")).to_have_attribute("data-shown", key)
        expect(self.host).to_have_attribute("aria-busy", "false")
        return self

    def readouts(self) -> dict[str, str]:
        """The numbers as text, which they are once the view has rested."""
        expect(self.host.locator(".readouts")).to_have_attribute("aria-busy", "false")
        return dict(
            self.host.locator(".number").evaluate_all(
                "cells => cells.map((cell) => [cell.dataset.label, cell.textContent])"
            )
        )

    def problem(self) -> Locator:
        return self.host.locator(".problem")

    def press(self, label: str) -> "FigureView":
        self.host.get_by_role("button", name=label, exact=True).click()
        return self

    def drag(self, name: str, share: float) -> "FigureView":
        """Drag a slider's thumb with the mouse, to a share of the way along."""
        slider = self.slider(name)
        self.rail(name).hover()
        box = slider.bounding_box()
        now = slider.evaluate("input => input.value / input.max")
        self.pull(
            *[(box["x"] + 10 + (box["width"] - 20) * s, _middle(box)[1]) for s in (now, share)]
        )
        return self

    def drag_point(self, index: int, right: float, down: float) -> "FigureView":
        """Drag a point on the plot with the mouse, by so many pixels."""
        outwait(self.page, "REST_MS")  # A grip goes to its point once the picture has rested.
        grip = self.host.locator(".handle:visible").nth(index)
        grip.scroll_into_view_if_needed()
        x, y = _middle(grip.bounding_box())
        self.pull((x, y), (x + right, y + down))
        return self

    def pull(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def choose(self, name: str, stop: int) -> "FigureView":
        self.host.locator(f'input[type=radio][name="{name}"][value="{stop}"]').check()
        return self

    def tour(self, live) -> Iterator[None]:
        """Use each control, a button and a point of `live`, pausing at each settled picture."""
        for i, control in enumerate(live.controls):
            last = len(control.values) - 1
            end = int(live.start[i] <= last / 2)
            if control.spec()["slides"]:
                self.drag(control.name, end)
            else:
                self.choose(control.name, end * last)
            assert self.settled().stops()[i] == end * last, (live.title, control.name)
            yield
        label, preset = live.spec()["presets"][0]
        pairs = zip(preset, self.stops(), strict=True)
        stops = tuple(now if stop is None else stop for stop, now in pairs)
        assert self.press(label).settled().stops() == stops, (live.title, label)
        yield
        if self.host.locator(".handle:visible").count():
            moves = (self.drag_point(0, by, by).settled().stops() for by in (40, -80))
            assert any(moved != stops for moved in moves), live.title
            yield


def outwait(page: Page, delay: str) -> None:
    """Let the view's timers of this named length run out. A page fires its timers in order."""
    (ms,) = re.findall(rf"const {delay} = (\d+)", bundle(BROWSER / "jupyter.js"))
    page.evaluate("(ms) => new Promise((done) => setTimeout(done, ms))", int(ms) + 10)


def _middle(box: dict[str, float]) -> tuple[float, float]:
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
