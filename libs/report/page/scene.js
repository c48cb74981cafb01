// Draws the level at one moment.

/**
 * @typedef {object} View
 * @property {Replay} replay
 * @property {Layer} layer
 * @property {Set<string>} overlays
 * @property {number | null} storey With none, all are shown.
 * @property {number} tick
 * @property {number} zoom
 * @property {Point} pan In metres.
 */

const mostNames = 16;
/** A mark that is out of use is not as faint as a wall that is not there. */
const idleMarkOpacity = 0.45;
const labelledAbove = ["lock", "gate", "barrier", "screen"];

const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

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

/**
 * A head for a straight line, a little short of its end.
 * @param {Point[]} line
 * @param {number} size
 * @returns {Rings}
 */
function arrowHead([from, to], size) {
  const turn = Math.atan2(from[1] - to[1], from[0] - to[0]);
  const back = (/** @type {number} */ by, /** @type {number} */ aside) =>
    /** @type {Point} */ ([to[0] + by * Math.cos(turn + aside), to[1] + by * Math.sin(turn + aside)]);
  return [[back(2 * size, 0.22), back(size, 0), back(2 * size, -0.22)]];
}

const paths = new Map(data.shapes.map((shape) => [shape, pathOf(shape.paths, ["area", "disc"].includes(styles[shape.kind].form))]));
const pathFor = (/** @type {Shape} */ shape) => /** @type {Path2D} */ (paths.get(shape));
/** Darkest first. */
const shades = shapesOf("cover", "shadow").sort((a, b) => (a.sight ?? -1) - (b.sight ?? -1));
/** Goes under a line that must show on any map. */
const halo = { stroke: "#fff", width: 5.5 };

/** @type {Map<string, CanvasPattern>} */
const patterns = new Map();

/**
 * A texture in a colour, for a pen with which a pixel is so long.
 * @param {string} texture
 * @param {string} colour
 * @param {number} pixel
 */
function patternOf(texture, colour, pixel) {
  let pattern = patterns.get(texture + colour);
  if (!pattern) {
    // It is drawn larger than it is shown, to stay sharp on a dense screen.
    const tile = Object.assign(document.createElement("canvas"), { width: 18, height: 18 });
    const context = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
    context.fillStyle = colour;
    if (texture === "dotted") context.arc(9, 9, 2.6, 0, 2 * Math.PI);
    else context.rect(7, 0, 4, 18);
    context.fill();
    pattern = /** @type {CanvasPattern} */ (pen.createPattern(tile, "repeat"));
    patterns.set(texture + colour, pattern);
  }
  pattern.setTransform(new DOMMatrix().scale(pixel / 3).rotate(-45));
  return pattern;
}

/** @param {View} view */
function paintScene(view) {
  canvas.width = Math.round(canvas.clientWidth * window.devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * window.devicePixelRatio);
  const layer = paintLayer(view.layer, view.layer.values(view.replay, view.tick));
  const painters = panelsOf(view).map((panel) => new Painter(view, panel, layer));
  for (const painter of painters) painter.paint();
  painters[0].paintScale();
}

/** Paints one storey. */
class Painter {
  /**
   * @param {View} view
   * @param {Panel} panel
   * @param {HTMLCanvasElement} layer
   */
  constructor(view, panel, layer) {
    this.view = view;
    this.panel = panel;
    this.layer = layer;
    this.camera = cameraOf(view, panel);
    this.pixel = 1 / this.camera.scale;
    this.facts = factsAt(view.replay, view.tick);
    this.poses = posesAt(view.replay, view.tick).map((pose) => (pose && storeyAt(pose.x) === panel.storey ? pose : null));
    /** @type {{at: Point, words: string, ink: string}[]} */
    this.labels = [];
  }

  /**
   * @param {Point} at
   * @returns {Point}
   */
  pixelOf([x, y]) {
    return [canvas.clientWidth / 2 + (x - this.camera.x) * this.camera.scale, canvas.clientHeight / 2 - (y - this.camera.y) * this.camera.scale];
  }

  /** Keeps the pen in the panel, and off the storeys that lie beside this one in the plane. */
  clip() {
    const { storey, left, top, width, height } = this.panel;
    const from = Math.max(left, this.pixelOf([data.storeys[storey - 1]?.east ?? -Infinity, 0])[0]);
    const to = Math.min(left + width, this.pixelOf([data.storeys[storey].east ?? Infinity, 0])[0]);
    pen.beginPath();
    pen.rect(from, top, Math.max(0, to - from), height);
    pen.clip();
  }

  paint() {
    const density = window.devicePixelRatio;
    const scale = this.camera.scale * density;
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.save();
    this.clip();
    pen.setTransform(scale, 0, 0, -scale, canvas.width / 2 - this.camera.x * scale, canvas.height / 2 + this.camera.y * scale);
    pen.lineJoin = pen.lineCap = "round";
    this.paintGround();
    this.paintMarks();
    paintEarshots(this);
    this.paintGuards();
    this.paintRoute();
    paintFallen(this);
    this.paintPlayer();
    paintSounds(this);
    pen.restore();
    this.paintLabels();
    this.paintName();
  }

  /**
   * @param {Path2D} path
   * @param {Partial<Style>} style
   */
  draw(path, { fill, stroke = "", width = 0, dashed, texture }) {
    for (const paint of fill ? [fill, ...(texture ? [patternOf(texture, stroke, this.pixel)] : [])] : []) {
      pen.fillStyle = paint;
      pen.fill(path);
    }
    if (width === 0) return;
    pen.setLineDash(dashed ? [(texture === "dotted" ? 0.1 : width) * this.pixel, (width + 3) * this.pixel] : []);
    pen.strokeStyle = stroke;
    pen.lineWidth = width * this.pixel;
    pen.stroke(path);
  }

  /**
   * @param {Point[]} points
   * @param {Partial<Style>} style
   */
  line(points, style) {
    this.draw(pathOf([points], false), style);
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {Style} style
   */
  disc(at, radius, style) {
    const path = new Path2D();
    path.arc(at[0], at[1], Math.max(radius, style.radius * this.pixel), 0, 2 * Math.PI);
    this.draw(path, style);
  }

  /** @param {Shape} shape */
  paintShape(shape) {
    const style = styles[shape.kind];
    const isOn = isActive(shape, this.facts);
    if (!isOn && !shape.leaves) pen.globalAlpha = style.pass === "marks" ? idleMarkOpacity : data.faint;
    if (shape.paths.length === 0) this.disc(shape.at, shape.radius, style);
    else this.draw(!isOn && shape.leaves ? pathOf(shape.leaves, false) : pathFor(shape), style);
    if (style.form === "arrow") this.draw(pathOf(arrowHead(shape.paths[0], 10 * this.pixel), false), style);
    pen.globalAlpha = 1;
    /** @type {Point} A label would hide a door or a thin wall, so it goes above. */
    const at = labelledAbove.includes(shape.kind) ? [shape.at[0], Math.max(...shape.paths[0].map(([, y]) => y)) - 8 * this.pixel] : shape.at;
    const label = { at, words: `${shape.label} ${shape.remark ?? ""}`.trim(), ink: style.text || styles.note.text };
    if (shape.label) this.labels.unshift(label);
    else if (shape.remark) this.labels.push(label);
  }

  /** @param {string} pass */
  paintPass(pass) {
    for (const shape of data.shapes.filter(({ kind }) => styles[kind].pass === pass)) this.paintShape(shape);
  }

  paintGround() {
    const { view } = this;
    this.paintPass("ground");
    pen.save();
    pen.clip(pathFor(floor));
    pen.imageSmoothingEnabled = false;
    const { corner, cell, columns, rows } = data.grid;
    pen.drawImage(this.layer, corner[0], corner[1], columns * cell, rows * cell);
    pen.restore();
    pen.save();
    // A guard on a wall is cut off only at its far side, and the clip hides the rest.
    pen.clip(pathFor(openToSight));
    if (view.overlays.has("cones")) this.paintCones();
    this.paintPass("terrain");
    pen.restore();
  }

  /**
   * Paints in each of some shapes, less those before it, and then with no shape in all that is left.
   * @param {Shape[]} shapes
   * @param {(shape?: Shape) => void} paintIn
   */
  paintByBand(shapes, paintIn) {
    pen.save();
    for (const shape of shapes.filter((one) => isActive(one, this.facts))) {
      pen.save();
      pen.clip(pathFor(shape));
      paintIn(shape);
      pen.restore();
      const rest = new Path2D(pathFor(openToSight));
      rest.addPath(pathFor(shape));
      pen.clip(rest, "evenodd");
    }
    paintIn();
    pen.restore();
  }

  /**
   * For each guard who is watching: what it sees of a player who stands and of one who crouches, and of the first alone.
   * @param {number} sight The share of their range that reaches.
   */
  conesTo(sight) {
    const across = Math.hypot(extent.right - extent.left, extent.top - extent.bottom);
    const highEdges = sightEdgesWith(this.facts, false);
    const lowEdges = sightEdgesWith(this.facts, true);
    return data.guards.flatMap((guard, i) => {
      const pose = this.poses[i];
      if (!pose || !isActive(guard, this.facts)) return [];
      const cone = (/** @type {Edge[]} */ edges, /** @type {number} */ range) => visibleFan(edges, pose, guard.fov, Math.min(range * sight, across));
      const touch = (/** @type {Edge[]} */ edges) => visibleFan(edges, pose, 360, Math.min(guard.touch, across));
      const high = cone(highEdges, guard.range);
      const standing = pathOf([high, touch(highEdges)]);
      if (!hasZones) return [{ standing, crouching: standing, far: new Path2D() }];
      const hole = cone(lowEdges, Math.min(guard.crouchRange, guard.range)).reverse();
      return [{ standing, crouching: pathOf([cone(lowEdges, guard.crouchRange), touch(lowEdges)]), far: pathOf([high, hole]) }];
    });
  }

  /** The ground is cut into bands, from the darkest on, in each of which guards see so far. */
  paintCones() {
    /** @type {Map<number, ReturnType<Painter["conesTo"]>>} */
    const bySight = new Map();
    // An outline would show along the sides that the two zones share.
    const farStyle = { ...styles.far_cone, width: 0 };
    this.paintByBand(hasZones ? shapesOf("low_cover") : [], (lowCover) => this.paintByBand(shades, (shade) => {
      const sight = shade ? shade.sight : 1;
      if (sight === undefined) return;
      if (!bySight.has(sight)) bySight.set(sight, this.conesTo(sight));
      for (const { standing, crouching, far } of bySight.get(sight) ?? []) {
        if (hasZones) this.draw(lowCover ? standing : far, farStyle);
        if (!lowCover) this.draw(crouching, styles.cone);
      }
    }));
  }

  paintGuards() {
    const { view } = this;
    data.guards.forEach((guard, i) => {
      const track = view.replay.tracks[i];
      if (view.overlays.has("paths")) this.draw(pathOf(walksOf(data.tracks[track], data.trips[track]), false), styles.patrol);
      const pose = this.poses[i];
      if (!pose) return;
      const { x, y, facing } = pose;
      paintKeysOf(this, guard, [x, y]);
      pen.globalAlpha = isActive(guard, this.facts) ? 1 : idleMarkOpacity;
      const turn = (facing * Math.PI) / 180;
      this.line([[x, y], [x + 11 * this.pixel * Math.cos(turn), y + 11 * this.pixel * Math.sin(turn)]], { stroke: styles.guard.fill, width: 3 });
      this.disc([x, y], 0, styles[guard.kind]);
      pen.globalAlpha = 1;
      if (data.guards.length <= mostNames) this.labels.push({ at: [x, y], words: `${guard.id} ${guard.remark}`.trim(), ink: styles[guard.kind].text });
    });
  }

  paintMarks() {
    const { view } = this;
    if (view.overlays.has("paths")) this.paintPass("on_request");
    if (view.replay.note) this.paintShape(view.replay.note);
    this.paintPass("marks");
    for (const gate of view.overlays.has("gates") ? data.gates : []) {
      this.line([gate.from, gate.to], halo);
      this.line([gate.from, gate.to], { ...styles.note, width: 2.5, dashed: true });
    }
    for (const stop of view.layer === waveLayer ? data.stops.slice(0, 6) : [])
      this.labels.unshift({ at: stop.at, words: `kept out by ${data.guards[stop.guard].id}`, ink: "#7a2e00" });
  }

  paintRoute() {
    const { replay, tick } = this.view;
    if (replay.route.length === 0) return;
    const track = playerTrack(replay);
    const whole = pathOf(walksOf(track, replay.trips), false);
    paintGlimpses(this);
    this.draw(whole, halo);
    if (replay.paces.length > 0) {
      paintPaces(this);
    } else {
      this.draw(whole, { ...styles.route, width: 2, dashed: true });
      this.draw(pathOf(walksOf(track, replay.trips, tick), false), styles.route);
    }
    paintThrows(this);
  }

  paintPlayer() {
    const { replay, tick } = this.view;
    if (replay.route.length === 0 || tripAt(replay.trips, tick)) return;
    const { x, y } = poseAt(playerTrack(replay), tick);
    this.disc([x, y], data.radius, styles.player);
  }

  paintName() {
    const { storey, left, top, width, height } = this.panel;
    if (!data.storeys[storey].name) return;
    pen.font = "bold 13px system-ui, sans-serif";
    pen.textBaseline = "middle";
    pen.fillStyle = styles.solid.fill;
    pen.fillRect(left, top, Math.min(pen.measureText(data.storeys[storey].name).width + 20, width), storeyNamePixels);
    pen.fillStyle = pen.strokeStyle = "#fff";
    pen.fillText(data.storeys[storey].name, left + 10, top + storeyNamePixels / 2 + 2, width - 20);
    if (hasStoreys && this.view.storey === null) pen.strokeRect(left, top, width, height);
  }

  paintLabels() {
    if (!this.view.overlays.has("names")) return;
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";
    /** @type {number[][]} */
    const taken = [];
    const { panel } = this;
    const right = panel.left + panel.width;
    const bottom = panel.top + panel.height;
    for (const label of this.labels) {
      const letters = [...label.words];
      const words = letters.length > 40 ? `${letters.slice(0, 39).join("")}…` : label.words;
      const width = pen.measureText(words).width + 8;
      const [x, y] = this.pixelOf(label.at);
      if (storeyAt(label.at[0]) !== panel.storey || x < panel.left || y < panel.top || x > right || y > bottom) continue;
      const left = Math.max(panel.left + 2, Math.min(x - width / 2, right - width - 2));
      const top = [y - 28, y + 12, y - 46, y + 30].find((t) => t > panel.top && t < bottom - 16 &&
        taken.every(([l, other, w]) => l > left + width || left > l + w || Math.abs(other - t) > 16));
      if (top === undefined) continue;
      taken.push([left, top, width]);
      pen.fillStyle = "#ffffffe8";
      pen.fillRect(left, top, width, 16);
      pen.fillStyle = label.ink;
      pen.fillText(words, left + 4, top + 8.5);
    }
  }

  paintScale() {
    const most = 110 * this.pixel;
    const power = 10 ** Math.floor(Math.log10(most));
    const metres = power * (5 * power <= most ? 5 : 2 * power <= most ? 2 : 1);
    const y = canvas.clientHeight - 11;
    pen.fillStyle = styles.solid.fill;
    pen.fillRect(0, y - 11, 64 + metres * this.camera.scale, 22);
    pen.fillStyle = "#fff";
    pen.fillRect(10, y - 1, metres * this.camera.scale, 2);
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";
    pen.fillText(`${Number(metres.toPrecision(1))} m`, 16 + metres * this.camera.scale, y);
  }
}
