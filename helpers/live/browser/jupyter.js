// Joins the view to a kernel.

const NO_ANSWER =
  "Python is not answering, so this picture is faded. If a cell is running, wait for it. " +
  "If the connection dropped, the picture will catch up when it returns. " +
  "Otherwise choose Restart Kernel and Run All Cells from the Kernel menu.";
const REPORT_MS = 300; // Python hears where the sliders stand once they have rested this long.

async function present(host) {
  if (document.fullscreenElement) await document.exitFullscreen();
  else await (host.closest(".jp-Notebook") ?? host).requestFullscreen();
  setTimeout(() => host.scrollIntoView({ block: "center" }), 300);
}

// Talking to a dead kernel throws. The view learns of that from the silence that follows.
function attempt(action) {
  try {
    action();
  } catch {}
}

// The module of a Script. `show` gets the partner's model, and returns what closes its view.
const offer = (show) => ({ initialize: () => ({ show }) });

async function showFigure(model, el) {
  if (!model.get("spec").byteLength) return; // Python closed the figure before it could be shown.
  const spec = JSON.parse(await inflate(model.get("spec")));
  const frames = new Ahead(spec, (request) => attempt(() => model.send(request)));
  // Keys pressed on a control are its own, not JupyterLab's shortcuts.
  const host = make("div", { "data-lm-suppress-shortcuts": "true" });
  const presenter = make(
    "button",
    { type: "button", class: "aside", title: "Full screen, in large type", onclick: () => present(host) },
    "Present",
  );
  let reporting = null;
  const report = (stops) => {
    clearTimeout(reporting);
    reporting = setTimeout(() => attempt(() => {
      model.set("stops", stops);
      model.save_changes();
    }), REPORT_MS);
  };
  const view = mount(host, spec, frames, {
    stops: model.get("stops"), missing: NO_ANSWER, buttons: [presenter], onmove: report,
  });
  model.on("change:stops", () => view.move(model.get("stops")));
  model.on("msg:custom", (reply, [bytes]) => frames.receive(reply, bytes));
  el.append(host);
  return () => {
    clearTimeout(reporting);
    view.close();
  };
}
