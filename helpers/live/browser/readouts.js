// The numbers and the sentence beside a figure.

import { make, write } from "./dom.js";

function number(label, overlay) {
  const cell = make("div");
  const box = make("div", { class: "number", "data-label": label }, cell);
  const element = make("div", {}, make("div", { class: "name" }, label), box);
  return { element, show: overlay.text(cell) };
}

export function readouts(overlay) {
  const groups = {
    large: make("div", { class: "large" }),
    small: make("div", { class: "small" }),
  };
  const element = make("div", { class: "readouts", role: "status" }, ...Object.values(groups));
  const sentence = make("p", { class: "sentence" });
  let [labels, numbers] = [null, []];
  // With no rows the labels stay and the values are blanked, so that nothing jumps.
  const show = (rows) => {
    const sentences = rows?.filter((row) => row[2] === "sentence").map((row) => row[1]);
    write(sentence, sentences?.join(" ") ?? (sentence.textContent && "…"));
    if (!rows) return numbers.forEach((each) => each.show("…"));
    const values = rows.filter((row) => row[2] !== "sentence");
    const names = values.map(([label, , size]) => label + size).join("\n");
    if (names !== labels) {
      labels = names;
      for (const group of Object.values(groups)) group.replaceChildren();
      numbers = values.map(([label]) => number(label, overlay));
      values.forEach(([, , size], i) => groups[size].append(numbers[i].element));
    }
    values.forEach(([, text, , colour], i) => {
      const type = text.length > 8 ? "--type: var(--long-type)" : "";
      numbers[i].show(text, `color: ${colour || "inherit"}; ${type}`);
    });
  };
  return { element, sentence, show };
}
