"""Lesson 02's one dog, built three ways and dragged in one JupyterLab."""

from statistics import median

from playwright.sync_api import JSHandle, sync_playwright

from benchmarks.hand import Drag, drag, lend_hand, set_link
from benchmarks.report import met, table
from tests.support import chromium, lab
from tests.support.relay import Relay, relayed

SET_UP = """import bqplot as bq, ipywidgets as widgets, matplotlib.pyplot as plt, numpy as np
from helpers import figures
def mse(y, p): return np.mean((y - p) ** 2)
outputs = np.linspace(-1.3, 3.3, 93)
costs = [mse(1, output) for output in outputs]
def slider(): return widgets.FloatSlider(-1, min=-1, max=3, step=0.1)"""
OURS = "figures.one_dog(loss=mse)"
INTERACT = """@widgets.interact(output=slider())
def one_dog(output):
    _, ax = plt.subplots(figsize=(4.4, 3.2))
    ax.axvspan(-1.3, 0.5, color="orange", alpha=0.1)
    ax.axvspan(0.5, 3.3, color="blue", alpha=0.1)
    ax.plot(outputs, costs)
    ax.plot([2 - output, output], [mse(1, output)] * 2, "o--")
    ax.set(xlabel="output", ylabel="cost", title=f"output {output:.1f}, cost {mse(1, output):.3f}")
    plt.show()"""
BQPLOT = """scales = {"x": bq.LinearScale(min=-1.3, max=3.3), "y": bq.LinearScale(min=0, max=6)}
dogs = bq.Scatter(x=[3, -1], y=[4, 4], scales=scales)
axes = [bq.Axis(scale=scales["x"], label="output"),
        bq.Axis(scale=scales["y"], label="cost", orientation="vertical")]
figure = bq.Figure(marks=[bq.Lines(x=outputs, y=costs, scales=scales), dogs], axes=axes,
                   layout={"width": "440px", "height": "320px"})
cost, output = widgets.HTML(), slider()
def move(change):
    with dogs.hold_sync():
        dogs.x, dogs.y = [2 - change.new, change.new], [mse(1, change.new)] * 2
    cost.value = f"<h1>{mse(1, change.new):.3f}</h1>"
output.observe(move, "value")
widgets.HBox([figure, widgets.VBox([cost, output])])"""
# It has no free point, whose whole grid would be drawn ahead and leave nothing cold.
TWO_SLIDERS = "figures.melt_the_step(loss=mse)"
# The cell, and the element and attribute that tell one of its pictures from another.
PEERS = {
    "interact + matplotlib": (INTERACT, "img", "src"),
    "bqplot": (BQPLOT, ".object_grp", "transform"),
}
LINKS = ("local", "150 ms")
REPEATS = 3


def our_rig(notebook: lab.Notebook, control: int = 0) -> JSHandle:
    host = notebook.figure(1).host
    return host.evaluate_handle("(host, control) => hand.ourRig(host, control)", control)


def rig_for(notebook: lab.Notebook, name: str) -> JSHandle:
    notebook.run(1, PEERS[name][0] if name in PEERS else OURS)
    if name not in PEERS:
        return our_rig(notebook)
    output = notebook.cell(1).locator(".jp-Cell-outputArea")
    output.locator(PEERS[name][1]).first.wait_for()
    output.scroll_into_view_if_needed()
    notebook.page.wait_for_timeout(1500)
    return output.evaluate_handle(
        "(root, tell) => hand.peerRig(root, ...tell, 40)", PEERS[name][1:]
    )


def measure(notebook: lab.Notebook, relay: Relay, name: str, link: str) -> tuple[Drag, float]:
    """The middle one of a few drags, and the median milliseconds from input to picture."""
    # A peer's rig is calibrated nearby. Ours is not: its frames must cross the link.
    set_link(relay, "local" if name in PEERS else link)
    rig = rig_for(notebook, name)
    set_link(relay, link)
    notebook.page.wait_for_timeout(1000)
    drags, times = [], []
    for _ in range(REPEATS):
        drags.append(drag(notebook.page, rig))
        times += rig.evaluate("rig => hand.responses(rig, 7)")
    return sorted(drags, key=lambda each: each.pictures)[REPEATS // 2], median(times)


def second_slider(notebook: lab.Notebook, wait_ms: int) -> float:
    """Milliseconds until a second slider is exact, `wait_ms` after the first was let go."""
    notebook.run(1, TWO_SLIDERS)
    first, second = our_rig(notebook, -2), our_rig(notebook, -1)
    notebook.page.wait_for_timeout(1000)
    if not wait_ms:
        return drag(notebook.page, second, before=first).exact_after
    first.evaluate("rig => hand.drag(rig, 500)")
    notebook.page.wait_for_timeout(wait_ms)
    return drag(notebook.page, second).exact_after


def main() -> None:
    with sync_playwright() as playwright, lab.serve() as server, relayed(server.port) as relay:
        browser = chromium.launch(playwright)
        with lab.opened(browser, server, server.add([SET_UP, ""]), relay.port) as notebook:
            notebook.run(0)
            lend_hand(notebook.page)
            results = {
                (link, name): measure(notebook, relay, name, link)
                for link in LINKS
                for name in (*PEERS, "ours")
            }
            cold, warm = ([second_slider(notebook, ms) for _ in range(5)] for ms in (0, 1000))
    table(
        "One figure, three ways",
        ["link", "built with", "matching pictures a second", "all pictures", "ms to picture"],
        [(*key, each.exact, each.pictures, ms) for key, (each, ms) in results.items()],
    )
    rows = []
    for link, quicker in zip(LINKS, (2, 20), strict=True):
        ours, ms = results[link, "ours"]
        peers = [results[link, name] for name in PEERS]
        ratio = min(theirs for _, theirs in peers) / ms
        rows += [
            (f"matching pictures a second, {link}", ours.exact, 57, met(ours.exact >= 57)),
            (f"times quicker to respond, {link}", ratio, quicker, met(ratio >= quicker)),
        ]
    more = ours.exact / max(each.pictures for each, _ in peers)
    rows += [
        ("times the pictures, counting the peer's late ones, 150 ms", more, 4, met(more >= 4)),
        (
            "ms until a second slider is exact, cold, worst of 5",
            max(cold),
            300,
            met(max(cold) <= 300),
        ),
        ("the same a second later, warm", max(warm), 300, met(max(warm) <= 300)),
    ]
    table("Against the best peer", ["measure", "result", "target", ""], rows)


if __name__ == "__main__":
    main()
