// The maps. Each ramp runs from light to dark, so that it reads the same with any colour vision.

/**
 * @typedef {object} Layer
 * @property {string} name
 * @property {string} title
 * @property {[string, string][]} legend Colours, and what they mean.
 * @property {(replay: Replay, tick: number) => number[]} values By cell of the floor.
 * @property {(value: number) => number} step The place in the legend, or -1 for none.
 * @property {(value: number) => string} words
 */

/**
 * @param {string} name
 * @param {string} title
 * @param {string | undefined} packed Percentages.
 * @param {string[]} colours
 * @param {string} unit
 * @returns {Layer}
 */
function shareLayer(name, title, packed, colours, unit) {
  const values = unpack(packed);
  const ends = [5, 20, 50, 80, 100];
  return {
    name,
    title,
    legend: ends.map((end, i) => [colours[i], i === 0 ? `up to ${end}%` : `${ends[i - 1]}–${end}%${end === 100 ? ` ${unit}` : ""}`]),
    values: () => values,
    step: (value) => (value === 0 ? -1 : ends.findIndex((end) => value <= end)),
    words: (value) => `${value}% ${unit}`,
  };
}

const hasRoute = data.replays[0].route.length > 0;
const safeCells = unpack(data.grid.safe);
const stoppedCells = unpack(data.grid.stopped);

/** @type {Layer} */
const waveLayer = {
  name: "wave",
  title: "Where the player can be now",
  legend: hasRoute
    ? [["#cfe3f1", "can be here"], ["#6fb1de", "and can still win"]]
    : [["#9cc9e8", "can be here"], ["#7a2e00", "kept out by a guard"]],
  values: (replay, tick) => {
    const winning = markedAt(replay.winning, tick);
    return markedAt(replay.reachable, tick).map((reached, i) =>
      stoppedCells[i] > 0 ? 2 + stoppedCells[i] : winning[i] ? 2 : Number(reached));
  },
  step: (value) => Math.min(value - 1, 1),
  words: (value) => value > 2
    ? `kept out by ${data.guards[value - 3].id}`
    : ["not reached now", "the player can be here now", "the player can be here now, and still win"][value],
};

/** @type {Layer} */
const safeLayer = {
  name: "safe",
  title: "Always safe",
  legend: [["#7fcdb5", "no guard ever looks here"]],
  values: () => safeCells,
  step: (value) => value - 1,
  words: (value) => (value ? "always safe" : "watched at times"),
};

const throwCells = unpack(data.grid.throws);

/** @type {Layer} */
const throwLayer = {
  name: "throws",
  title: "Where a throw works",
  legend: [["#dbbce3", "a winning route throws from here"]],
  values: () => throwCells,
  step: (value) => (value > 0 ? 0 : -1),
  words: (value) => data.grid.aims?.[value - 1] ?? "no throw from here was found",
};

/**
 * @param {string} name
 * @param {string} title
 * @param {string} packed
 */
function watchLayer(name, title, packed) {
  return shareLayer(name, title, packed, ["#fbe9c8", "#f7c98b", "#ec9a4e", "#c4601c", "#7a2e00"], "of the time");
}

/**
 * @param {Simulation} simulation
 * @returns {Layer}
 */
function waitLayer({ areas, cells }) {
  const values = unpack(cells);
  const ends = [30, 60, 120, 240, Infinity];
  return {
    name: "waits",
    title: "Longest time with no guard",
    legend: [["#eef4f9", "up to 30 s"], ["#d9e8f4", "1 min"], ["#aed0e9", "2 min"], ["#74aed8", "4 min"], ["#3a83bd", "longer"]],
    values: () => values,
    step: (area) => ends.findIndex((end) => areas[area].wait <= end),
    words: (area) => `${areas[area].name}: up to ${Math.round(areas[area].wait)} s with no guard`,
  };
}

/** @type {Layer} */
const noLayer = { name: "none", title: "None", legend: [], values: () => [], step: () => -1, words: () => "" };

/** @type {Layer[]} */
const layers = data.simulation ? [waitLayer(data.simulation), noLayer] : [
  ...(data.grid.winning === undefined ? [] : [waveLayer]),
  // An analysis that was cut short leaves out what it did not finish.
  ...(data.grid.watched === undefined ? [] : [
    ...(data.grid.standing === undefined ? [watchLayer("watched", "Time watched", data.grid.watched)] : [
      watchLayer("standing", "Time watched, standing", data.grid.standing),
      watchLayer("watched", "Time watched, crouching", data.grid.watched),
    ]),
    safeLayer,
  ]),
  ...(hasRoute && data.grid.winning !== undefined ? [
    shareLayer("winning", "On a winning route", data.grid.winning, ["#d9e8f4", "#aed0e9", "#74aed8", "#3a83bd", "#0f4c81"], "of the time"),
    shareLayer("heat", "Where routes go", data.grid.heat, ["#e9dff0", "#ceb6e0", "#a982c8", "#7d4fa8", "#4a2178"], "of routes"),
  ] : []),
  ...(data.grid.throws === undefined ? [] : [throwLayer]),
  noLayer,
];

const layerCanvas = document.createElement("canvas");
layerCanvas.width = data.grid.columns;
layerCanvas.height = data.grid.rows;

/**
 * A picture of a layer, with a pixel for each cell and the bottom row first.
 * @param {Layer} layer
 * @param {number[]} values
 */
function paintLayer(layer, values) {
  const context = /** @type {CanvasRenderingContext2D} */ (layerCanvas.getContext("2d"));
  const image = context.createImageData(data.grid.columns, data.grid.rows);
  const colours = layer.legend.map(([colour]) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)).concat(255));
  const isFloor = new Set(floorCells);
  values.forEach((value, i) => {
    const colour = colours[layer.step(value)];
    if (!colour) return;
    const cell = floorCells[i];
    // A cell by a wall has no room for the player, and takes its neighbour's colour so that it leaves no gap.
    for (const near of [cell - 1, cell + 1, cell - data.grid.columns, cell + data.grid.columns]) {
      const wraps = Math.abs((near % data.grid.columns) - (cell % data.grid.columns)) > 1;
      if (!wraps && near >= 0 && 4 * near < image.data.length && !isFloor.has(near)) image.data.set(colour, 4 * near);
    }
    image.data.set(colour, 4 * cell);
  });
  context.putImageData(image, 0, 0);
  return layerCanvas;
}
