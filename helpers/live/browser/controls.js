// Sliders, choices and handles. Each reports or shows stops and knows no values.

const THUMB = 1.4; // In ems, as in the style sheet.

// Calls `moved` as a pointer drags `element`, with what `pressed` gave at the start.
// Gives a function that tells whether the element is held.
function follow(element, pressed, moved) {
  let held = null;
  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    held = pressed(event);
  });
  element.addEventListener("mousedown", (event) => event.preventDefault());
  element.addEventListener("pointermove", (event) => held && moved(event, held));
  element.addEventListener("lostpointercapture", () => (held = null));
  return () => held !== null;
}

// The browser's slider serves the keyboard and screen readers. It cannot follow a pointer while
// its thumb is covered, so that is done here.
function slider({ name, label, texts }, pick) {
  const last = texts.length - 1;
  let shown = null;
  const input = make("input", {
    type: "range", name, min: 0, max: last, "aria-label": label,
    // Left to itself, it jumps to a finger that only came to scroll.
    oninput: () => (held() ? (input.value = shown) : pick(input.valueAsNumber)),
    // A tap. A finger that scrolls is cancelled, and never comes up.
    onpointerup: (event) => event.pointerType !== "mouse" && held() && slide(event, measure(event)),
    onmousedown: (event) => {
      if (event.button) return;
      input.focus({ preventScroll: true, focusVisible: false });
      slide(event, measure(event));
    },
  });
  // A press on the thumb takes it as it stands. A press elsewhere brings it to the pointer.
  const measure = ({ clientX }) => {
    const box = input.getBoundingClientRect();
    const thumb = THUMB * parseFloat(getComputedStyle(input).fontSize);
    const [left, width] = [box.left + thumb / 2, box.width - thumb];
    const off = clientX - left - (shown / last) * width;
    return { left: left + (Math.abs(off) <= thumb / 2 ? off : 0), width };
  };
  const slide = ({ clientX }, { left, width }) => {
    const share = Math.min(Math.max((clientX - left) / width, 0), 1);
    if (!input.disabled) pick(Math.round(share * last));
  };
  const held = follow(input, (start) => ({ ...measure(start), start }), (event, drag) => {
    // A finger that sets off up or down is scrolling the page.
    const sideways = Math.abs(event.clientX - drag.start.clientX) > Math.abs(event.clientY - drag.start.clientY);
    drag.sliding ||= sideways || event.pointerType === "mouse";
    if (drag.sliding) slide(event, drag);
  });
  const [rail, value] = [make("span", { class: "rail" }, input), make("span")];
  const parts = [rail, make("span", { class: "value", "aria-hidden": "true" }, value)];
  const track = make("span", { class: "track" }, make("span", {}, ...parts));
  const element = make("label", { class: "slider" }, make("span", {}, label), track);
  const [cover, say] = [new Cover(rail), wording(value)];
  const show = (stop, hurried) => {
    shown = stop;
    if (hurried) cover.paint((pen, look) => paintThumb(pen, look, stop / last));
    else cover.lift();
    if (input.valueAsNumber !== stop) input.value = stop;
    input.setAttribute("aria-valuetext", texts[stop]);
    say(texts[stop], hurried);
  };
  return { element, show };
}

function paintThumb(pen, { left, top, width, height, em }, share) {
  const [side, rim] = [THUMB * em, 2 * devicePixelRatio];
  const corner = [left + share * (width - side), top + (height - side) / 2].map(Math.round);
  pen.beginPath();
  pen.arc(...corner.map((at) => at + side / 2), (side - rim) / 2, 0, 2 * Math.PI);
  pen.fill();
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: rim }).stroke();
}

function choice({ name, label, texts }, pick) {
  const inputs = texts.map((_, stop) =>
    make("input", { type: "radio", name, value: stop, oninput: () => pick(stop) }));
  const options = inputs.map((input, stop) => make("label", {}, input, texts[stop]));
  const element = make(
    "div", { class: "choice", role: "radiogroup", "aria-label": label },
    make("span", {}, label), make("div", {}, ...options),
  );
  return { element, show: (stop) => (inputs[stop].checked = true) };
}

// An unseen grip over a point on the plot. Python sent the place of every stop; the nearest is picked.
function handle({ axes }, panel, pick) {
  const element = make("div", { class: `handle ${axes.map(({ axis }) => "xy"[axis]).join("")}` });
  const held = follow(element, () => panel.getBoundingClientRect(), ({ clientX, clientY }, box) => {
    const at = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    pick(axes.map(({ axis, control, snaps }) => {
      const gaps = snaps.map((snap) => Math.abs(snap - at[axis]));
      return [control, gaps.indexOf(Math.min(...gaps))];
    }));
  });
  const show = (at) => {
    // A grip in the hand stays, or the drag would end where the point has no place.
    element.hidden = !at && !held();
    if (at) [element.style.left, element.style.top] = at.map((share) => `${share * 100}%`);
  };
  return { element, show };
}
