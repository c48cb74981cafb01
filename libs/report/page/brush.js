// Draws shapes in styles. The map and its key share it, so that they cannot differ.

/** @param {Rings} lines */
function pathOf(lines, isClosed = true) {
  const path = new Path2D();
  for (const line of lines.filter((points) => points.length > 0)) {
    path.moveTo(...line[0]);
    for (const [x, y] of line) path.lineTo(x, y);
    if (isClosed) path.closePath();
  }
  return path;
}

/** Tiles are drawn so many times as large as they are shown, to stay sharp on a dense screen. */
const tileDetail = 3;

/** @type {Record<string, {size: number, turn: number, trace: (context: CanvasRenderingContext2D) => void}>} */
const textures = {
  dotted: { size: 18, turn: -45, trace: (context) => context.arc(9, 9, 2.6, 0, 2 * Math.PI) },
  hatched: { size: 18, turn: -45, trace: (context) => context.rect(7, 0, 4, 18) },
  shaded: { size: 27, turn: 45, trace: (context) => context.rect(12, 0, 1.4, 27) },
  crossed: {
    size: 27,
    turn: 45,
    trace: (context) => {
      context.rect(12, 0, 2, 27);
      context.rect(0, 12, 27, 2);
    },
  },
};

/** @type {Map<string, CanvasPattern>} */
const patterns = new Map();

class Brush {
  /**
   * @param {CanvasRenderingContext2D} context Its y is up.
   * @param {number} pixel How long one is, in the context's units.
   */
  constructor(context, pixel) {
    this.context = context;
    this.pixel = pixel;
  }

  /**
   * @param {string} texture
   * @param {string} colour
   */
  patternOf(texture, colour) {
    const { size, turn, trace } = textures[texture];
    let pattern = patterns.get(texture + colour);
    if (!pattern) {
      const tile = Object.assign(document.createElement("canvas"), { width: size, height: size });
      const context = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
      context.fillStyle = colour;
      trace(context);
      context.fill();
      pattern = /** @type {CanvasPattern} */ (this.context.createPattern(tile, "repeat"));
      patterns.set(texture + colour, pattern);
    }
    pattern.setTransform(new DOMMatrix().scale(this.pixel / tileDetail).rotate(turn));
    return pattern;
  }

  /**
   * @param {Path2D} path
   * @param {Partial<Style>} style
   */
  fill(path, { fill }) {
    if (!fill) return;
    this.context.fillStyle = fill;
    this.context.fill(path);
  }

  /**
   * The texture and the outline, which leave what is under them in sight.
   * @param {Path2D} path
   * @param {Partial<Style>} style
   */
  trace(path, { form, stroke = "", width = 0, dashed, texture }) {
    const { context, pixel } = this;
    if (texture && form === "area") {
      context.fillStyle = this.patternOf(texture, stroke);
      context.fill(path);
    }
    if (width === 0) return;
    context.lineJoin = context.lineCap = "round";
    context.setLineDash(dashed ? [(texture === "dotted" ? 0.1 : width) * pixel, (width + 3) * pixel] : []);
    context.strokeStyle = stroke;
    context.lineWidth = width * pixel;
    context.stroke(path);
  }

  /**
   * @param {Path2D} path
   * @param {Partial<Style>} style
   */
  draw(path, style) {
    this.fill(path, style);
    this.trace(path, style);
  }

  /**
   * Goes under a line that must show on any map.
   * @param {Path2D} path
   * @param {Style} style That of the line.
   */
  halo(path, { width }) {
    this.trace(path, { stroke: paper(), width: width + Math.min(width, 3) });
  }

  /**
   * @param {Point[]} points
   * @param {Partial<Style>} style
   */
  line(points, style) {
    this.trace(pathOf([points], false), style);
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {Style} style
   */
  circle(at, radius, style) {
    const path = new Path2D();
    path.arc(at[0], at[1], Math.max(radius, style.radius * this.pixel), 0, 2 * Math.PI);
    return path;
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {Style} style
   */
  disc(at, radius, style) {
    this.draw(this.circle(at, radius, style), style);
  }

  /**
   * @param {Point} at
   * @param {Style} style
   */
  cross([x, y], style) {
    const arm = 5 * this.pixel;
    for (const rise of [arm, -arm]) this.line([[x - arm, y - rise], [x + arm, y + rise]], style);
  }

  /**
   * A head for a straight line, so many pixels short of its end.
   * @param {Point[]} line
   * @param {Style} style
   */
  arrowHead([from, to], style, short = 10) {
    const turn = Math.atan2(from[1] - to[1], from[0] - to[0]);
    const back = (/** @type {number} */ by, /** @type {number} */ aside) => /** @type {Point} */ ([
      to[0] + this.pixel * (by * Math.cos(turn) - aside * Math.sin(turn)), to[1] + this.pixel * (by * Math.sin(turn) + aside * Math.cos(turn))]);
    this.line([back(short + 9, 4.4), back(short, 0), back(short + 9, -4.4)], style);
  }
}
