// Where on the canvas each storey is shown.

const canvas = /** @type {HTMLCanvasElement} */ (element("map"));

const hasStoreys = data.storeys.length > 1;
const storeyNamePixels = 24;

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
 * The pixels to a metre at which the whole of a storey fits its panel.
 * @param {View} view
 */
function fittingScale(view) {
  const [{ width, height }] = panelsOf(view);
  const margin = Math.min(40, width / 18, height / 10);
  const above = hasStoreys ? 2 * storeyNamePixels : margin;
  return Math.max(1e-6, Math.min((width - margin) / (extent.right - extent.left), (height - above) / (extent.top - extent.bottom)));
}

/**
 * Pixels to a metre in a panel, and the place that it would show in the middle of the canvas.
 * @param {View} view
 */
function cameraOf(view, panel = panelsOf(view)[0]) {
  const scale = view.zoom * fittingScale(view);
  return {
    scale,
    x: (extent.left + extent.right) / 2 + data.storeys[panel.storey].offset + view.pan[0] + (canvas.clientWidth / 2 - panel.left - panel.width / 2) / scale,
    y: (extent.bottom + extent.top) / 2 + view.pan[1] - (canvas.clientHeight / 2 - panel.top - panel.height / 2) / scale,
  };
}

/**
 * What is shown at a pixel of the canvas.
 * @param {View} view
 * @param {Point} pixel
 * @returns {{storey: number, at: Point}}
 */
function placeAt(view, [across, down]) {
  const panels = panelsOf(view);
  const panel = panels.filter(({ left, top }) => across >= left && down >= top).pop() ?? panels[0];
  const { x, y, scale } = cameraOf(view, panel);
  return { storey: panel.storey, at: [x + (across - canvas.clientWidth / 2) / scale, y - (down - canvas.clientHeight / 2) / scale] };
}

/** In one column, the canvas has the shape of what it shows. */
function shapeCanvas() {
  const { columns, rows } = gridFor(data.storeys.length, 1, 1);
  element("glass").style.setProperty("--shape", String((columns * (extent.right - extent.left)) / (rows * (extent.top - extent.bottom))));
}
