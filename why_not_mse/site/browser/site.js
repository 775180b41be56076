// Joins the view to frames that were baked ahead, and runs the Present switch.

const NO_FRAMES =
  "This figure's pictures have not arrived, so it is faded. If they do not come, reload the " +
  "page, and check that the assets folder was copied with it.";
const REMEMBERED = "why-not-mse-present";
const SMALLEST_PX = 15;
const root = document.documentElement;
const switches = [];
const figures = [...document.querySelectorAll("figure[data-script]")];

// A browser that blocks storage throws. The switch then holds for this page alone.
function withStorage(action) {
  try {
    return action(localStorage);
  } catch {}
}

function present(on) {
  root.classList.toggle("presenting", on);
  for (const button of switches) button.setAttribute("aria-pressed", on);
  figures.forEach(fitScreen);
}

// A figure with many controls gives up some size, so that all of it stays on the projector.
function fitScreen(figure) {
  figure.style.removeProperty("--live-size");
  if (!root.classList.contains("presenting")) return;
  const card = figure.querySelector(".wnm-live").shadowRoot.querySelector(".card");
  let size = parseFloat(getComputedStyle(card).fontSize);
  while (figure.offsetHeight > innerHeight - 8 && size > SMALLEST_PX) {
    figure.style.setProperty("--live-size", `${(size -= 0.5)}px`);
  }
}

function presentSwitch(button, keptInView) {
  switches.push(button);
  button.addEventListener("click", () => {
    const on = !root.classList.contains("presenting");
    withStorage((storage) => storage.setItem(REMEMBERED, on));
    present(on);
    keptInView.scrollIntoView({ block: "center" });
  });
  return button;
}

// The figure opens at once on its first frame, so nothing shifts when the others arrive.
function bringToLife(figure) {
  const spec = JSON.parse(figure.querySelector("script").textContent);
  const [host, frames] = [make("div"), new Frames()];
  const button = make("button", { type: "button", class: "aside", part: "present" }, "Present");
  figure.querySelector(".still").before(host);
  mount(host, spec, frames, { missing: NO_FRAMES, buttons: [presentSwitch(button, figure)] });
  if (figure.dataset.reach === "presets") {
    for (const input of host.shadowRoot.querySelectorAll("input")) input.disabled = true;
    // The buttons are all that works, so on a phone they must stay near the picture.
    const part = (name) => host.shadowRoot.querySelector(name);
    part(".controls").before(part(".buttons"));
  }
  const near = new IntersectionObserver((entries) => {
    if (!entries.at(-1).isIntersecting) return;
    near.disconnect();
    load(figure, frames);
  }, { rootMargin: "1200px" });
  near.observe(figure);
}

function load(figure, frames) {
  const script = make("script", {
    src: figure.dataset.script,
    onload: async () => {
      const bytes = atob(script.frames);
      const packed = new Uint8Array(bytes.length).map((_, i) => bytes.charCodeAt(i));
      frames.add(await inflate(packed));
      figure.dataset.loaded = "true";
      script.remove();
    },
  });
  document.head.append(script);
}

const menu = document.querySelector(".menu");
addEventListener("click", ({ target }) => menu.contains(target) || (menu.open = false));
addEventListener("keydown", ({ key }) => key === "Escape" && (menu.open = false));

presentSwitch(document.querySelector(".present"), menu).hidden = false;
figures.forEach(bringToLife);
addEventListener("resize", () => figures.forEach(fitScreen));
// A page reached by the Back button is shown again without running its script.
const recall = () => present(withStorage((storage) => storage.getItem(REMEMBERED)) === "true");
addEventListener("pageshow", recall);
recall();
