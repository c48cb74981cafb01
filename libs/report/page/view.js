// What the page shows. The map and every control are drawn from this alone, and the page's address holds it, so that
// Back, a reload and a shared link all bring back the same picture.

/**
 * @typedef {object} View
 * @property {Replay} replay
 * @property {Layer} layer
 * @property {Set<string>} overlays
 * @property {number | null} storey With none, all are shown.
 * @property {number} tick
 * @property {number} speed
 * @property {number} zoom
 * @property {Point} pan In metres.
 * @property {boolean} follows
 * @property {number | null} guard The one that is chosen.
 * @property {number | null} cue That of the finding that is chosen.
 */

const overlayTitles = { cones: "Cones", paths: "Paths and earshot", names: "Names", ...(data.gates.length > 0 ? { gates: "Choke points" } : {}) };
const speeds = [.../** @type {HTMLSelectElement} */ (element("speed")).options].map(({ value }) => Number(value));
/** Browsers refuse to change the address much more often. */
const addressMilliseconds = 350;

/**
 * What an address leaves out, or gets wrong, is as the page opens.
 * @param {string} hash
 * @returns {View}
 */
function viewFrom(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const number = (/** @type {string} */ name) => (fields.get(name) && Number.isFinite(Number(fields.get(name))) ? Number(fields.get(name)) : null);
  const placeIn = (/** @type {unknown[]} */ list, /** @type {string} */ name) => (list[number(name) ?? -1] ? number(name) : null);
  const replay = data.replays[placeIn(data.replays, "replay") ?? 0];
  return {
    replay,
    layer: layers.find(({ name }) => name === fields.get("map")) ?? layers[0],
    overlays: new Set(fields.get("show")?.split(" ").filter((name) => name in overlayTitles) ?? ["cones", "gates", "names"]),
    storey: placeIn(data.storeys, "storey"),
    // It opens in the thick of things, where there is something to see.
    tick: Math.max(0, Math.min(Math.round(number("tick") ?? endOf(replay) / (replay.route.length > 0 ? 2 : 4)), data.ticks)),
    speed: speeds.find((speed) => speed === number("speed")) ?? 2,
    zoom: number("zoom") ?? 1,
    pan: [number("x") ?? 0, number("y") ?? 0],
    follows: fields.has("follow"),
    guard: placeIn(data.guards, "guard"),
    cue: placeIn(data.cues, "finding"),
  };
}

/** @param {View} shown */
function hashOf(shown) {
  const fieldsOf = (/** @type {View} */ { replay, layer, overlays, storey, tick, speed, zoom, pan, follows, guard, cue }) => Object.entries({
    replay: data.replays.indexOf(replay), tick: Math.round(tick), map: layer.name, storey, speed, guard, finding: cue, follow: follows,
    show: Object.keys(overlayTitles).filter((name) => overlays.has(name)).join(" "),
    zoom: Number(zoom.toFixed(3)), x: Number(pan[0].toFixed(3)), y: Number(pan[1].toFixed(3)),
  }).map(([name, value]) => [name, String(value)]);
  const usual = fieldsOf(viewFrom(""));
  const isUsual = (/** @type {string[]} */ [name, value], /** @type {number} */ i) =>
    value === usual[i][1] && (name !== "tick" || shown.replay === data.replays[0]);
  const fields = String(new URLSearchParams(fieldsOf(shown).filter((field, i) => !isUsual(field, i))));
  return fields && `#${fields}`;
}

const view = viewFrom(location.hash);
let addressTimer = 0;

/** @param {"pushState" | "replaceState"} how */
function writeAddress(how) {
  clearTimeout(addressTimer);
  addressTimer = 0;
  if (hashOf(view) === location.hash) return;
  try {
    history[how](null, "", location.href.split("#")[0] + hashOf(view));
  } catch {
    // A page in a sandbox has no address of its own.
  }
}

/**
 * @param {string} id
 * @param {string} words
 */
function say(id, words) {
  if (element(id).textContent !== words) element(id).textContent = words;
}

function redraw() {
  showControls();
  showKey(view);
  showCue();
  showGuards();
  showTransport();
  showMeter(view);
  const values = paintLayer(view);
  say("why", view.layer.explain(view.replay, view.tick, values));
  element("why").classList.toggle("fresh", view.layer === waveLayer && isFresh(lastAppointment(view.replay, view.tick)?.last ?? Infinity, view.tick));
  // The words may have changed the map's size.
  aimCamera();
  paintScene(view);
  showTip();
}

/**
 * Shows a change. With `isStep`, Back undoes it.
 * @param {Partial<View>} change
 */
function show(change, isStep = false) {
  if (isStep) writeAddress("replaceState");
  Object.assign(view, change);
  redraw();
  if (isStep) writeAddress("pushState");
  else if (!addressTimer) addressTimer = window.setTimeout(() => writeAddress("replaceState"), addressMilliseconds);
}

function listenToHistory() {
  window.addEventListener("popstate", () => {
    pause();
    show(viewFrom(location.hash));
  });
  // This comes after the browser has put back what it remembers of the controls.
  window.addEventListener("pageshow", redraw);
  window.addEventListener("beforeunload", () => writeAddress("replaceState"));
}
