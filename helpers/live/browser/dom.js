// Making and changing elements.

// Children that are strings become text, never markup.
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

// Writing the same words again would lay them out, and have a screen reader repeat them.
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Sizes are in the screen's own pixels, so that nothing is blurred by scaling.
export function sizeCanvas(canvas, width, height) {
  Object.assign(canvas, { width, height });
  canvas.style.width = `${width / devicePixelRatio}px`;
  canvas.style.height = `${height / devicePixelRatio}px`;
}
