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

async function showFigure(link, el) {
  const spec = JSON.parse(await inflate(link.get("spec")));
  if (link.over()) return;
  const frames = new Ahead(spec, link.send);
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
    reporting = setTimeout(() => link.set("place", { stops }), REPORT_MS);
  };
  const view = mount(host, spec, frames, {
    stops: link.get("place").stops, missing: NO_ANSWER, buttons: [presenter], onmove: report,
  });
  link.on("change:place", () => view.move(link.get("place").stops));
  link.on("msg:custom", (reply, [bytes]) => reply.turn === link.turn && frames.receive(reply, bytes));
  el.append(host);
  return () => {
    clearTimeout(reporting);
    view.close();
  };
}
