// Zooming, panning and following: by buttons, keys, the wheel, a drag and a pinch.

const zoomStep = 1.5;
const panStepPixels = 60;
/** In pixels to a metre: the least at which a guard's surroundings can be made out, and what a close look has. */
const legibleScale = 6;
const closeScale = 14;
/** A pointer that moves further than this many pixels is dragging, and not clicking. */
const clickSlack = 5;

/** @param {number} zoom */
function allowedZoom(zoom) {
  return Math.max(1, Math.min(zoom, Math.max(16, 120 / fittingScale(view))));
}

/**
 * What it takes to have a place in the middle.
 * @param {Point} at
 * @returns {Partial<View>}
 */
function centredOn([x, y]) {
  const storey = storeyAt(x);
  return {
    pan: [x - data.storeys[storey].offset - (extent.left + extent.right) / 2, y - (extent.bottom + extent.top) / 2],
    storey: view.storey === null ? null : storey,
  };
}

/**
 * What it takes to bring a place into sight, near enough to make it out.
 * @param {Point} at
 * @returns {Partial<View>}
 */
function lookingAt(at) {
  return { ...centredOn(at), zoom: cameraOf(view).scale < legibleScale ? closeScale / fittingScale(view) : view.zoom };
}

/** The chosen guard, or else the player. One who is in a link leaves the camera where it is. */
function followed() {
  const { replay, tick, guard } = view;
  return guard === null ? playerAt(replay, Math.min(tick, endOf(replay))) : posesAt(replay, tick)[guard];
}

function canFollow() {
  return view.guard !== null || view.replay.route.length > 0;
}

/** Follows, keeps the level in sight, and shows where that leaves the camera. */
function aimCamera() {
  if (!canFollow()) view.follows = false;
  const target = view.follows && followed();
  if (target) Object.assign(view, centredOn([target.x, target.y]));
  view.zoom = allowedZoom(view.zoom);
  const within = (/** @type {number} */ pan, /** @type {number} */ size) =>
    Math.sign(pan) * Math.min(Math.abs(pan), (size / 2) * Math.min(1, 2 * (view.zoom - 1)));
  view.pan = [within(view.pan[0], extent.right - extent.left), within(view.pan[1], extent.top - extent.bottom)];

  canvas.classList.toggle("zoomed", view.zoom > 1);
  element("follow").setAttribute("aria-pressed", String(view.follows));
  element("follow").toggleAttribute("disabled", !canFollow());
  /** @type {HTMLSelectElement} */ (element("storeys")).selectedIndex = (view.storey ?? -1) + 1;
  showScale(cameraOf(view).scale);
}

/** @param {number} scale */
function showScale(scale) {
  const most = Math.min(110, canvas.clientWidth / (hasStoreys ? 12 : 5)) / scale;
  const power = 10 ** Math.floor(Math.log10(most));
  const metres = power * (5 * power <= most ? 5 : 2 * power <= most ? 2 : 1);
  const [bar, words] = /** @type {HTMLElement[]} */ ([...element("scale").children]);
  bar.style.width = `${metres * scale}px`;
  words.textContent = `${Number(metres.toPrecision(1))} m`;
}

/**
 * Zooms, and moves what is at one pixel to another. With no pixel, the middle stays where it is.
 * @param {number} factor
 * @param {Point} [from]
 */
function zoomBy(factor, from, to = from) {
  const zoomed = { ...view, zoom: allowedZoom(view.zoom * factor) };
  if (from && to) {
    const { storey, at } = placeAt(view, from);
    const camera = cameraOf(zoomed, panelsOf(view).find((panel) => panel.storey === storey));
    zoomed.pan = [
      view.pan[0] + at[0] - camera.x - (to[0] - canvas.clientWidth / 2) / camera.scale,
      view.pan[1] + at[1] - camera.y + (to[1] - canvas.clientHeight / 2) / camera.scale,
    ];
  }
  show(zoomed);
}

/**
 * Moves the map by some pixels, which ends following.
 * @param {number} across
 * @param {number} down
 */
function dragBy(across, down) {
  const { scale } = cameraOf(view);
  show({ pan: [view.pan[0] - across / scale, view.pan[1] + down / scale], follows: false });
}

function fit() {
  show({ zoom: 1, follows: false });
}

function toggleFollowing() {
  if (view.follows || !canFollow()) show({ follows: false });
  else show({ follows: true, zoom: view.zoom >= 1.5 ? view.zoom : Math.max(2, closeScale / fittingScale(view)) });
}

/** @type {Map<number, Point>} Where each pointer that is down last moved the map. */
const grips = new Map();
let hasDragged = false;

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pixelAt({ clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** @param {PointerEvent} event */
function moveGrip(event) {
  const from = grips.get(event.pointerId);
  const to = pixelAt(event);
  if (!from || (!hasDragged && grips.size === 1 && Math.hypot(to[0] - from[0], to[1] - from[1]) < clickSlack)) return;
  hasDragged = true;
  pointAt(null);
  grips.set(event.pointerId, to);
  const other = [...grips].find(([id]) => id !== event.pointerId)?.[1];
  if (!other) return dragBy(to[0] - from[0], to[1] - from[1]);
  const span = (/** @type {Point} */ [x, y]) => Math.max(1, Math.hypot(x - other[0], y - other[1]));
  // The other finger has not moved, so the map turns on it.
  zoomBy(span(to) / span(from), other);
  const turned = other.map((part, i) => part + ((from[i] - part) * span(to)) / span(from));
  if (!view.follows) dragBy((to[0] - turned[0]) / 2, (to[1] - turned[1]) / 2);
}

function listenToCamera() {
  element("zoom-in").addEventListener("click", () => zoomBy(zoomStep));
  element("zoom-out").addEventListener("click", () => zoomBy(1 / zoomStep));
  element("fit").addEventListener("click", fit);
  element("follow").addEventListener("click", toggleFollowing);
  // A plain wheel is left to scroll the page. A pinch on a touchpad comes as many small turns with Ctrl.
  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const turn = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    zoomBy(Math.exp(-Math.max(-25, Math.min(turn, 25)) / 100), pixelAt(event));
  }, { passive: false });
  canvas.addEventListener("dblclick", (event) => zoomBy(2, pixelAt(event)));
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (grips.size === 0) hasDragged = false;
    grips.set(event.pointerId, pixelAt(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", moveGrip);
  canvas.addEventListener("pointerup", (event) => grips.delete(event.pointerId));
  canvas.addEventListener("pointercancel", (event) => grips.delete(event.pointerId));
  // One finger scrolls the page past a map that fits, and two never do.
  canvas.addEventListener("touchmove", (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(), { passive: false });
}
