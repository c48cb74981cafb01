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

const inks = {
  floor: "#f6f3ec", fence: "#9aa3ae", curtain: "#7a8f5c99", cover: "#3f7d4e66", shadow: "#39424f38", cone: "#f0a02066",
  guard: "#d55e00", player: "#0072b2", goal: "#00785a", distraction: "#9c3f86", alarm: "#c1121f", text: "#1f2733",
};
/** @type {Record<string, string>} */
const markInks = {
  start: inks.player, goal: inks.goal, objective: inks.goal, distraction: inks.distraction, earshot: inks.distraction,
  alarm: inks.alarm, note: inks.text,
};
const mostNames = 16;

const canvas = /** @type {HTMLCanvasElement} */ (element("map"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

const extent = (data.open || data.floor).flat().reduce(
  (box, [x, y]) => ({ left: Math.min(box.left, x), right: Math.max(box.right, x), bottom: Math.min(box.bottom, y), top: Math.max(box.top, y) }),
  { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity });

/** @param {Rings} rings */
function pathOf(rings) {
  const path = new Path2D();
  for (const ring of rings) {
    ring.forEach(([x, y], i) => (i === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
    path.closePath();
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

const paths = {
  floor: pathOf(data.floor), open: pathOf(data.open || data.floor), curtains: pathOf(data.curtains),
  shades: data.shades.map((shade) => pathOf(shade.rings)),
};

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
    this.paintGuards();
    this.paintMarks();
    this.paintRoute();
    paintSounds(this);
    pen.setTransform(density, 0, 0, density, 0, 0);
    this.paintLabels();
    this.paintScale();
  }

  /**
   * @param {Path2D} path
   * @param {string} ink
   */
  fill(path, ink) {
    pen.fillStyle = ink;
    pen.fill(path);
  }

  /**
   * @param {Point[]} points
   * @param {string} ink
   * @param {number} width In pixels, as `dashes` are.
   * @param {number[]} dashes
   */
  line(points, ink, width, dashes = []) {
    pen.beginPath();
    points.forEach(([x, y]) => pen.lineTo(x, y));
    this.stroke(ink, width, dashes);
  }

  /**
   * @param {string} ink
   * @param {number} width
   * @param {number[]} dashes
   */
  stroke(ink, width, dashes) {
    pen.setLineDash(dashes.map((dash) => dash * this.pixel));
    pen.strokeStyle = ink;
    pen.lineWidth = width * this.pixel;
    pen.stroke();
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {string} inside
   * @param {string} rim
   * @param {number[]} dashes
   */
  disc(at, radius, inside, rim, dashes = []) {
    pen.beginPath();
    pen.arc(at[0], at[1], Math.max(radius, 6 * this.pixel), 0, 2 * Math.PI);
    pen.fillStyle = inside;
    pen.fill();
    this.stroke(rim, 1.8, dashes);
  }

  paintGround() {
    const { view } = this;
    this.fill(paths.open, inks.fence);
    this.fill(paths.floor, inks.floor);
    pen.save();
    pen.clip(paths.floor);
    pen.imageSmoothingEnabled = false;
    const { corner, cell, columns, rows } = data.grid;
    pen.drawImage(paintLayer(view.layer, view.layer.values(view.replay, view.tick)), corner[0], corner[1], columns * cell, rows * cell);
    pen.restore();
    pen.save();
    // A guard on a wall is cut off only at its far side, and the clip hides the rest.
    pen.clip(paths.open);
    if (view.overlays.has("cones")) this.paintCones();
    data.shades.forEach((shade, i) => this.fill(paths.shades[i], shade.hides ? inks.cover : inks.shadow));
    this.fill(paths.curtains, inks.curtain);
    pen.restore();
  }

  /** Each shade takes in those before it, so the ground is cut into bands, in each of which guards see so far. */
  paintCones() {
    const across = Math.hypot(extent.right - extent.left, extent.top - extent.bottom);
    [...data.shades, { hides: false, sight: 1 }].forEach((shade, band) => {
      if (shade.hides) return;
      const ground = new Path2D(paths.shades[band] || paths.open);
      if (band > 0) ground.addPath(paths.shades[band - 1]);
      pen.save();
      pen.clip(ground, "evenodd");
      data.guards.forEach((guard, i) => {
        const cone = visibleFan(this.poses[i], guard.fov, Math.min(guard.range * shade.sight, across));
        this.fill(pathOf([cone, visibleFan(this.poses[i], 360, Math.min(guard.touch, across))]), inks.cone);
      });
      pen.restore();
    });
  }

  paintGuards() {
    const { view } = this;
    data.guards.forEach((guard, i) => {
      const track = data.tracks[view.replay.tracks[i]];
      if (view.overlays.has("paths"))
        this.line(Array.from({ length: track.length / 4 }, (_, n) => [track[4 * n + 1], track[4 * n + 2]]), "#d55e0099", 1.2);
      const { x, y, facing } = this.poses[i];
      const turn = (facing * Math.PI) / 180;
      this.line([[x, y], [x + 11 * this.pixel * Math.cos(turn), y + 11 * this.pixel * Math.sin(turn)]], inks.guard, 3);
      this.disc([x, y], 0, guard.camera ? "#fff" : inks.guard, guard.camera ? inks.guard : "#fff");
      if (data.guards.length <= mostNames) this.labels.push({ at: [x, y], words: guard.id, ink: "#a04000" });
    });
  }

  paintMarks() {
    const { view } = this;
    for (const mark of view.replay.note ? [view.replay.note, ...data.marks] : data.marks) {
      const ink = markInks[mark.kind];
      const isFaint = mark.kind === "earshot" || mark.kind === "note";
      if (mark.kind === "earshot" && !view.overlays.has("paths")) continue;
      this.disc(mark.at, mark.kind === "note" ? 13 * this.pixel : mark.radius, ink + (isFaint ? "00" : "44"), ink,
        ["objective", "earshot", "alarm"].includes(mark.kind) ? [3, 4] : []);
      if (mark.id) this.labels.unshift({ at: mark.at, words: mark.id, ink });
    }
    for (const gate of view.overlays.has("gates") ? data.gates : []) {
      this.line([gate.from, gate.to], "#fff", 6);
      this.line([gate.from, gate.to], inks.text, 3, [1, 5]);
    }
    for (const stop of view.layer === waveLayer ? data.stops.slice(0, 6) : [])
      this.labels.unshift({ at: stop.at, words: `kept out by ${data.guards[stop.guard].id}`, ink: "#7a2e00" });
  }

  paintRoute() {
    const { replay, tick } = this.view;
    if (replay.route.length === 0) return;
    const { x, y } = playerAt(replay, tick);
    const placesOf = (/** @type {Replay["route"]} */ keyframes) => keyframes.map((k) => /** @type {Point} */ ([k[1], k[2]]));
    this.line(placesOf(replay.route), "#fff", 5);
    this.line(placesOf(replay.route), "#003f66", 1.8, [4, 5]);
    this.line([...placesOf(replay.route.filter((keyframe) => keyframe[0] <= tick)), [x, y]], "#003f66", 3);
    this.disc([x, y], Math.max(data.radius, 7 * this.pixel), inks.player, "#fff");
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
    pen.fillStyle = "#39424f";
    pen.fillRect(0, y - 11, 64 + metres * this.camera.scale, 22);
    pen.fillStyle = "#fff";
    pen.fillRect(10, y - 1, metres * this.camera.scale, 2);
    pen.font = "12px system-ui, sans-serif";
    pen.textBaseline = "middle";
    pen.fillText(`${Number(metres.toPrecision(1))} m`, 16 + metres * this.camera.scale, y);
  }
}
