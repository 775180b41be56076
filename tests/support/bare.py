"""The view on an empty page, with no Jupyter around it."""

from helpers.live.script import source, view_script
from tests.support.view import FigureView

MOUNT = """([spec, lines]) => {
    window.requests = [];
    window.frames_ = new Ahead(spec, (request) => requests.push(request));
    const host = document.body.appendChild(document.createElement("div"));
    window.view = mount(host, spec, frames_, { missing: "No answer." });
    if (lines) frames_.add(lines);
}"""


def lines(live, places):
    return "\n".join(f"{','.join(map(str, stops))}\t{live.encoded(stops)}" for stops in places)


def mounted(page, live, places=()):
    """Show `live` with the frames for `places`. Requests for more collect in `requests`."""
    page.set_content('<meta name="viewport" content="width=device-width"><body></body>')
    page.add_script_tag(content=view_script() + source("ahead.js"))
    page.evaluate(MOUNT, [live.spec(), lines(live, places)])
    return FigureView(page.locator(".wnm-live").last).into_view()
