// The module of a figure's widget, which joins the view to a kernel.

import { make } from "./dom.js";
import { inflate } from "./frames.js";
import { Prefetcher } from "./prefetch.js";
import { presentButton } from "./present.js";
import { mount } from "./view.js";

const NO_ANSWER =
  "Python is not answering, so this picture is faded. If a cell is running, wait for it. " +
  "If the connection dropped, the picture will catch up when it returns. " +
  "Otherwise restart the kernel and run all the cells.";
const TOO_OLD = "this Jupyter server's anywidget is older than the kernel's. " +
  "Ask whoever runs the server to install the kernel's version, then reload this page.";

// Talking to a dead kernel throws. A view learns of that from the silence that follows.
function attempt(action) {
  try {
    action();
  } catch {}
}

// Shows the figure that `channel` carries, until `signal` says that its widget has left the page.
async function show(channel, el, signal) {
  const spec = JSON.parse(await inflate(channel.get("spec")));
  if (signal.aborted) return;
  const frames = new Prefetcher(spec, (request) => attempt(() => channel.send(request)));
  const host = el.appendChild(make("div"));
  const onrest = (stops) => {
    channel.set("stops", stops);
    attempt(() => channel.save_changes());
  };
  const view = mount(host, spec, frames, {
    stops: channel.get("stops"), missing: NO_ANSWER, buttons: [presentButton(host)], onrest,
  });
  channel.on("change:stops", () => view.move(channel.get("stops")));
  channel.on("msg:custom", (reply, [bytes]) => frames.receive(reply, bytes));
  signal.addEventListener("abort", view.close, { once: true });
}

export async function render({ model, el, host, signal }) {
  try {
    if (!host) throw new Error(TOO_OLD);
    await show(await host.getModel(model.get("channel")), el, signal);
  } catch (error) {
    el.classList.add("wnm-error");
    el.textContent = `The cell ran, but its figure could not start: ${error.message}`;
  }
}
