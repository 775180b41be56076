// Repeats on a canvas what matplotlib drew. recorder.py writes the records.

export const UNIT = 10;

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

function paintShape(pen, record) {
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
    if (hatch) paintHatch(pen, path, hatch);
    if (stroke) pen.stroke(path);
    pen.translate(-at[i], -at[i + 1]);
  }
}

function paintHatch(pen, path, { side, corners, ...tile }) {
  pen.save();
  pen.clip(path);
  paint(pen, corners.map((at) => ({ ...tile, at, box: [...at, side, side] })));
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

// An image comes as bytes from Python, or as a canvas from the panel.
function paintImage(pen, record) {
  if (!record.canvas) {
    const bytes = Uint8ClampedArray.from(atob(record.image), (letter) => letter.charCodeAt(0));
    record.canvas = new OffscreenCanvas(...record.size);
    record.canvas.getContext("2d").putImageData(new ImageData(bytes, ...record.size), 0, 0);
  }
  pen.transform(...record.place);
  pen.drawImage(record.canvas, 0, 0);
}

export function paint(pen, records) {
  for (const record of records) {
    pen.save();
    if (record.box) {
      pen.beginPath();
      pen.rect(...record.box);
      pen.clip();
    }
    if (record.clip) pen.clip(outline(record.clip));
    if (record.font) paintText(pen, record);
    else if (record.place) paintImage(pen, record);
    else paintShape(pen, record);
    pen.restore();
  }
}
