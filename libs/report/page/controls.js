// The pickers, the transport and the pointer.

/** @type {View} */
const view = {
  replay: data.replays[0], layer: layers[0], overlays: new Set(["cones", "gates", "names"]), storey: null, zoom: 1, pan: [0, 0],
  // It opens in the thick of things, where there is something to see.
  tick: Math.round(hasRoute ? arrivalOf(data.replays[0]) / 2 : data.ticks / 4),
};
const scrub = /** @type {HTMLInputElement} */ (element("scrub"));
const speed = /** @type {HTMLSelectElement} */ (element("speed"));
/** @type {number | null} */
let nextFrame = null;

/** @param {Replay} replay */
function arrivalOf(replay) {
  return replay.route.length > 0 ? replay.route[replay.route.length - 1][0] : data.ticks;
}

/**
 * @param {string} id
 * @param {(Partial<Style> & {legend: string})[]} entries
 */
function showLegend(id, entries) {
  element(id).textContent = "";
  for (const { legend, form = "area", fill = "", stroke = "", width = 0, dashed, texture } of entries) {
    const item = append(element(id), "li");
    const swatch = Object.assign(append(item, "i"), { className: form });
    swatch.style.background = fill;
    if (width > 0) swatch.style.border = `${width}px ${!dashed ? "solid" : texture === "dotted" ? "dotted" : "dashed"} ${stroke}`;
    swatch.style.color = stroke;
    if (texture) swatch.classList.add(texture);
    swatch.style.setProperty("--width", `${Math.min(Math.max(width, 3), 10)}px`);
    append(item, "span", legend);
  }
}

function showLayerLegend() {
  showLegend("legend", view.layer.legend.map(([fill, legend]) => ({ fill, legend })));
}

function redraw() {
  paintScene(view);
  const { replay, tick } = view;
  scrub.value = String(Math.round(tick));
  element("clock").textContent = `${(tick * data.tick).toFixed(1)} / ${showTime(data.ticks)}`;
  const events = replay.firings.filter((firing) => firing.tick <= tick).slice(-3).map((firing) => `${firing.id} ${firing.verb} at ${showTime(firing.tick)}.`);
  showMinds(tick);
  showMeter(view);
  const facts = factsAt(replay, tick);
  if (facts.includes(true)) events.unshift(`True now: ${data.facts.filter((_, i) => facts[i]).join(", ")}.`);
  const trip = tripAt(replay.trips, tick);
  if (trip) events.push(`The player is taking ${trip[2]}.`);
  events.push(...movesNow(replay, tick));
  if (hasRoute && !data.simulation && tick >= arrivalOf(replay))
    events.push(`The player ${replay.lost ? "can no longer win, from" : "reached the goal unseen at"} ${showTime(arrivalOf(replay))}.`);
  if (view.layer === waveLayer && replay.reachable === null) events.push("Only the main strategies have a wave.");
  element("status").textContent = events.join(" ");
}

function pause() {
  if (nextFrame !== null) cancelAnimationFrame(nextFrame);
  nextFrame = null;
  element("play").textContent = "Play";
}

/** Plays to the arrival or, from after it, to the end. At either it starts again. */
function play() {
  if (view.tick === arrivalOf(view.replay) || view.tick >= data.ticks) view.tick = 0;
  const end = view.tick < arrivalOf(view.replay) ? arrivalOf(view.replay) : data.ticks;
  let before = performance.now();
  const step = () => {
    const now = performance.now();
    view.tick = Math.min(end, view.tick + (Math.min(now - before, 250) / 1000 / data.tick) * Number(speed.value));
    before = now;
    redraw();
    if (view.tick >= end) pause();
    else nextFrame = requestAnimationFrame(step);
  };
  element("play").textContent = "Pause";
  nextFrame = requestAnimationFrame(step);
}

/**
 * @param {string} group
 * @param {{type: string, value: string, checked: boolean}} attributes
 * @param {string} title
 * @param {(isOn: boolean) => void} choose
 */
function addChoice(group, attributes, title, choose) {
  const label = append(element(group), "label");
  const input = Object.assign(/** @type {HTMLInputElement} */ (append(label, "input")), attributes, { name: group });
  input.addEventListener("change", () => {
    choose(input.checked);
    redraw();
  });
  return append(label, "span", title);
}

function addStoreyPicker() {
  element("storeys").hidden = !hasStoreys;
  for (const storey of hasStoreys ? [null, ...data.storeys.keys()] : []) {
    const attributes = { type: "radio", value: `storey-${storey ?? "all"}`, checked: storey === null };
    addChoice("storeys", attributes, storey === null ? "All" : data.storeys[storey].name, () => {
      view.storey = storey;
      shapeCanvas(view);
    });
  }
}

function addPickers() {
  addStoreyPicker();
  for (const layer of layers) {
    addChoice("layers", { type: "radio", value: layer.name, checked: layer === view.layer }, layer.title, () => {
      view.layer = layer;
      showLayerLegend();
    });
  }
  const overlays = [["cones", "Cones"], ["paths", "Guards' paths and earshot"], ["names", "Names"]];
  for (const [name, title] of data.gates.length > 0 ? [...overlays, ["gates", "Choke points (dotted)"]] : overlays) {
    addChoice("overlays", { type: "checkbox", value: name, checked: view.overlays.has(name) }, title, (isOn) => {
      if (isOn) view.overlays.add(name);
      else view.overlays.delete(name);
    });
  }
  element("replays").hidden = Boolean(data.simulation);
  data.replays.forEach((replay, i) => {
    const title = addChoice("replays", { type: "radio", value: String(i), checked: i === 0 }, replay.title, () => {
      pause();
      view.replay = replay;
    });
    append(title, "small", replay.detail);
  });
  const shown = new Set([...data.shapes, ...data.guards].map(({ kind }) => kind));
  if (data.guards.length > 0) shown.add("cone");
  if (data.guards.length > 0 && hasZones) shown.add("far_cone");
  if (hasRoute) shown.add("player");
  for (const kind of kindsOfMoves()) shown.add(kind);
  showLegend("symbols", Object.keys(styles).filter((kind) => shown.has(kind) && styles[kind].legend).map((kind) =>
    ({ ...styles[kind], form: kind === "takedown" ? "cross" : styles[kind].form })));
  showLayerLegend();
}

/** @param {MouseEvent} event */
function placeOf(event) {
  const panel = panelsOf(view).reverse().find(({ left, top }) => event.offsetX >= left && event.offsetY >= top) ?? panelsOf(view)[0];
  const camera = cameraOf(view, panel);
  return {
    storey: panel.storey,
    x: camera.x + (event.offsetX - canvas.clientWidth / 2) / camera.scale,
    y: camera.y - (event.offsetY - canvas.clientHeight / 2) / camera.scale,
  };
}

/** @param {MouseEvent} event */
function showTip(event) {
  const { storey, x, y } = placeOf(event);
  const { corner, cell, columns } = data.grid;
  const column = Math.floor((x - corner[0]) / cell);
  const number = storeyAt(x) === storey && column >= 0 && column < columns ? floorCells.indexOf(Math.floor((y - corner[1]) / cell) * columns + column) : -1;
  const value = view.layer.values(view.replay, view.tick)[number];
  const poses = posesAt(view.replay, view.tick);
  const near = data.guards.filter((_, i) => {
    const pose = poses[i];
    return pose && Math.hypot(pose.x - x, pose.y - y) * cameraOf(view).scale < 10;
  });
  const place = `(${(x - data.storeys[storey].offset).toFixed(1)}, ${y.toFixed(1)}) ${data.storeys[storey].name}`.trim();
  const tip = element("tip");
  tip.hidden = false;
  tip.textContent = [place, ...near.map((guard) => guard.id), ...(value === undefined ? [] : [view.layer.words(value)])].join("\n");
  tip.style.left = `${Math.max(0, Math.min(event.offsetX + 14, canvas.clientWidth - tip.offsetWidth))}px`;
  tip.style.top = `${event.offsetY + 16}px`;
}

function listen() {
  element("play").addEventListener("click", () => {
    if (nextFrame === null) play();
    else pause();
  });
  scrub.max = String(data.ticks);
  scrub.addEventListener("input", () => {
    pause();
    view.tick = Number(scrub.value);
    redraw();
  });
  trace.addEventListener("pointerdown", (event) => {
    pause();
    view.tick = tickOnTrace(event);
    redraw();
  });
  element("fit").addEventListener("click", () => {
    Object.assign(view, { zoom: 1, pan: [0, 0] });
    redraw();
  });
  // A plain wheel is left to scroll the page.
  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const before = placeOf(event);
    view.zoom = Math.max(1, Math.min(64, view.zoom * 2 ** (-Math.sign(event.deltaY) / 3)));
    const after = placeOf(event);
    view.pan = [view.pan[0] + before.x - after.x, view.pan[1] + before.y - after.y];
    redraw();
  }, { passive: false });
  canvas.addEventListener("pointermove", (event) => {
    if (event.buttons === 1) {
      const { scale } = cameraOf(view);
      view.pan = [view.pan[0] - event.movementX / scale, view.pan[1] + event.movementY / scale];
      redraw();
    }
    showTip(event);
  });
  canvas.addEventListener("pointerleave", () => (element("tip").hidden = true));
  window.addEventListener("resize", redraw);
}

shapeCanvas(view);
addPickers();
listen();
redraw();
