// The meter of a level with grace: a gauge, and a trace over the scrubber.

const trace = /** @type {HTMLCanvasElement} */ (element("trace"));
const gauge = /** @type {HTMLMeterElement} */ (element("meter"));
const meters = new Map(data.replays.map((replay) => [replay, unpack(replay.meter)]));
const hasMeter = data.replays.some(({ meter }) => meter !== "");

trace.hidden = element("gauge").hidden = !hasMeter;
// The browser colours it by how near it is to the limit.
Object.assign(gauge, { max: data.grace, optimum: 0, low: data.grace / 2, high: data.grace * 0.85 });

/** @param {MouseEvent} event */
function tickOnTrace(event) {
  return Math.round((Math.max(0, Math.min(event.offsetX / trace.clientWidth, 1))) * data.ticks);
}

/**
 * @param {number[]} values By tick.
 * @param {number} tick
 */
function paintTrace(values, tick) {
  const { clientWidth: width, clientHeight: height } = trace;
  trace.width = Math.round(width * window.devicePixelRatio);
  trace.height = Math.round(height * window.devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (trace.getContext("2d"));
  context.scale(window.devicePixelRatio, window.devicePixelRatio);
  // A simulated player may go over the limit.
  const most = values.reduce((a, b) => Math.max(a, b), data.grace);
  const x = (/** @type {number} */ at) => (at / data.ticks) * width;
  const y = (/** @type {number} */ value) => height - 1 - (value / most) * (height - 4);
  context.fillStyle = styles.floor.fill;
  context.fillRect(0, 0, width, height);
  context.moveTo(0, y(0));
  values.forEach((value, at) => context.lineTo(x(at), y(value)));
  context.lineTo(x(values.length - 1), y(0));
  context.fillStyle = styles.glimpsed.stroke;
  context.strokeStyle = styles.glimpsed.text;
  context.fill();
  context.stroke();
  context.fillStyle = styles.note.stroke;
  for (let left = 0; left < width; left += 8) context.fillRect(left, Math.floor(y(data.grace)), 4, 1);
  context.fillStyle = styles.route.stroke;
  context.fillRect(x(tick) - 1, 0, 2, height);
}

/** @param {View} view */
function showMeter({ replay, tick }) {
  if (!hasMeter) return;
  const values = meters.get(replay) ?? [];
  const now = values[Math.min(Math.round(tick), values.length - 1)] ?? 0;
  gauge.value = now;
  element("reading").textContent = `${(now * data.tick).toFixed(1)} of ${showTime(data.grace)}`;
  paintTrace(values, tick);
}
