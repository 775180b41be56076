// Asks Python for the frames that the hand is likely to want, before it wants them.

import { changed, distance, Frames, inflate } from "./frames.js";

const MOST_AHEAD = 2000; // Controls with more positions between them are drawn one at a time.
const IN_FLIGHT = 4;
const PATIENCE_MS = 3000;

const singly = (controls) => controls.map((i) => [i]);

export class Prefetcher extends Frames {
  room = 16e6; // Characters of frames kept for one figure.
  size = 0;
  batch = 12; // Frames in a request, until Python has said how many suit it.
  asked = new Map();
  target = { visible: false };

  constructor(spec, send) {
    super();
    this.send = send;
    this.counts = spec.controls.map((control) => control.texts.length);
    this.all = [...this.counts.keys()];
    this.presets = spec.presets.map(([, stops]) => stops);
    // The controls that one drag can move together.
    this.grips = [...singly(this.all), ...spec.handles.map(({ axes }) => axes.map(({ control }) => control))];
  }

  // The view says where it stands.
  aim(target) {
    this.target = target;
    this.ask();
  }

  // A full cache starts again from the picture on show. What is still wanted is asked for again.
  add(lines) {
    if (this.target.stops && this.size + lines.length > this.room) {
      const key = this.nearest(this.target.stops);
      this.held = new Map([[key, this.held.get(key)]]);
      this.size = this.held.get(key).length;
    }
    this.size += lines.length;
    super.add(lines);
  }

  async receive({ first, batch }, bytes) {
    this.add(await inflate(bytes));
    this.asked.delete(first);
    this.batch = batch;
    this.silent = false;
    this.watch();
    this.ask();
  }

  // The less wanted leave room, so that a grabbed slider never waits behind a full queue.
  ask() {
    const { stops, hand, visible, moving } = this.target;
    if (!visible || this.held.size >= this.positions(this.all)) return;
    if (this.silent) return this.request(1, () => [stops]);
    this.request(IN_FLIGHT + 1, () => this.around(stops, [hand]));
    if (moving) return;
    const buttons = this.presets.map((preset) => changed(stops, preset));
    this.request(IN_FLIGHT, () => [stops, ...buttons, ...this.around(stops, this.grips)]);
    if (hand.length) this.request(IN_FLIGHT / 2, () => this.around(stops, [this.all]));
  }

  positions(controls) {
    return controls.reduce((count, i) => count * this.counts[i], 1);
  }

  // The positions reached by moving the controls of any one group, nearest first.
  around(stops, groups) {
    const rings = [];
    for (const group of groups.flatMap((it) => (this.positions(it) <= MOST_AHEAD ? [it] : singly(it)))) {
      let found = [stops];
      for (const i of group) {
        found = found.flatMap((at) => Array.from({ length: this.counts[i] }, (_, s) => at.with(i, s)));
      }
      for (const at of found) (rings[distance(at, stops)] ??= []).push(at);
    }
    return rings.flat();
  }

  // One list may take a quarter of the cache, so that all that is wanted fits in it together.
  request(inFlight, wanted) {
    if (this.asked.size >= inFlight) return;
    const most = Math.max(1, this.room / 4 / (this.size / this.held.size));
    const taken = new Set([...this.asked.values()].flat());
    const keys = [...new Set(wanted().map(String))].slice(0, most);
    const missing = keys.filter((key) => !this.held.has(key) && !taken.has(key));
    while (missing.length && this.asked.size < inFlight) {
      const batch = missing.splice(0, this.batch);
      if (this.asked.set(batch[0], batch).size === 1) this.watch();
      this.send({ keys: batch });
    }
  }

  // Requests are lost with the link or the kernel. After a silence, ask for just one frame.
  watch() {
    clearTimeout(this.waiting);
    if (!this.asked.size) return;
    this.waiting = setTimeout(() => {
      this.silent = true;
      this.asked.clear();
      this.ask();
    }, PATIENCE_MS);
  }
}
