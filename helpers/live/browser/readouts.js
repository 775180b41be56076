// The numbers and the sentence beside a figure.

function number(label) {
  const cell = make("div");
  const box = make("div", { class: "number", "data-label": label }, cell);
  const element = make("div", {}, make("div", { class: "name" }, label), box);
  const say = wording(cell, box, (colour, long) => {
    box.style.color = colour;
    box.classList.toggle("long", long);
  });
  let before = "";
  const show = (text, hurried, colour = before) => {
    before = colour;
    say(text, hurried, colour, text.length > 8);
  };
  return { element, show };
}

// The box has a height of its own, so that new words lay out nothing beyond it. It only grows.
function sentence() {
  const words = make("p");
  const box = make("div", {}, words);
  const element = make("div", { class: "sentence", hidden: "" }, box);
  let width = 0;
  new ResizeObserver(([{ contentRect }]) => {
    const least = contentRect.width === width ? parseFloat(box.style.height) : 0;
    const needed = contentRect.height / parseFloat(getComputedStyle(words).fontSize);
    box.style.cssText = `contain: size layout; height: ${Math.max(least, needed)}em`;
    width = contentRect.width;
  }).observe(words);
  return { element, show: wording(words, element) };
}

function readouts() {
  const groups = {
    large: make("div", { class: "large" }),
    small: make("div", { class: "small" }),
  };
  const element = make("div", { class: "readouts", role: "status" }, ...Object.values(groups));
  const words = sentence();
  let [labels, numbers] = [null, []];
  // With no rows the labels stay and the values are blanked, so that nothing jumps.
  const show = (rows, hurried) => {
    // A screen reader waits for the rest, when the text catches up.
    if (element.ariaBusy !== `${hurried}`) element.ariaBusy = hurried;
    if (!rows) return [...numbers, words].forEach((each) => each.show("…", hurried));
    const sentences = rows.filter((row) => row[2] === "sentence");
    words.element.toggleAttribute("hidden", !sentences.length);
    words.show(sentences.map((row) => row[1]).join(" "), hurried && sentences.length > 0);
    const values = rows.filter((row) => row[2] !== "sentence");
    const names = values.map(([label, , size]) => label + size).join("\n");
    if (names !== labels) {
      labels = names;
      for (const group of Object.values(groups)) group.replaceChildren();
      numbers = values.map(([label]) => number(label));
      values.forEach(([, , size], i) => groups[size].append(numbers[i].element));
    }
    values.forEach(([, text, , colour], i) => numbers[i].show(text, hurried, colour));
  };
  return { element, sentence: words.element, show };
}
