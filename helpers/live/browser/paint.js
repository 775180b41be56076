// Repeats on a canvas what matplotlib drew. recorder.py writes the records.

const UNIT = 10;
const RING = { path: new Path2D(), stroke: ["#1c2430b0", 15, "butt", "round", [25, 35], 0] };
RING.path.arc(0, 0, 19.1 * UNIT, 0, 2 * Math.PI); // Twenty dashes, end to end.

function outline([letters, xy]) {
  const path = new Path2D();
  for (let i = 0; i < letters.length; i++) {
    const j = 2 * i;
    switch (letters[i]) {
      case "M": path.moveTo(xy[j], xy[j + 1]); break;
      case "L": path.lineTo(xy[j], xy[j + 1]); break;
      case "Q": path.quadraticCurveTo(...xy.slice(j, j + 4)); i += 1; break;
      case "C": path.bezierCurveTo(...xy.slice(j, j + 6)); i += 2; break;
      case "Z": path.closePath();
    }
  }
  return path;
}

function paintShape(pen, record, height) {
  const { fill, stroke, hatch, at = [0, 0] } = record;
  const path = (record.path ??= outline(record.shape));
  if (fill) pen.fillStyle = fill;
  if (stroke) {
    [pen.strokeStyle, pen.lineWidth, pen.lineCap, pen.lineJoin] = stroke;
    pen.setLineDash(stroke[4]);
    pen.lineDashOffset = stroke[5];
  }
  for (let i = 0; i < at.length; i += 2) {
    pen.translate(at[i], at[i + 1]);
    if (fill) pen.fill(path);
    if (hatch) paintHatch(pen, path, hatch, height);
    if (stroke) pen.stroke(path);
    pen.translate(-at[i], -at[i + 1]);
  }
}

function paintHatch(pen, path, { side, ...tile }, height) {
  const width = (height * pen.canvas.width) / pen.canvas.height;
  pen.save();
  pen.clip(path);
  for (let x = 0; x < width; x += side) {
    for (let y = height - side; y > -side; y -= side) {
      paint(pen, [{ ...tile, at: [x, y], box: [x, y, side, side] }], height);
    }
  }
  pen.restore();
}

function paintText(pen, { text, at, angle, room, anchor, font, fill }) {
  pen.translate(...at);
  pen.rotate((angle * Math.PI) / 180);
  pen.scale(1, -1);
  pen.font = `${font} system-ui, sans-serif`;
  pen.textAlign = ["left", "center", "right"][2 * anchor];
  pen.fillStyle = fill;
  pen.fillText(text, room * anchor, 0, room + 2 * UNIT);
}

function paintImage(pen, record) {
  const [width, height] = record.size;
  if (!record.sheet) {
    const bytes = Uint8ClampedArray.from(atob(record.image), (letter) => letter.charCodeAt(0));
    record.sheet = new OffscreenCanvas(width, height);
    record.sheet.getContext("2d").putImageData(new ImageData(bytes, width), 0, 0);
  }
  pen.drawImage(record.sheet, ...record.at, width * UNIT, height * UNIT);
}

function paint(pen, records, height) {
  for (const record of records) {
    pen.save();
    if (record.box) {
      pen.beginPath();
      pen.rect(...record.box);
      pen.clip();
    }
    if (record.clip) pen.clip(outline(record.clip));
    (record.font ? paintText : record.image ? paintImage : paintShape)(pen, record, height);
    pen.restore();
  }
}

// Three canvases: what lies under everything that moves, the moving part, and what lies over it.
class Sheet {
  constructor({ size, layers }) {
    this.size = size;
    this.layers = layers;
    this.shown = [];
    this.canvases = ["under", "moving", "over"].map((name) => make("canvas", { class: name }));
    this.element = make("div", { class: "panel" }, ...this.canvases);
    this.element.style.aspectRatio = size.join("/");
  }

  // Matches the screen's pixels. A sheet out of sight takes a width of 0 and holds no memory.
  fit(cssWidth) {
    const width = Math.round(cssWidth * devicePixelRatio);
    if (width === this.width) return;
    this.width = width;
    for (const canvas of this.canvases) {
      canvas.width = width;
      canvas.height = Math.round((width * this.size[1]) / this.size[0]);
    }
    this.repaint(0, this.layers.slice(0, 1));
    this.repaint(2, this.layers.slice(1).slice(-1));
    this.show(...this.shown);
  }

  // `grips` are the points that can be dragged, as shares of the sheet from its top left.
  show(art = [], grips = []) {
    this.shown = [art, grips];
    const [width, height] = this.size.map((side) => side * UNIT);
    const rings = { ...RING, at: grips.flatMap(([x, y]) => [x * width, (1 - y) * height]) };
    const between = this.layers.slice(0, -1).flatMap((layer, i) => [i ? layer : [], art[i] ?? []]);
    this.repaint(1, [...between, [rings]]);
  }

  repaint(index, lists) {
    if (!this.width) return;
    const canvas = this.canvases[index];
    const pen = canvas.getContext("2d");
    const [width, height] = this.size.map((side) => side * UNIT);
    pen.setTransform(canvas.width / width, 0, 0, -canvas.height / height, 0, canvas.height);
    pen.clearRect(0, 0, width, height);
    for (const records of lists) paint(pen, records, height);
  }
}
