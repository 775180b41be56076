// A live figure on a page. It does no maths: it shows the frame that Python drew for the stops.

import { button, choice, handle, slider } from "./controls.js";
import { make, write } from "./dom.js";
import { changed, distance } from "./frames.js";
import { Overlay } from "./overlay.js";
import { Panel } from "./panel.js";
import { readouts } from "./readouts.js";
import style from "./view.css" with { type: "css" };

const PLAY_MS = 4000; // One run of Play, end to end.
const SPEAK_UP_MS = 2500; // How long a frame may be missing before the view says so.
const NARROW = 36; // In ems. With less width, the picture and the controls cannot stand side by side.

// `frames` is a Frames. Of the options, `stops` is where to open, `missing` is what to say when
// a frame does not come, and `buttons` go by the title. `onmove` hears of each new position, and
// `onrest` of those where the hand rests.
export function mount(host, spec, frames, options = {}) {
  const { missing = "", buttons = [], onmove, onrest } = options;
  let stops = options.stops ?? spec.first[0];
  let [hand, points, visible] = [[], [], false];
  let [exact, speakUp, playing] = [null, null, null];

  const overlay = new Overlay(rested);
  const panels = spec.panels.map((panel) => new Panel(panel));
  const numbers = readouts(overlay);
  const controls = spec.controls.map((control, i) => {
    const made = (control.slides ? slider : choice)(control, (stop) => pick({ [i]: stop }), overlay);
    holds(made.element, [i]);
    return made;
  });
  const handles = spec.handles.map((grip) => {
    const panel = panels[grip.panel].element;
    const made = handle(grip, panel, pick);
    holds(made.element, grip.axes.map(({ control }) => control));
    panel.append(made.element);
    return made;
  });
  const play = button("Play", () => (playing ? pause() : run()), { class: "play" });
  const presets = spec.presets.map(([label, at]) => button(label, () => pick(at)));
  const problem = make("p", { class: "problem", role: "alert" });
  const role = { role: "img", "aria-label": spec.description || spec.title || "A figure" };
  const picture = make("div", { class: "picture", ...role }, ...panels.map((panel) => panel.element));
  const results = make("div", { class: "results layer" }, picture);
  const inputs = make("div", { class: "inputs layer" },
    make("div", { class: "controls" }, ...controls.map((control) => control.element)),
    make("div", { class: "buttons" }, ...(spec.play === null ? [] : [play]), ...presets));
  const card = make(
    "div", { class: `card ${panels.length > 1 ? "several" : ""}`, role: "group", "aria-label": spec.title },
    make("div", { class: "head" }, make("p", { class: "title" }, spec.title), ...buttons),
    make("div", { class: "stage" }, results, inputs),
  );
  host.classList.add("wnm-live", "wnm-ready");
  host.attachShadow({ mode: "open" }).append(card);
  host.shadowRoot.adoptedStyleSheets = [style];

  // In a narrow card, all that a control changes goes with the picture, which stays on screen.
  function arrange(narrow) {
    card.classList.toggle("narrow", narrow);
    if (narrow) return results.append(numbers.element, numbers.sentence, problem);
    inputs.prepend(numbers.element);
    inputs.append(numbers.sentence);
    card.append(problem);
  }

  function holds(element, indices) {
    const take = () => {
      hand = indices;
      aim();
    };
    for (const type of ["pointerenter", "pointerdown", "focusin"]) element.addEventListener(type, take);
    element.addEventListener("pointerup", () => overlay.rest());
  }

  function aim(moving = false) {
    frames.aim?.({ stops, hand, visible, moving });
  }

  function rested() {
    handles.forEach((grip, i) => grip.show(points[i]));
    numbers.element.ariaBusy = false;
    aim();
    onrest?.(stops);
  }

  function pick(changes) {
    pause();
    move(changed(stops, changes));
  }

  function move(next) {
    if (!distance(next, stops)) return;
    stops = next;
    overlay.change(show);
    aim(true);
    onmove?.(stops);
  }

  function show() {
    const key = frames.nearest(stops);
    const matches = key === stops.join();
    const frame = JSON.parse(frames.held.get(key));
    controls.forEach((control, i) => control.show(stops[i]));
    points = frame.handles ?? [];
    panels.forEach((panel, i) => {
      panel.show(frame.art?.[i], points.filter((at, j) => at && spec.handles[j]?.panel === i));
    });
    numbers.element.ariaBusy = true; // A screen reader waits until the numbers stand still.
    numbers.show(matches ? frame.readouts : null);
    if (matches !== exact) {
      host.setAttribute("aria-busy", !matches);
      clearTimeout(speakUp);
      write(problem, "");
      if (!matches) speakUp = setTimeout(() => write(problem, missing), SPEAK_UP_MS);
    }
    if (matches) write(problem, frame.problem);
    exact = matches;
    card.dataset.shown = key;
  }

  function run() {
    const last = spec.controls[spec.play].texts.length - 1;
    const go = (stop) => move(stops.with(spec.play, stop));
    hand = [spec.play];
    if (stops[spec.play] === last) go(0);
    write(play, "Pause");
    playing = setInterval(() => {
      if (stops[spec.play] === last) pause();
      else if (exact) go(stops[spec.play] + 1);
    }, Math.min(PLAY_MS / last, 300));
  }

  function pause() {
    clearInterval(playing);
    playing = null;
    write(play, "Play");
  }

  function fit() {
    overlay.rest();
    const narrow = host.clientWidth < NARROW * parseFloat(getComputedStyle(card).fontSize);
    if (host.clientWidth && narrow !== card.classList.contains("narrow")) arrange(narrow);
    panels.forEach((panel) => panel.fit(visible ? panel.element.clientWidth : 0));
  }

  const sight = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    fit();
  }, { rootMargin: "300px", scrollMargin: "300px" });
  // A frame later, since a change of arrangement would resize what is being observed.
  const sizes = new ResizeObserver(() => requestAnimationFrame(fit));
  sight.observe(host);
  for (const part of [picture, card.firstChild]) sizes.observe(part);
  // Zooming changes the screen's pixels without always changing a panel's width.
  addEventListener("resize", fit);

  arrange(false);
  frames.add(`${spec.first[0]}\t${spec.first[1]}`);
  show();
  fit();
  frames.onchange = () => frames.nearest(stops) !== card.dataset.shown && overlay.change(show);

  // Off the page the view is out of sight, so it frees its canvases and asks for nothing.
  const close = () => {
    pause();
    removeEventListener("resize", fit);
    host.remove();
  };
  return { move, close };
}
