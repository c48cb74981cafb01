// Playing a replay, and saying what is happening in it.

const scrub = /** @type {HTMLInputElement} */ (element("scrub"));
const speedPicker = /** @type {HTMLSelectElement} */ (element("speed"));
/** @type {number | null} */
let nextFrame = null;
/** @type {Replay | null} The one whose moments are marked over the scrubber. */
let marked = null;

function pause() {
  if (nextFrame !== null) cancelAnimationFrame(nextFrame);
  nextFrame = null;
  say("play", "Play");
}

/** A report plays to the route's end or, from after it, to its own. A simulation's guards go on without the player. */
function play() {
  const stop = data.simulation ? data.ticks : endOf(view.replay);
  if (view.tick === stop || view.tick >= data.ticks) view.tick = 0;
  const end = view.tick < stop ? stop : data.ticks;
  let before = performance.now();
  const step = () => {
    const now = performance.now();
    const tick = Math.min(end, view.tick + (Math.min(now - before, 250) / 1000 / data.tick) * view.speed);
    before = now;
    if (tick >= end) pause();
    else nextFrame = requestAnimationFrame(step);
    show({ tick });
  };
  say("play", "Pause");
  nextFrame = requestAnimationFrame(step);
}

function togglePlaying() {
  if (nextFrame === null) play();
  else goTo(view.tick);
}

/** @param {number} tick */
function goTo(tick) {
  pause();
  show({ tick: Math.max(0, Math.min(Math.round(tick), data.ticks)) });
}

/** @param {Firing} firing */
function tellOf({ id, verb, tick }) {
  return `${id} ${verb} at ${showTime(tick)}.`;
}

/** @param {Replay} replay */
function markMoments(replay) {
  marked = replay;
  element("moments").textContent = "";
  const moments = replay.firings.map((firing) => ({ tick: firing.tick, title: tellOf(firing), className: "" }));
  // What has a delay is used before it fires.
  for (const { id, last } of replay.appointments.filter((one) => !replay.firings.some(({ tick }) => one.first <= tick && tick <= one.last)))
    moments.push({ tick: last, title: `${id} at ${showTime(last)}.`, className: "" });
  if (replay.route.length > 0) moments.push({ tick: replay.route[replay.route.length - 1][0], title: replay.ending, className: "end" });
  for (const { tick, ...looks } of moments.filter((moment) => moment.tick <= data.ticks))
    Object.assign(append(element("moments"), "i"), looks).style.left = `${(100 * tick) / data.ticks}%`;
}

/** @param {View} view */
function happenings({ replay, tick }) {
  const facts = factsAt(replay, tick);
  const trip = tripAt(replay.trips, tick);
  const hasEnded = tick >= (replay.route[replay.route.length - 1]?.[0] ?? Infinity);
  return [
    ...(hasEnded ? [replay.ending] : []),
    ...(trip ? [`The player is taking ${trip[2]}.`] : []),
    ...movesNow(replay, tick),
    // The latest comes first, since the end of the line may be out of sight.
    ...replay.firings.filter((firing) => firing.tick <= tick).slice(-2).reverse().map(tellOf),
    ...(facts.includes(true) ? [`True now: ${data.facts.filter((_, i) => facts[i]).join(", ")}.`] : []),
  ];
}

function showTransport() {
  if (marked !== view.replay) markMoments(view.replay);
  scrub.value = String(Math.round(view.tick));
  scrub.setAttribute("aria-valuetext", showTime(view.tick));
  speedPicker.value = String(view.speed);
  say("clock", `${(view.tick * data.tick).toFixed(1)} / ${showTime(data.ticks)}`);
  const caution = cueOf(view).isPlaceOnly ? ["No replay has the finding's moment, so the ring marks only its place."] : [];
  say("status", [...caution, ...(view.guard === null ? [] : [`${describeGuard(view.guard)}.`]), ...happenings(view)].join(" "));
}

function listenToTransport() {
  scrub.max = String(data.ticks);
  element("clock").style.minWidth = `${2 * showTime(data.ticks).length - 1}ch`;
  element("play").addEventListener("click", togglePlaying);
  scrub.addEventListener("input", () => goTo(Number(scrub.value)));
  trace.addEventListener("pointerdown", (event) => goTo(tickOnTrace(event)));
  speedPicker.addEventListener("change", () => show({ speed: Number(speedPicker.value) }));
}
