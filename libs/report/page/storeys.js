// Where on the canvas each storey is shown.

const canvas = /** @type {HTMLCanvasElement} */ (element("map"));

const hasStoreys = data.storeys.length > 1;
const storeyNamePixels = 22;

/** Of all the floors laid over one another, so that what is above something is shown in the same spot. */
const extent = {
  left: Math.min(...data.storeys.map(({ low, offset }) => low[0] - offset)),
  right: Math.max(...data.storeys.map(({ high, offset }) => high[0] - offset)),
  bottom: Math.min(...data.storeys.map(({ low }) => low[1])),
  top: Math.max(...data.storeys.map(({ high }) => high[1])),
};

/** @param {number} x */
function storeyAt(x) {
  return data.storeys.findIndex(({ east = Infinity }) => x <= east);
}

/**
 * The grid in which some storeys are largest, in a space of some width and height.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 */
function gridFor(count, width, height) {
  const grids = Array.from({ length: count }, (_, i) => ({ columns: i + 1, rows: Math.ceil(count / (i + 1)) }));
  const fit = (/** @type {{columns: number, rows: number}} */ { columns, rows }) =>
    Math.min(width / columns / (extent.right - extent.left), height / rows / (extent.top - extent.bottom));
  return grids.reduce((best, grid) => (fit(grid) > fit(best) ? grid : best));
}

/** @typedef {{storey: number, left: number, top: number, width: number, height: number}} Panel In pixels. */

/**
 * @param {View} view
 * @returns {Panel[]}
 */
function panelsOf(view) {
  const shown = view.storey === null ? data.storeys.map((_, storey) => storey) : [view.storey];
  const { columns, rows } = gridFor(shown.length, canvas.clientWidth, canvas.clientHeight);
  const width = canvas.clientWidth / columns;
  const height = canvas.clientHeight / rows;
  return shown.map((storey, i) => ({ storey, left: (i % columns) * width, top: Math.floor(i / columns) * height, width, height }));
}

/**
 * Pixels to a metre in a panel, and the place that it would show in the middle of the canvas.
 * @param {View} view
 */
function cameraOf(view, panel = panelsOf(view)[0]) {
  const margin = Math.min(48, panel.width / 4, panel.height / 4);
  const scale = view.zoom * Math.min((panel.width - margin) / (extent.right - extent.left), (panel.height - margin) / (extent.top - extent.bottom));
  return {
    scale,
    x: (extent.left + extent.right) / 2 + data.storeys[panel.storey].offset + view.pan[0] + (canvas.clientWidth / 2 - panel.left - panel.width / 2) / scale,
    y: (extent.bottom + extent.top) / 2 + view.pan[1] - (canvas.clientHeight / 2 - panel.top - panel.height / 2) / scale,
  };
}

/**
 * Gives the canvas the shape of what it shows.
 * @param {View} view
 */
function shapeCanvas(view) {
  const { columns, rows } = gridFor(view.storey === null ? data.storeys.length : 1, 5, 4);
  canvas.style.aspectRatio = String(Math.max(1, (columns * (extent.right - extent.left)) / (rows * (extent.top - extent.bottom))));
}
