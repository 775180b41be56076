// Sliders, choices, buttons and handles. Each reports or shows stops and knows no values.

import { make } from "./dom.js";
import { THUMB } from "./overlay.js";

const WOBBLE = 8; // Pixels that a finger may stray before it has set off.
const HOLD_MS = 350;
const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

// Keeps these keys from the page around a control. All others reach it, as Ctrl+S must.
const keep = (keys) => (event) => {
  const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey);
  if (plain && keys.includes(event.key)) event.stopPropagation();
};

// The page keys would move a slider. They scroll, as they do everywhere else.
function turnPage(event) {
  const way = { PageUp: -1, PageDown: 1 }[event.key];
  if (!way) return;
  event.preventDefault();
  const scrolls = (box) => box.scrollHeight > box.clientHeight && /auto|scroll/.test(getComputedStyle(box).overflowY);
  const box = event.composedPath().find((it) => it instanceof Element && scrolls(it)) ?? document.scrollingElement;
  box.scrollBy(0, 0.875 * way * box.clientHeight);
}

// Calls `moved` as a pointer drags `element`, with what `pressed` gave at the start. A finger drags
// if it sets off sideways, or if it has first stood for `holdMs`. Otherwise it scrolls the page.
function follow(element, pressed, moved, holdMs = Infinity) {
  let [start, measures, dragging] = [null, null, false];
  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    [start, measures, dragging] = [event, pressed(event), event.pointerType === "mouse"];
  });
  element.addEventListener("pointermove", (event) => {
    if (!start) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY].map(Math.abs);
    dragging ||= across > Math.max(down, WOBBLE) || event.timeStamp - start.timeStamp > holdMs;
    if (dragging) moved(event, measures);
  });
  element.addEventListener("touchmove", (event) => dragging && event.cancelable && event.preventDefault());
  element.addEventListener("mousedown", (event) => event.preventDefault());
  element.addEventListener("lostpointercapture", () => ([start, dragging] = [null, false]));
  return () => start !== null;
}

// The browser's slider serves the keyboard and screen readers. It gets no pointer, since it would
// jump to a finger that only came to scroll.
export function slider({ name, label, texts }, pick, overlay) {
  const last = texts.length - 1;
  const share = (stop) => stop / (last || 1);
  const input = make("input", {
    type: "range", name, min: 0, max: last, "aria-label": label,
    oninput: () => pick(input.valueAsNumber),
    onkeydown: keep([...ARROWS, "Home", "End"]),
  });
  input.addEventListener("keydown", turnPage);
  const [thumb, value] = [make("span", { class: "thumb" }), make("span")];
  // A tap counts as a press of the mouse.
  const onmousedown = (event) => {
    if (event.button) return;
    input.focus({ preventScroll: true, focusVisible: false });
    slide(event, measure(event));
  };
  const rail = make("span", { class: "rail", onmousedown }, input, thumb);
  // A press on the thumb takes it as it stands. A press elsewhere brings it to the pointer.
  const measure = ({ clientX }) => {
    const box = rail.getBoundingClientRect();
    const side = THUMB * parseFloat(getComputedStyle(rail).fontSize);
    const [left, width] = [box.left + side / 2, box.width - side];
    const off = clientX - left - share(input.value) * width;
    return { left: left + (Math.abs(off) <= side / 2 ? off : 0), width };
  };
  const slide = ({ clientX }, { left, width }) =>
    pick(Math.round(last * Math.min(Math.max((clientX - left) / width, 0), 1)));
  follow(rail, measure, slide);
  const element = make("label", { class: "slider" },
    make("span", {}, label), rail, make("span", { class: "value", "aria-hidden": "true" }, value));
  const [showThumb, showValue] = [overlay.thumb(thumb), overlay.text(value)];
  const show = (stop) => {
    input.value = stop;
    input.setAttribute("aria-valuetext", texts[stop]);
    showThumb(share(stop));
    showValue(texts[stop]);
  };
  return { element, show };
}

export function choice({ name, label, texts }, pick) {
  const inputs = texts.map((_, stop) =>
    make("input", { type: "radio", name, value: stop, oninput: () => pick(stop) }));
  const options = inputs.map((input, stop) => make("label", {}, input, texts[stop]));
  const element = make(
    "div", { class: "choice", role: "radiogroup", "aria-label": label, onkeydown: keep([...ARROWS, " "]) },
    make("span", {}, label), make("div", {}, ...options),
  );
  return { element, show: (stop) => (inputs[stop].checked = true) };
}

export function button(label, onclick, attributes = {}) {
  return make("button", { type: "button", onclick, onkeydown: keep(["Enter", " "]), ...attributes }, label);
}

// An unseen grip over a point on the plot. Python sent the place of every stop; the nearest is picked.
export function handle({ axes }, panel, pick) {
  const ways = axes.map(({ axis }) => "xy"[axis]).join("");
  const element = make("div", { class: `handle ${ways}` });
  const held = follow(element, () => panel.getBoundingClientRect(), ({ clientX, clientY }, box) => {
    const at = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    pick(Object.fromEntries(axes.map(({ axis, control, snaps }) => {
      const gaps = snaps.map((snap) => Math.abs(snap - at[axis]));
      return [control, gaps.indexOf(Math.min(...gaps))];
    })));
  }, ways === "x" ? Infinity : HOLD_MS);
  const show = (at) => {
    // A grip in the hand stays, or the drag would end where the point has no place.
    element.hidden = !at && !held();
    if (at) [element.style.left, element.style.top] = at.map((share) => `${share * 100}%`);
  };
  return { element, show };
}
