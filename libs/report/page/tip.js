// What is under the pointer. It is worked out again whenever the map is drawn, so that it is never out of date.

/** In pixels, from a guard's middle. */
const mouseReach = 12;
const fingerReach = 22;

/** @type {MouseEvent | null} */
let pointer = null;

/**
 * The guards at a pointer, nearest first.
 * @param {MouseEvent} event
 */
function guardsAt(event) {
  const { storey, at } = placeAt(view, pixelAt(event));
  const reach = (event instanceof PointerEvent && event.pointerType === "touch" ? fingerReach : mouseReach) / cameraOf(view).scale;
  return posesAt(view.replay, view.tick)
    .map((pose, guard) => ({ guard, away: pose && storeyAt(pose.x) === storey ? Math.hypot(pose.x - at[0], pose.y - at[1]) : Infinity }))
    .filter(({ away }) => away < reach).sort((a, b) => a.away - b.away).map(({ guard }) => guard);
}

/** @param {Point} at */
function isOnFloor([x, y]) {
  pen.save();
  pen.resetTransform();
  const isOn = pen.isPointInPath(pathFor(floor), x, y);
  pen.restore();
  return isOn;
}

function showTip() {
  const tip = element("tip");
  const pixel = pointer && pixelAt(pointer);
  tip.hidden = !pixel || Math.min(...pixel) < 0 || pixel[0] > canvas.clientWidth || pixel[1] > canvas.clientHeight;
  if (!pointer || !pixel || tip.hidden) return;
  const { storey, at } = placeAt(view, pixel);
  const guards = guardsAt(pointer);
  const value = storeyAt(at[0]) === storey && isOnFloor(at) ? valueAt(painted.values, at) : undefined;
  canvas.classList.toggle("on-guard", guards.length > 0);
  say("tip", [
    `(${(at[0] - data.storeys[storey].offset).toFixed(1)}, ${at[1].toFixed(1)}) ${data.storeys[storey].name}`.trim(),
    ...guards.map(describeGuard),
    ...(value === undefined ? [] : [view.layer.words(value, view.replay, view.tick)]),
  ].join("\n"));
  const isBelow = pixel[1] + 18 + tip.offsetHeight < canvas.clientHeight;
  tip.style.left = `${Math.max(0, Math.min(pixel[0] + 14, canvas.clientWidth - tip.offsetWidth))}px`;
  tip.style.top = `${isBelow ? pixel[1] + 18 : pixel[1] - 12 - tip.offsetHeight}px`;
}

/** @param {MouseEvent | null} event */
function pointAt(event) {
  pointer = event;
  showTip();
}

function listenToPointer() {
  canvas.addEventListener("pointermove", (event) => event.pointerType !== "touch" && grips.size === 0 && pointAt(event));
  canvas.addEventListener("pointerleave", () => pointAt(null));
  // A finger has left by the time of its click, so its tip stays until the next touch or scroll.
  canvas.addEventListener("click", (event) => {
    if (hasDragged) return;
    const guards = guardsAt(event);
    pointer = event;
    // Another click on a knot of guards goes on to the next of them, and after the last to none.
    show({ guard: guards[guards.indexOf(view.guard ?? -1) + 1] ?? null, follows: view.follows && view.guard === null });
    revealInRoster();
  });
  window.addEventListener("pointerdown", (event) => event.pointerType === "touch" && pointAt(null));
  window.addEventListener("scroll", () => (isBesideWords() ? showTip() : pointAt(null)));
}
