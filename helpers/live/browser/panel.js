// One panel of a figure, on two canvases: what lies under everything that moves, and the rest.

import { make, sizeCanvas } from "./dom.js";
import { paint, UNIT } from "./paint.js";

// Twenty dashes round a point that can be dragged.
const TURNS = Array.from({ length: 40 }, (_, i) => (i * Math.PI) / 20);
const RING = {
  shape: ["ML".repeat(20), TURNS.flatMap((turn) => [Math.cos, Math.sin].map((f) => Math.round(190 * f(turn))))],
  stroke: ["#1c2430b0", 15, "butt", "round", [], 0],
};
const CROWD = 100; // An unmoving layer with more marks than this is kept as an image.

export class Panel {
  art = [];
  rings = [];

  constructor({ size, layers }) {
    this.size = size.map((side) => side * UNIT);
    this.layers = layers;
    // A browser that is short of memory can wipe a canvas.
    const oncontextrestored = () => this.paintAll();
    [this.under, this.moving] = ["under", "moving"].map((name) => make("canvas", { class: name, oncontextrestored }));
    this.element = make("div", { class: "panel" }, this.under, this.moving);
    this.element.style.aspectRatio = size.join("/");
  }

  // Matches the screen's pixels. A panel out of sight takes a width of 0 and holds no memory.
  fit(cssWidth) {
    const width = Math.round(cssWidth * devicePixelRatio);
    if (this.fitted === `${width} ${devicePixelRatio}`) return;
    this.fitted = `${width} ${devicePixelRatio}`;
    const height = Math.round((width * this.size[1]) / this.size[0]);
    for (const canvas of [this.under, this.moving]) sizeCanvas(canvas, width, height);
    this.paintAll();
  }

  // `grips` are the points that can be dragged, as shares of the panel from its top left.
  show(art = [], grips = []) {
    this.art = art;
    this.rings = grips.map(([x, y]) => ({ ...RING, at: [x * this.size[0], (1 - y) * this.size[1]] }));
    this.paintMoving();
  }

  paintAll() {
    this.between = this.layers.slice(1).map((layer) => {
      if (layer.flatMap(({ at }) => at ?? [0, 0]).length <= 2 * CROWD) return layer;
      const canvas = new OffscreenCanvas(this.moving.width, this.moving.height);
      this.paintOn(canvas, layer);
      return [{ canvas, place: [this.size[0] / canvas.width, 0, 0, -this.size[1] / canvas.height, 0, this.size[1]] }];
    });
    this.paintOn(this.under, this.layers[0]);
    this.paintMoving();
  }

  // Each moving artist, then the unmoving layer above it.
  paintMoving() {
    const records = (this.between ?? []).flatMap((layer, i) => [...(this.art[i] ?? []), ...layer]);
    this.paintOn(this.moving, [...records, ...this.rings]);
  }

  paintOn(canvas, records) {
    if (!canvas.width) return;
    const pen = canvas.getContext("2d");
    pen.setTransform(canvas.width / this.size[0], 0, 0, -canvas.height / this.size[1], 0, canvas.height);
    pen.clearRect(0, 0, ...this.size);
    paint(pen, records);
  }
}
