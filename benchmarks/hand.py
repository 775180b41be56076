"""Drags a control at the display's rate, and counts what the browser really painted."""

import json
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import JSHandle, Page

from tests.support.relay import Relay

DRAG_MS = 1500
THROTTLE = 4
# A name, the round trip in seconds, and bits a second.
LINKS = {
    "local": (0, float("inf")),
    "150 ms": (0.15, float("inf")),
    "150 ms, 2 Mbit/s": (0.15, 2e6),
}


@dataclass(frozen=True)
class Drag:
    exact: float  # Pictures a second that matched the control.
    pictures: float  # Pictures a second, matching or late.
    share: float  # Of the frames in the drag, those that matched.
    exact_after: float  # Milliseconds from the grab until no frame was wrong again.


def set_link(relay: Relay, name: str) -> None:
    relay.round_trip, relay.bits_a_second = LINKS[name]


def lend_hand(page: Page) -> None:
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    page.evaluate(f"() => {{ {script} }}")


def drag(page: Page, rig: JSHandle, throttle: int = 1, before: JSHandle | None = None) -> Drag:
    """`before` is another control, dragged for half a second straight beforehand."""
    browser = page.context.browser
    assert browser is not None
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": throttle})
    browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline.frame"])
    tally = page.evaluate(
        """async ([rig, ms, before]) => {
            if (before) await hand.drag(before, 500);
            return hand.drag(rig, ms);
        }""",
        [rig, DRAG_MS, before],
    )
    events = json.loads(browser.stop_tracing())["traceEvents"]
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    devtools.detach()
    # Script can run for a frame that the compositor then drops.
    painted = min(1, sum(event["name"] == "DrawFrame" for event in events) / tally["frames"])
    each = painted * 1000 / tally["ms"]
    share = tally["exact"] / tally["frames"]
    return Drag(tally["exact"] * each, tally["pictures"] * each, share, tally["lastMiss"])
