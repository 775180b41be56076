// The Present button, which gives the notebook the whole screen.

import { button } from "./controls.js";

const LAYOUT_MS = 300; // JupyterLab takes a moment to lay a notebook out at a new size.

// Going in and out of full screen keeps in view what the audience is looking at.
function present(host) {
  const notebook = host.closest(".jp-Notebook") ?? host;
  let watched = host;
  const watch = () => {
    const cell = document.elementFromPoint(innerWidth / 2, innerHeight / 2)?.closest(".jp-Cell");
    if (document.fullscreenElement && cell) watched = cell.querySelector(".wnm-live") ?? cell;
  };
  notebook.onfullscreenchange = () => {
    notebook.removeEventListener("scroll", watch, true);
    setTimeout(() => {
      watched.scrollIntoView({ block: "center" });
      if (document.fullscreenElement) notebook.addEventListener("scroll", watch, true);
    }, LAYOUT_MS);
  };
  notebook.requestFullscreen();
}

export function presentButton(host) {
  const onclick = () => (document.fullscreenElement ? document.exitFullscreen() : present(host));
  return button("Present", onclick, { class: "aside", title: "Full screen, in large type" });
}
