// When any element moves or changes its words, the browser goes over the whole page's paint and
// layers. When only canvases change, it does not. So while changes follow each other closely,
// thumbs and numbers are painted on canvases, and the elements beneath catch up at the next rest.

import { make, sizeCanvas, write } from "./dom.js";

const REST_MS = 120;
export const THUMB = 1.4; // In ems, as in the style sheet.

export class Overlay {
  #covered = new Set();
  #timer = null;

  constructor(onrest) {
    this.onrest = onrest;
  }

  // Makes a change to the view. The first after a rest goes straight to the elements.
  change(update) {
    update();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.rest(), REST_MS);
  }

  rest() {
    clearTimeout(this.#timer);
    this.#timer = null;
    for (const uncover of this.#covered) uncover();
    this.#covered.clear();
    this.onrest();
  }

  // Gives a function that shows words in `element`, and gives an inline style to its parent.
  text(element) {
    return this.#mirror(element.parentNode, (words) => write(element, words), paintWords);
  }

  // Gives a function that moves a thumb to a share of the way along its parent.
  thumb(element) {
    return this.#mirror(element.parentNode, (share) => element.style.setProperty("--share", share), paintThumb);
  }

  // Shows a value in `box`: by `set` at rest, and otherwise by `paint`, which tells whether it fits.
  #mirror(box, set, paint) {
    const canvas = box.appendChild(make("canvas", { class: "overlay", "aria-hidden": "true" }));
    const looks = new Map(); // Each style is measured once between rests.
    let [value, style] = [null, ""];
    const uncover = () => {
      looks.clear();
      box.style.cssText = style;
      box.classList.toggle("painted", false);
      set(value);
    };
    return (newValue, newStyle = style) => {
      if (newValue === value && newStyle === style) return;
      [value, style] = [newValue, newStyle];
      if (this.#timer === null) return uncover();
      if (!looks.has(style)) looks.set(style, cover(box, canvas, style));
      const { ink, ...measures } = looks.get(style);
      const pen = Object.assign(canvas.getContext("2d"), ink);
      pen.clearRect(0, 0, canvas.width, canvas.height);
      if (paint(pen, measures, value)) this.#covered.add(uncover);
      else uncover();
    };
  }
}

// Puts the canvas in place of what the box holds. Gives the box's font and colour, and
// its measures in the screen's pixels. A layer and a canvas start on whole ones; a box need not.
function cover(box, canvas, style) {
  box.style.cssText = style;
  const [bounds, layer] = [box, box.closest(".layer")].map((it) => it.getBoundingClientRect());
  const { fontSize, fontWeight, fontFamily, lineHeight, color } = getComputedStyle(box);
  const [x, y, width, height, em, line] = [
    bounds.x - layer.x, bounds.y - layer.y, bounds.width, bounds.height, fontSize, lineHeight,
  ].map((length) => parseFloat(length) * devicePixelRatio);
  sizeCanvas(canvas, Math.round(width), Math.round(height));
  box.classList.add("painted");
  const ink = { font: `${fontWeight} ${em}px ${fontFamily}`, fillStyle: color };
  return { ink, left: x - Math.round(x), top: y - Math.round(y), width, height, em, line };
}

function paintThumb(pen, { left, top, width, height, em }, share) {
  const [side, rim] = [THUMB * em, 2 * devicePixelRatio];
  const corner = [left + share * (width - side), top + (height - side) / 2].map(Math.round);
  pen.beginPath();
  pen.arc(...corner.map((at) => at + side / 2), (side - rim) / 2, 0, 2 * Math.PI);
  pen.fill();
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: rim }).stroke();
  return true;
}

// Sets one line of words where the browser would.
function paintWords(pen, { left, top, width, line }, words) {
  const size = pen.measureText(words);
  const [above, below] = [size.fontBoundingBoxAscent, size.fontBoundingBoxDescent];
  pen.fillText(words, left, Math.round(top + Math.floor((line - above - below) / 2) + above));
  return size.width <= width;
}
