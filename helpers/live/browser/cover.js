// When any element moves or changes its words, the browser goes over the whole page's paint and
// layers. When only canvases change, it does not. So in a hurry, thumbs and words are on canvases.

// A canvas that stands in for what a box holds. The style sheet hides that while it is "covered".
class Cover {
  canvas = make("canvas", { class: "cover", "aria-hidden": "true" });
  looks = new Map();
  look = null; // The one that the pen is set to.

  constructor(box) {
    this.box = box;
    box.append(this.canvas);
  }

  // `draw` gets a clean pen in the box's font and colour, and the box's place on the canvas.
  // The box is measured once for each `style` that it is said to have.
  paint(draw, style) {
    if (!this.looks.has(style)) this.looks.set(style, this.lay());
    const [pen, look] = [this.canvas.getContext("2d"), this.looks.get(style)];
    if (look !== this.look) [this.look, pen.font, pen.fillStyle] = [look, look.font, look.colour];
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    return draw(pen, look);
  }

  // Measures are in the screen's pixels. The desk and a canvas start on whole ones; a box need not.
  lay() {
    const [bounds, desk] = [this.box, this.box.closest(".desk")].map((it) => it.getBoundingClientRect());
    const style = getComputedStyle(this.box);
    const [x, y, width, height, em, line] = [
      bounds.x - desk.x, bounds.y - desk.y, bounds.width, bounds.height, style.fontSize, style.lineHeight,
    ].map((length) => parseFloat(length) * devicePixelRatio);
    sizeCanvas(this.canvas, Math.round(width), Math.round(height));
    const [font, colour] = [`${style.fontWeight} ${em}px ${style.fontFamily}`, style.color];
    this.box.classList.add("covered");
    return { left: x - Math.round(x), top: y - Math.round(y), width, height, em, line, font, colour };
  }

  lift() {
    this.looks.clear();
    this.box.classList.toggle("covered", false);
  }
}

// Gives a function that shows words in `element`, which fills `box`. At rest they are plain text.
// `dress` gives the box the style that comes with the words.
function wording(element, box = element.parentNode, dress = () => {}) {
  const cover = new Cover(box);
  let shown = null;
  return (text, hurried, ...style) => {
    const [key, before] = [style.join(), shown];
    shown = `${key} ${text}`;
    if (hurried) {
      if (shown === before) return;
      if (!cover.looks.has(key)) dress(...style);
      if (cover.paint((pen, look) => paintWords(pen, look, text), key)) return;
    }
    cover.lift();
    dress(...style);
    write(element, text);
  };
}

// Sets the words where the browser would. Tells whether they fit.
function paintWords(pen, { left, top, width, height, line }, text) {
  const rows = wrapped(pen, text, width);
  return rows.every((row, i) => {
    const size = pen.measureText(row);
    const [above, below] = [size.fontBoundingBoxAscent, size.fontBoundingBoxDescent];
    pen.fillText(row, left, Math.round(top + i * line + Math.floor((line - above - below) / 2) + above));
    return size.width <= width && (i + 1) * line <= height + 1;
  });
}

function wrapped(pen, text, width) {
  const [first, ...others] = text.split(" ");
  const rows = [first];
  for (const word of others) {
    const longer = `${rows.at(-1)} ${word}`;
    if (pen.measureText(longer).width <= width) rows[rows.length - 1] = longer;
    else rows.push(word);
  }
  return rows;
}
