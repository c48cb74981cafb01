// Draws the level at one moment.

/**
 * @typedef {object} View
 * @property {Replay} replay
 * @property {Layer} layer
 * @property {Set<string>} overlays
 * @property {number} tick
 * @property {number} zoom
 * @property {Point} pan In metres.
 */

const mostNames = 16;

const canvas = /** @type {HTMLCanvasElement} */ (element("map"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

const extent = openToSight.paths.flat().reduce(
  (box, [x, y]) => ({ left: Math.min(box.left, x), right: Math.max(box.right, x), bottom: Math.min(box.bottom, y), top: Math.max(box.top, y) }),
  { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity });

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
 * Pixels to a metre, and the place that is in the middle of the canvas.
 * @param {View} view
 */
function cameraOf(view) {
  const margin = 48;
  const fit = Math.min((canvas.clientWidth - margin) / (extent.right - extent.left), (canvas.clientHeight - margin) / (extent.top - extent.bottom));
  return { scale: fit * view.zoom, x: (extent.left + extent.right) / 2 + view.pan[0], y: (extent.bottom + extent.top) / 2 + view.pan[1] };
}

const paths = new Map(data.shapes.map((shape) => [shape, pathOf(shape.paths, styles[shape.kind].form === "area")]));
const pathFor = (/** @type {Shape} */ shape) => /** @type {Path2D} */ (paths.get(shape));
/** Darkest first. */
const shades = shapesOf("cover", "shadow").sort((a, b) => a.id - b.id);
/** Goes under a line that must show on any map. */
const halo = { stroke: "#fff", width: 5.5 };

class Painter {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.camera = cameraOf(view);
    this.pixel = 1 / this.camera.scale;
    this.poses = view.replay.tracks.map((track) => poseAt(data.tracks[track], view.tick));
    /** @type {{at: Point, words: string, ink: string}[]} */
    this.labels = [];
  }

  paint() {
    const density = window.devicePixelRatio;
    canvas.width = Math.round(canvas.clientWidth * density);
    canvas.height = Math.round(canvas.clientHeight * density);
    const scale = this.camera.scale * density;
    pen.setTransform(scale, 0, 0, -scale, canvas.width / 2 - this.camera.x * scale, canvas.height / 2 + this.camera.y * scale);
    pen.lineJoin = pen.lineCap = "round";
    this.paintGround();
    this.paintMarks();
    this.paintGuards();
    this.paintRoute();
    paintSounds(this);
    pen.setTransform(density, 0, 0, density, 0, 0);
    this.paintLabels();
    this.paintScale();
  }

  /**
   * @param {Path2D} path
   * @param {Partial<Style>} style
   */
  draw(path, { fill, stroke = "", width = 0, dashed }) {
    if (fill) {
      pen.fillStyle = fill;
      pen.fill(path);
    }
    if (width === 0) return;
    pen.setLineDash(dashed ? [width * this.pixel, (width + 3) * this.pixel] : []);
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
    if (style.form === "disc") this.disc(shape.at, shape.radius, style);
    else this.draw(pathFor(shape), style);
    if (shape.label) this.labels.unshift({ at: shape.at, words: shape.label, ink: style.text });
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
    pen.drawImage(paintLayer(view.layer, view.layer.values(view.replay, view.tick)), corner[0], corner[1], columns * cell, rows * cell);
    pen.restore();
    pen.save();
    // A guard on a wall is cut off only at its far side, and the clip hides the rest.
    pen.clip(pathFor(openToSight));
    if (view.overlays.has("cones")) this.paintCones();
    this.paintPass("terrain");
    pen.restore();
  }

  /** Each shade takes in those before it, so the ground is cut into bands, in each of which guards see so far. */
  paintCones() {
    const across = Math.hypot(extent.right - extent.left, extent.top - extent.bottom);
    [...shades, openToSight].forEach((shade, band) => {
      if (shade.kind === "cover") return;
      const ground = new Path2D(pathFor(shade));
      if (band > 0) ground.addPath(pathFor(shades[band - 1]));
      pen.save();
      pen.clip(ground, "evenodd");
      data.guards.forEach((guard, i) => {
        const cone = visibleFan(this.poses[i], guard.fov, Math.min(guard.range * (data.sights[band] ?? 1), across));
        this.draw(pathOf([cone, visibleFan(this.poses[i], 360, Math.min(guard.touch, across))]), styles.cone);
      });
      pen.restore();
    });
  }

  paintGuards() {
    const { view } = this;
    data.guards.forEach((guard, i) => {
      const track = data.tracks[view.replay.tracks[i]];
      if (view.overlays.has("paths"))
        this.line(Array.from({ length: track.length / 4 }, (_, n) => [track[4 * n + 1], track[4 * n + 2]]), styles.patrol);
      const { x, y, facing } = this.poses[i];
      const turn = (facing * Math.PI) / 180;
      this.line([[x, y], [x + 11 * this.pixel * Math.cos(turn), y + 11 * this.pixel * Math.sin(turn)]], { stroke: styles.guard.fill, width: 3 });
      this.disc([x, y], 0, styles[guard.kind]);
      if (data.guards.length <= mostNames) this.labels.push({ at: [x, y], words: guard.id, ink: styles[guard.kind].text });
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
    const { x, y } = playerAt(replay, tick);
    const placesOf = (/** @type {Replay["route"]} */ keyframes) => keyframes.map((k) => /** @type {Point} */ ([k[1], k[2]]));
    this.line(placesOf(replay.route), halo);
    this.line(placesOf(replay.route), { ...styles.route, width: 2, dashed: true });
    this.line([...placesOf(replay.route.filter((keyframe) => keyframe[0] <= tick)), [x, y]], styles.route);
    this.disc([x, y], data.radius, styles.player);
  }

  paintLabels() {
    if (!this.view.overlays.has("names")) return;
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";
    /** @type {number[][]} */
    const taken = [];
    for (const label of this.labels) {
      const letters = [...label.words];
      const words = letters.length > 32 ? `${letters.slice(0, 31).join("")}…` : label.words;
      const width = pen.measureText(words).width + 8;
      const x = canvas.clientWidth / 2 + (label.at[0] - this.camera.x) * this.camera.scale;
      const y = canvas.clientHeight / 2 - (label.at[1] - this.camera.y) * this.camera.scale;
      if (x < 0 || y < 0 || x > canvas.clientWidth || y > canvas.clientHeight) continue;
      const left = Math.max(2, Math.min(x - width / 2, canvas.clientWidth - width - 2));
      const top = [y - 28, y + 12, y - 46, y + 30].find((t) => t > 0 && t < canvas.clientHeight - 16 &&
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
