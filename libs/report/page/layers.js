// The maps. Each ramp runs from the floor's lightness away from it, so that it reads the same with any colour vision.

/**
 * One colour of a map, in each theme. With `isIn`, only some replays have it.
 * @typedef {{light: string, dark: string, legend: string | ((replay: Replay, tick: number) => string),
 *            isIn?: (replay: Replay) => boolean, isOverCones?: boolean}} Step
 */
/**
 * @typedef {object} Layer
 * @property {string} name
 * @property {string} title
 * @property {Step[]} steps
 * @property {boolean} [liesUnderCones] Cones hide nothing of it that matters. Over any other they are outlines.
 * @property {(replay: Replay, tick: number) => number[]} values By cell of the floor.
 * @property {(value: number) => number} step The place among the steps, or -1 for none.
 * @property {(value: number, replay: Replay, tick: number) => string} words
 * @property {(replay: Replay, tick: number, values: number[]) => string} explain
 */

/** @type {Record<string, Record<Theme, string[]>>} */
const ramps = {
  amber: { light: ["#fbe3b8", "#f7c47f", "#ec9a4e", "#c4601c", "#7a2e00"], dark: ["#4d4034", "#75522f", "#a8672b", "#e08a35", "#ffc880"] },
  blue: { light: ["#d9e8f4", "#aed0e9", "#74aed8", "#3a83bd", "#0f4c81"], dark: ["#30445a", "#2f5a80", "#3277ab", "#559dd4", "#9ccdf2"] },
  violet: { light: ["#e9dff0", "#ceb6e0", "#a982c8", "#7d4fa8", "#4a2178"], dark: ["#433d5a", "#5c4a82", "#7f5fb0", "#a885d6", "#d5bdf5"] },
};

/**
 * @param {Record<Theme, string[]>} ramp
 * @param {string[]} legends
 * @returns {Step[]}
 */
function stepsOf(ramp, legends) {
  return legends.map((legend, i) => ({ light: ramp.light[i], dark: ramp.dark[i], legend }));
}

/**
 * @param {{name: string, title: string, about: string}} words
 * @param {string | undefined} packed Percentages.
 * @param {Record<Theme, string[]>} ramp
 * @param {string} unit
 * @returns {Layer}
 */
function shareLayer({ name, title, about }, packed, ramp, unit) {
  const values = unpack(packed);
  const ends = [5, 20, 50, 80, 100];
  return {
    name,
    title,
    steps: stepsOf(ramp, ends.map((end, i) => (i === 0 ? `up to ${end}%` : `${ends[i - 1]}–${end}%${end === 100 ? ` ${unit}` : ""}`))),
    values: () => values,
    step: (value) => (value === 0 ? -1 : ends.findIndex((end) => value <= end)),
    words: (value) => `${value}% ${unit}`,
    explain: () => about,
  };
}

const hasRoute = data.replays[0].route.length > 0;
const safeCells = unpack(data.grid.safe);

/** @type {Layer} */
const safeLayer = {
  name: "safe",
  title: "Always safe",
  steps: [{ light: "#9bd8c4", dark: "#2b6b5d", legend: "no guard ever looks here" }],
  values: () => safeCells,
  step: (value) => value - 1,
  words: (value) => (value ? "always safe" : "watched at times"),
  explain: () => "Never seen, either with no distraction or with those of the main strategies.",
};

const throwCells = unpack(data.grid.throws);

/** @type {Layer} */
const throwLayer = {
  name: "throws",
  title: "Where a throw works",
  steps: [{ light: "#dbbce3", dark: "#6a4a7c", legend: "a winning route throws from here" }],
  values: () => throwCells,
  step: (value) => (value > 0 ? 0 : -1),
  words: (value) => data.grid.aims?.[value - 1] ?? "no throw from here was found",
  explain: () => "Point at a place for an aim and a time that work from there.",
};

/**
 * @param {string} name
 * @param {string} title
 * @param {string} packed
 */
function watchLayer(name, title, packed) {
  return shareLayer({ name, title, about: "How much of the time each place is seen, while nothing distracts the guards." }, packed, ramps.amber, "of the time");
}

/**
 * @param {Simulation} simulation
 * @returns {Layer}
 */
function waitLayer({ areas, cells }) {
  const values = unpack(cells);
  const ends = [30, 60, 120, 240, Infinity];
  // Rooms lie apart, so the steps differ in hue as well as in lightness.
  const ramp = { light: ["#e4f3ea", "#aee0da", "#74bce0", "#5a8cd4", "#6159b5"], dark: ["#322f55", "#344e96", "#2a7fb0", "#43b0b0", "#a6dfc4"] };
  return {
    name: "waits",
    title: "Longest time with no guard",
    steps: stepsOf(ramp, ["up to 30 s", "1 min", "2 min", "4 min", "longer"]),
    liesUnderCones: true,
    values: () => values,
    step: (area) => ends.findIndex((end) => areas[area].wait <= end),
    words: (area) => `${areas[area].name}: up to ${Math.round(areas[area].wait)} s with no guard`,
    explain: () => "The longest that each room and hallway went with no guard in it, over the whole run.",
  };
}

/** @type {Layer} */
const noLayer = { name: "none", title: "None", steps: [], liesUnderCones: true, values: () => [], step: () => -1, words: () => "", explain: () => "" };

/** @type {Layer[]} */
const layers = data.simulation ? [waitLayer(data.simulation), noLayer] : [
  ...(data.waves.length === 0 ? [] : [waveLayer]),
  // An analysis that was cut short leaves out what it did not finish.
  ...(data.grid.watched === undefined ? [] : [
    ...(data.grid.standing === undefined ? [watchLayer("watched", "Time watched", data.grid.watched)] : [
      watchLayer("standing", "Time watched, standing", data.grid.standing),
      watchLayer("watched", "Time watched, crouching", data.grid.watched),
    ]),
    safeLayer,
  ]),
  ...(hasRoute && data.grid.winning !== undefined ? [
    shareLayer({ name: "winning", title: "On a winning route", about: "For how much of the time limit a player can be at each place, and still win." },
      data.grid.winning, ramps.blue, "of the time"),
    shareLayer({ name: "heat", title: "Where routes go", about: "How many of the sampled routes pass each place." }, data.grid.heat, ramps.violet, "of routes"),
  ] : []),
  ...(data.grid.throws === undefined ? [] : [throwLayer]),
  noLayer,
];

/** By cell of the grid, its place among those of the floor, or -1. */
const floorNumbers = new Int32Array(data.grid.columns * data.grid.rows).fill(-1);
floorCells.forEach((cell, i) => (floorNumbers[cell] = i));

/** The same, except that a cell by a wall, with no room for the player, takes a neighbour's so that it leaves no gap. */
const shownNumbers = floorNumbers.map((own, cell) => {
  const { columns } = data.grid;
  for (const [across, up] of own < 0 ? [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]] : []) {
    const column = (cell % columns) + across;
    if (column >= 0 && column < columns && floorNumbers[cell + up * columns + across] >= 0) return floorNumbers[cell + up * columns + across];
  }
  return own;
});

/**
 * @param {number[]} values
 * @param {Point} at
 * @returns {number | undefined}
 */
function valueAt(values, [x, y]) {
  const { corner, cell, columns } = data.grid;
  const column = Math.floor((x - corner[0]) / cell);
  return column >= 0 && column < columns ? values[shownNumbers[Math.floor((y - corner[1]) / cell) * columns + column]] : undefined;
}

/** Pictures of a layer, with a pixel for each cell and the bottom row first: all of it, and what goes over the cones. */
const [layerCanvas, topCanvas] = [0, 1].map(() => Object.assign(document.createElement("canvas"), { width: data.grid.columns, height: data.grid.rows }));
/** What they show. */
const painted = { of: "", values: /** @type {number[]} */ ([]), hasTop: false };

/**
 * @param {HTMLCanvasElement} picture
 * @param {(Step | null)[]} steps
 * @param {number[]} places By cell of the floor, among the steps.
 */
function paintCells(picture, steps, places) {
  const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  const image = context.createImageData(picture.width, picture.height);
  const colours = new Uint32Array(Uint8Array.from(steps.flatMap((step) => (step ? [...rgbOf(step[theme]), 255] : [0, 0, 0, 0]))).buffer);
  const pixels = new Uint32Array(image.data.buffer);
  shownNumbers.forEach((number, cell) => number >= 0 && places[number] >= 0 && (pixels[cell] = colours[places[number]]));
  context.putImageData(image, 0, 0);
}

/**
 * Brings those pictures up to date, and returns the layer's values.
 * @param {View} view
 */
function paintLayer({ layer, replay, tick }) {
  const of = [layer.name, theme, ...(layer === waveLayer ? [data.replays.indexOf(replay), Math.floor(tick / data.frame)] : [])].join();
  if (of === painted.of) return painted.values;
  const values = layer.values(replay, tick);
  const places = values.map(layer.step);
  const top = layer.steps.map((step) => (step.isOverCones && step.isIn?.(replay) ? step : null));
  const hasTop = top.some(Boolean);
  paintCells(layerCanvas, layer.steps, places);
  if (hasTop) paintCells(topCanvas, top, places);
  return Object.assign(painted, { of, values, hasTop }).values;
}
