// The browser's side of partner.py. A model serves one widget after another, each for a turn.

// Talking to a dead kernel throws. A view learns of that from the silence that follows.
function attempt(action) {
  try {
    action();
  } catch {}
}

// Shows the widget whose turn it is, until that turn ends or the function given back is called.
// `show` gets a link that hears nothing from a later turn, and gives what closes its view.
function showTurn(show, model, el, host) {
  const turn = model.get("turn");
  const listeners = [];
  const listen = (name, hear) => {
    model.on(name, hear);
    listeners.push([name, hear]);
  };
  const link = {
    turn,
    get: model.get,
    over: () => model.get("turn") !== turn,
    on: (name, act) => listen(name, (...words) => link.over() || act(...words)),
    send: (request, buffers) => attempt(() => model.send({ ...request, turn }, undefined, buffers)),
    set: (name, value) => attempt(() => {
      model.set(name, { ...value, turn });
      model.save_changes();
    }),
  };
  let slot = el.appendChild(make("div", { class: `wnm-turn-${turn}` }));
  let shown = turn ? show(link, slot, host) : null;
  // A shell may keep this function, so it lets go of the view.
  const end = async () => {
    const closing = shown;
    slot?.remove();
    slot = shown = null;
    (await closing)?.();
    for (const listener of listeners.splice(0)) model.off(...listener);
  };
  listen("change:turn", end);
  return end;
}

// The module of a Script.
const offer = (show) => ({ initialize: () => ({ show: (...place) => showTurn(show, ...place) }) });
