// Asks Python for the frames that the hand is likely to want, before it wants them.

const ROOM = 12e6; // Characters of frames kept for one figure.
const WHOLE_GRID = 2000; // With no more positions than this, a figure in use is drawn whole.
const IN_FLIGHT = 4;
const WORK_MS = 40; // Python's time on one request.
const SETTLE_MS = 80; // A hand that has not moved for this long has come to rest.
const PATIENCE_MS = 3000;

class Ahead extends Frames {
  asked = new Map();
  name = Math.random().toString(36).slice(2); // Replies reach every view of the figure.
  count = 0;

  constructor(spec, send) {
    super(ROOM);
    this.send = send;
    this.cost = spec.cost;
    this.sizes = spec.controls.map((control) => control.texts.length);
    this.total = this.sizes.reduce((a, b) => a * b);
    this.presets = spec.presets.map(([, stops]) => stops);
    this.roams = spec.handles.some((handle) => handle.axes.length > 1);
  }

  aim(target) {
    if (this.target && distance(target.stops, this.target.stops)) {
      this.moving = true;
      clearTimeout(this.settling);
      this.settling = setTimeout(() => this.rest(), SETTLE_MS);
    }
    if (target.released || `${target.hand}` !== `${this.target?.hand}`) this.moving = false;
    this.target = target;
    this.ask();
  }

  rest() {
    this.moving = false;
    this.ask();
  }

  async receive({ id, done, cost }, bytes) {
    const lines = await inflate(bytes);
    this.cost = cost;
    this.silent = false;
    if (done) this.asked.delete(id);
    this.add(lines);
    this.watch();
    this.ask();
  }

  ask() {
    if (!this.target?.visible || this.held.size >= this.total) return;
    const most = Math.max(1, Math.min(48, Math.round(WORK_MS / this.cost)));
    const taken = new Set([...this.asked.values()].flat());
    for (const [inFlight, positions] of this.wishes()) {
      let keys = [];
      for (const stops of positions) {
        if (this.asked.size >= inFlight) return;
        const key = stops.join();
        if (this.held.has(key) || taken.has(key)) continue;
        taken.add(key);
        if (keys.push(key) === most) keys = this.request(keys);
      }
      if (keys.length) this.request(keys);
    }
  }

  // Groups of positions, most wanted first, each with the requests in flight that it may fill.
  // The less wanted leave room, so that a grabbed slider never waits behind a full queue.
  *wishes() {
    const { stops, hand, touched } = this.target;
    // A silent kernel gets no backlog, and a full cache would only drop what it had just fetched.
    const crowded = (this.size / this.held.size) * this.sizes.reduce((a, b) => a + b) > ROOM / 2;
    if (this.silent || crowded) return yield [1, [stops]];
    const whole = this.total <= WHOLE_GRID && !this.overflowed;
    yield [IN_FLIGHT + 1, hand.length > 1 && whole ? this.grid(stops) : this.lines(stops, hand)];
    if (this.moving) return;
    yield [IN_FLIGHT, [...this.presets, ...this.lines(stops, [...this.sizes.keys()])]];
    if (whole && (touched || this.roams)) yield [2, this.grid(stops)];
  }

  // The positions reached by moving one of these controls, nearest first.
  *lines(stops, controls) {
    yield stops;
    for (let reach = 1; controls.some((i) => reach < this.sizes[i]); reach++) {
      for (const i of controls) {
        for (const stop of [stops[i] + reach, stops[i] - reach]) {
          if (stop >= 0 && stop < this.sizes[i]) yield stops.map((s, j) => (j === i ? stop : s));
        }
      }
    }
  }

  // Every position, nearest first.
  *grid(stops) {
    this.all ??= this.sizes.reduce(
      (found, size) => found.flatMap((p) => Array.from({ length: size }, (_, s) => [...p, s])),
      [[]],
    );
    const rings = [];
    for (const position of this.all) (rings[distance(position, stops)] ??= []).push(position);
    for (const ring of rings) yield* ring;
  }

  request(keys) {
    const id = `${this.name}${this.count++}`;
    this.asked.set(id, keys);
    if (this.asked.size === 1) this.watch();
    this.send({ id, keys });
    return [];
  }

  // Requests are lost with the link or the kernel. After a silence, forget them and ask again.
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
