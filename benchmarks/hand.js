// A hand that works inside the page, in step with the display, on our figures and on the peers'.
//
// A rig has `grab`, `step` (on to a new stop) and `release`, and two readings that are equal when
// the picture matches the control: `wanted` and `shown`.

const nextFrame = () => new Promise(requestAnimationFrame);
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const channel = new MessageChannel();
const nextTask = () => new Promise((done) => {
  channel.port1.onmessage = done;
  channel.port2.postMessage(0);
});

function pointer(element, type, clientX, clientY) {
  const Kind = type.startsWith("pointer") ? PointerEvent : MouseEvent;
  const buttons = type.endsWith("up") ? 0 : 1;
  element.dispatchEvent(new Kind(type, { bubbles: true, pointerId: 1, pointerType: "mouse", buttons, clientX, clientY }));
}

// Goes to the far end first, then to and fro.
function bouncer(last, at) {
  let way = at > last / 2 ? -1 : 1;
  return () => {
    if (at + way < 0 || at + way > last) way = -way;
    return (at += way);
  };
}

const gripsOf = (host) => [...host.shadowRoot.querySelectorAll(".slider, .choice, .handle")]
  .filter((element) => !element.hidden && !element.querySelector(":disabled"));

function ourRig(host, index) {
  const element = gripsOf(host).at(index);
  const card = host.shadowRoot.querySelector(".card");
  const all = [...card.querySelectorAll("input")];
  const wanted = () => all.filter((i) => i.type === "range" || i.checked).map((i) => i.value).join();
  const inputs = [...element.querySelectorAll("input")];
  let [step, held, from] = [null, element, []];
  if (inputs[0]?.type === "range") {
    const next = bouncer(+inputs[0].max, +inputs[0].value);
    const { x, y, width } = inputs[0].getBoundingClientRect();
    const thumb = 1.4 * parseFloat(getComputedStyle(inputs[0]).fontSize);
    const place = (stop) => [x + thumb / 2 + (stop / inputs[0].max) * (width - thumb), y];
    [held, from] = [inputs[0], place(inputs[0].value)];
    step = () => pointer(held, "pointermove", ...place(next()));
  } else if (inputs.length) {
    const next = bouncer(inputs.length - 1, inputs.findIndex((input) => input.checked));
    step = () => inputs[next()].click();
  } else {
    // A point goes round the panel like a billiard ball, as far as it takes to reach a new stop.
    const [panel, grip] = [element.parentNode, element].map((e) => e.getBoundingClientRect());
    const x = bouncer(100, Math.round((100 * (grip.x + 22 - panel.x)) / panel.width));
    const y = bouncer(77, Math.round((77 * (grip.y + 22 - panel.y)) / panel.height));
    step = () => {
      const before = wanted();
      for (let tries = 0; tries < 400 && wanted() === before; tries++) {
        const at = [panel.x + (x() * panel.width) / 100, panel.y + (y() * panel.height) / 77];
        pointer(element, "pointermove", ...at);
      }
    };
  }
  return {
    name: inputs[0]?.name ?? (element.matches(".xy") ? "free point" : "point"),
    root: card,
    grab: () => pointer(held, "pointerdown", ...from),
    release: () => pointer(held, "pointerup"),
    step, wanted,
    shown: () => card.dataset.shown,
  };
}

// The browser's own slider, with no number or picture to follow it. Like ours, it has a layer and
// a layout of its own.
function loneRig(host) {
  const input = Object.assign(document.createElement("input"), { type: "range", max: 40 });
  const box = document.createElement("div");
  box.style.cssText = `position: absolute; top: 0; left: 50%; width: 10em; height: 2em;
    contain: size layout; will-change: transform; background: #fff`;
  box.append(input);
  host.after(box);
  const next = bouncer(40, +input.value);
  return { grab() {}, release() {}, step: () => (input.value = next()) };
}

// An ipywidgets slider over a picture. A slow first pass learns what each stop looks like.
async function peerRig(root, picture, attribute, last) {
  const thumb = root.querySelector(".noUi-handle");
  const track = root.querySelector(".noUi-base").getBoundingClientRect();
  const look = () => [...root.querySelectorAll(picture)].at(-1)?.getAttribute(attribute);
  const place = (stop) => [track.x + (stop * track.width) / last, track.y];
  const next = bouncer(last, 0);
  const looks = new Map([[look(), 0]]);
  let stop = 0;
  const rig = {
    root,
    grab: () => pointer(thumb, "mousedown", ...place(stop)),
    release: () => pointer(thumb, "mouseup", ...place(stop)),
    step: () => pointer(thumb, "mousemove", ...place((stop = next()))),
    wanted: () => stop,
    shown: () => looks.get(look()),
  };
  rig.grab();
  while (stop < last) {
    rig.step();
    while (!look() || looks.has(look())) await pause(10);
    looks.set(look(), stop);
  }
  rig.release();
  return rig;
}

// Moves just after each frame is painted, and looks just before the next is.
async function drag(rig, ms) {
  const began = await nextFrame();
  const tally = { frames: 0, exact: 0, pictures: 0, lastMiss: 0, ms: 0 };
  let before = rig.shown();
  rig.grab();
  while (tally.ms < ms) {
    await nextTask();
    rig.step();
    tally.ms = (await nextFrame()) - began;
    const shown = rig.shown();
    const fresh = shown !== undefined && shown !== before;
    tally.frames += 1;
    tally.pictures += fresh;
    tally.exact += fresh && shown === rig.wanted();
    if (shown !== rig.wanted()) tally.lastMiss = tally.ms + 1000 / 60;
    before = shown ?? before;
  }
  rig.release();
  return tally;
}

// From one input, made at rest, until the page holds the picture for it.
async function responses(rig, count) {
  const times = [];
  rig.grab();
  while (times.length < count) {
    do await pause(200); while (rig.shown() !== rig.wanted());
    times.push(await new Promise((done) => {
      const watcher = new MutationObserver(() => {
        if (rig.shown() !== rig.wanted()) return;
        watcher.disconnect();
        done(performance.now() - began);
      });
      watcher.observe(rig.root, { subtree: true, childList: true, attributes: true });
      const began = performance.now();
      rig.step();
    }));
  }
  rig.release();
  return times;
}

// The main thread's mean milliseconds on a move and the frame that shows it.
async function cost(rig, count) {
  let ms = 0;
  rig.grab();
  for (let i = 0; i < count; i++) {
    const moved = performance.now();
    rig.step();
    ms += performance.now() - moved;
    await nextFrame();
    const began = performance.now();
    await nextTask();
    ms += performance.now() - began;
  }
  rig.release();
  return ms / count;
}

window.hand = { gripsOf, ourRig, loneRig, peerRig, drag, responses, cost };
