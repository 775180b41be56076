// The frames that the browser holds, keyed by every control's stop.

export async function inflate(bytes) {
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).text();
}

export class Frames {
  // Frames stay as text until shown: text is small, and arriving frames cost no parsing.
  held = new Map();
  onchange = () => {};

  // One frame a line: its key, a tab, its JSON.
  add(lines) {
    for (const line of lines.split("\n")) this.held.set(...line.split("\t"));
    this.onchange();
  }

  // The key of the frame at these stops or, failing that, of the nearest one held.
  nearest(stops) {
    if (this.held.has(stops.join())) return stops.join();
    const keys = [...this.held.keys()];
    const gaps = keys.map((key) => distance(key.split(","), stops));
    return keys[gaps.indexOf(Math.min(...gaps))];
  }
}

export function distance(a, b) {
  return a.reduce((sum, stop, i) => sum + Math.abs(stop - b[i]), 0);
}

// `changes` has a new stop for some controls, by their index, as a button does.
export function changed(stops, changes) {
  return stops.map((stop, i) => changes[i] ?? stop);
}
