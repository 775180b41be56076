// Sliders, choices, handles and readouts. Each reports or shows stops and knows no values.

// Children that are strings become text, never markup.
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

// Changing a text node in place costs less layout than replacing it.
function write(element, text) {
  const node = element.firstChild;
  if (!node || !text) element.textContent = text;
  else if (node.data !== text) node.data = text;
}

function slider({ name, label, texts }, pick) {
  const input = make("input", {
    type: "range", name, min: 0, max: texts.length - 1, "aria-label": label,
    oninput: () => pick(input.valueAsNumber),
  });
  const value = make("span", { class: "value", "aria-hidden": "true" });
  const track = make("span", { class: "track" }, make("span", {}, input, value));
  const element = make("label", { class: "slider" }, make("span", {}, label), track);
  const show = (stop) => {
    if (input.valueAsNumber !== stop) input.value = stop;
    input.setAttribute("aria-valuetext", texts[stop]);
    write(value, texts[stop]);
  };
  return { element, show };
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
  let box = null;
  const element = make("div", {
    class: `handle ${axes.map(({ axis }) => "xy"[axis]).join("")}`,
    onpointerdown: (event) => {
      element.setPointerCapture(event.pointerId);
      box = panel.getBoundingClientRect();
    },
    onmousedown: (event) => event.preventDefault(),
    onlostpointercapture: () => (box = null),
    onpointermove: ({ clientX, clientY }) => {
      if (!box) return;
      const at = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
      pick(axes.map(({ axis, control, snaps }) => {
        const gaps = snaps.map((snap) => Math.abs(snap - at[axis]));
        return [control, gaps.indexOf(Math.min(...gaps))];
      }));
    },
  });
  const show = (at) => {
    // A grip in the hand stays, or the drag would end where the point has no place.
    element.hidden = !at && !box;
    if (at) [element.style.left, element.style.top] = at.map((share) => `${share * 100}%`);
  };
  return { element, show };
}

function readouts() {
  const groups = {
    large: make("div", { class: "large" }),
    small: make("div", { class: "small" }),
  };
  // The box has a height of its own, so that new words lay out nothing beyond it. It only grows.
  const words = make("p");
  const box = make("div", {}, words);
  const sentence = make("div", { class: "sentence", hidden: "" }, box);
  let width = 0;
  new ResizeObserver(([{ contentRect }]) => {
    const least = contentRect.width === width ? parseFloat(box.style.height) : 0;
    const needed = contentRect.height / parseFloat(getComputedStyle(words).fontSize);
    box.style.cssText = `contain: size layout; height: ${Math.max(least, needed)}em`;
    width = contentRect.width;
  }).observe(words);
  let labels = null;
  let cells = [];
  // With no rows the labels stay and the values are blanked, so that nothing jumps.
  const show = (rows) => {
    if (!rows) return [...cells, words].forEach((cell) => write(cell, "…"));
    const sentences = rows.filter((row) => row[2] === "sentence");
    sentence.hidden = !sentences.length;
    write(words, sentences.map((row) => row[1]).join(" "));
    const values = rows.filter((row) => row[2] !== "sentence");
    const names = values.map(([label, , size]) => label + size).join("\n");
    if (names !== labels) {
      labels = names;
      for (const group of Object.values(groups)) group.replaceChildren();
      cells = values.map(([label, , size]) => {
        const cell = make("div");
        const box = make("div", { class: "number", "data-label": label }, cell);
        groups[size].append(make("div", {}, make("div", { class: "name" }, label), box));
        return cell;
      });
    }
    values.forEach(([, text, , colour], i) => {
      write(cells[i], text);
      cells[i].style.color = colour;
      cells[i].classList.toggle("long", text.length > 8);
    });
  };
  const element = make("div", { class: "readouts", role: "status" }, ...Object.values(groups));
  return { element, sentence, show };
}
