// Draws the level at one moment. A layer's colours go over the fills of the ground that the player can walk on, and
// under its textures and outlines, so that neither changes the other.

/** A mark that is out of use is not as faint as a wall that is not there. */
const idleShare = 0.45;
/** The player cannot be in these, so they hide nothing of a layer. */
const obstacles = ["low_wall", "fence", "wall", "barrier", "gate", "trap"];
const labelledAbove = ["lock", "gate", "barrier", "screen"];
/** In pixels. A larger mark would hide too much of a layer, and is filled under it. */
const largestSolidMark = 24;
/** In pixels to a metre. With fewer, the names of doors would crowd out the rest. */
const doorNameScale = 15;
/** In a simulation, a chosen guard's path is shown for so many seconds each way. */
const trailSeconds = 20;

const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

const paths = new Map(data.shapes.map((shape) => [shape, pathOf(shape.paths, ["area", "disc"].includes(styles[shape.kind].form))]));
const pathFor = (/** @type {Shape} */ shape) => /** @type {Path2D} */ (paths.get(shape));
/** Darkest first. */
const shades = shapesOf("cover", "shadow").sort((a, b) => (a.sight ?? -1) - (b.sight ?? -1));

/** @param {View} view */
function paintScene(view) {
  canvas.width = Math.round(canvas.clientWidth * window.devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * window.devicePixelRatio);
  // The page has the same colour behind it, but a print or a copy of the picture would not.
  pen.fillStyle = styles.solid.fill;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const panel of panelsOf(view)) new Painter(view, panel).paint();
}

/**
 * That of the chosen finding. With none, it is empty.
 * @param {View} view
 * @returns {Cue}
 */
function cueOf({ cue }) {
  return cue === null ? {} : data.cues[cue];
}

/**
 * The place of the chosen finding: its own, or else the player's at its moment.
 * @param {View} view
 * @returns {Point | undefined}
 */
function spotlightOf(view) {
  const { at, tick } = cueOf(view);
  const player = tick === undefined ? null : playerAt(view.replay, tick);
  return at ?? (player ? [player.x, player.y] : undefined);
}

/** Paints one storey. */
class Painter extends Brush {
  /**
   * @param {View} view
   * @param {Panel} panel
   */
  constructor(view, panel) {
    const camera = cameraOf(view, panel);
    super(pen, 1 / camera.scale);
    this.view = view;
    this.panel = panel;
    this.camera = camera;
    this.facts = factsAt(view.replay, view.tick);
    this.poses = posesAt(view.replay, view.tick).map((pose) => (pose && storeyAt(pose.x) === panel.storey ? pose : null));
    this.player = playerAt(view.replay, view.tick);
    this.labels = new Labels(panel, (at) => this.pixelOf(at));
    /** @type {Map<number, ReturnType<Painter["conesTo"]>>} By the share of their range that reaches. */
    this.cones = new Map();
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

  /** @param {"pixels" | "metres"} unit */
  measureIn(unit) {
    const density = window.devicePixelRatio;
    const scale = this.camera.scale * density;
    if (unit === "pixels") pen.setTransform(density, 0, 0, density, 0, 0);
    else pen.setTransform(scale, 0, 0, -scale, canvas.width / 2 - this.camera.x * scale, canvas.height / 2 + this.camera.y * scale);
  }

  paint() {
    const hasNames = this.view.overlays.has("names");
    this.measureIn("pixels");
    pen.save();
    this.clip();
    this.measureIn("metres");
    this.paintGround();
    this.paintMarks();
    eachEarshot(this, (at, radius, style) => this.trace(this.circle(at, radius, style), style));
    this.paintPaths();
    this.paintRoute();
    this.paintGuards();
    paintFallen(this);
    paintSounds(this);
    this.paintPlayer();
    this.measureIn("pixels");
    if (hasNames) this.labels.paintRooms();
    this.measureIn("metres");
    this.paintSpotlight();
    pen.restore();
    this.paintName();
    if (hasNames) this.labels.paint();
  }

  /**
   * @param {Shape} shape
   * @returns {Style} As it looks now.
   */
  styleOf(shape) {
    const style = styles[shape.kind];
    if (isActive(shape, this.facts) || shape.leaves) return style;
    if (style.pass !== "terrain") return faded(style, idleShare);
    return faded({ ...styles.absent, stroke: style.stroke || style.fill }, idleShare + data.faint);
  }

  /** @param {Shape} shape */
  outlineOf(shape) {
    if (shape.paths.length === 0) return this.circle(shape.at, shape.radius, styles[shape.kind]);
    return shape.leaves && !isActive(shape, this.facts) ? pathOf(shape.leaves, false) : pathFor(shape);
  }

  /** @param {Shape} shape */
  isFilledUnderLayer({ kind, paths: rings, radius }) {
    if (styles[kind].pass === "marks") return rings.length > 0 || radius > largestSolidMark * this.pixel;
    return styles[kind].pass === "terrain" && !obstacles.includes(kind);
  }

  /** @param {Shape} shape */
  paintShape(shape) {
    const style = this.styleOf(shape);
    const outline = this.outlineOf(shape);
    if (!this.isFilledUnderLayer(shape)) this.fill(outline, style);
    this.trace(outline, style);
    if (style.form === "arrow") this.arrowHead(shape.paths[0], style);
    this.addLabel(shape);
  }

  /** @param {Shape} shape */
  addLabel({ kind, label, remark = "", paths: rings, at, radius }) {
    if (!label && !remark) return;
    const words = `${label || (styles[kind].form === "area" ? styles[kind].legend.replace(" at times", "") : "")} ${remark}`.trim();
    const ink = styles[kind].text || styles.note.text;
    const order = label ? rank.place : rank.remark;
    // A label would hide a door or a thin wall, so it goes above.
    if (labelledAbove.includes(kind)) return this.labels.add([at[0], Math.max(...rings[0].map(([, y]) => y))], words, ink, order, 1);
    const clearance = Math.min(Math.max(radius / this.pixel, styles[kind].radius), largestSolidMark);
    this.labels.keepClear(at, clearance);
    this.labels.add(at, words, ink, order, clearance);
  }

  /** @param {string} pass */
  paintPass(pass) {
    for (const shape of data.shapes.filter(({ kind }) => styles[kind].pass === pass)) this.paintShape(shape);
  }

  /** @param {string} pass */
  fillPass(pass) {
    for (const shape of data.shapes.filter((one) => styles[one.kind].pass === pass && this.isFilledUnderLayer(one)))
      this.fill(this.outlineOf(shape), this.styleOf(shape));
  }

  paintGround() {
    const hasCones = this.view.overlays.has("cones");
    const isSolid = Boolean(this.view.layer.liesUnderCones);
    // An outline would show along the sides that the two zones share.
    const farStyle = { ...styles.far_cone, width: 0 };
    this.paintPass("ground");
    pen.save();
    // A guard on a wall is cut off only at its far side, and the clip hides the rest.
    pen.clip(pathFor(openToSight));
    eachEarshot(this, (at, radius, style) => this.fill(this.circle(at, radius, style), style));
    this.onFloor(() => this.fillPass("terrain"));
    this.fillPass("marks");
    if (hasCones && hasZones && isSolid) this.eachCone("far", (zone) => this.fill(zone, farStyle));
    this.onFloor(() => {
      this.paintCells(layerCanvas);
      if (hasCones && hasZones) this.eachCone("far", (zone) => this.trace(zone, farStyle));
      // Every fill comes before any outline, so that no cone hides another.
      if (hasCones) this.eachCone("near", (zone) => (isSolid ? this.fill(zone, styles.cone) : this.halo(zone, styles.cone_outline)));
      if (painted.hasTop) this.paintCells(topCanvas);
    });
    if (hasCones) this.eachCone("near", (zone) => this.trace(zone, isSolid ? styles.cone : styles.cone_outline));
    this.paintPass("terrain");
    pen.restore();
  }

  /** @param {() => void} paint */
  onFloor(paint) {
    pen.save();
    pen.clip(pathFor(floor));
    paint();
    pen.restore();
  }

  /** @param {HTMLCanvasElement} picture */
  paintCells(picture) {
    const { corner, cell, columns, rows } = data.grid;
    pen.imageSmoothingEnabled = false;
    pen.drawImage(picture, corner[0], corner[1], columns * cell, rows * cell);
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
      if (!pose || !isActive(guard, this.facts) || !this.isNearPanel(pose, Math.max(guard.range, guard.crouchRange, guard.touch))) return [];
      const cone = (/** @type {Edge[]} */ edges, /** @type {number} */ range) => visibleFan(edges, pose, guard.fov, Math.min(range * sight, across));
      const touch = (/** @type {Edge[]} */ edges) => visibleFan(edges, pose, 360, Math.min(guard.touch, across));
      const high = cone(highEdges, guard.range);
      const standing = pathOf([high, touch(highEdges)]);
      if (!hasZones) return [{ standing, crouching: standing, far: new Path2D() }];
      const hole = cone(lowEdges, Math.min(guard.crouchRange, guard.range)).reverse();
      return [{ standing, crouching: pathOf([cone(lowEdges, guard.crouchRange), touch(lowEdges)]), far: pathOf([high, hole]) }];
    });
  }

  /**
   * @param {Pose} pose
   * @param {number} reach In metres.
   */
  isNearPanel({ x, y }, reach) {
    const [across, down] = this.pixelOf([x, y]);
    const { left, top, width, height } = this.panel;
    return Math.max(left - across, across - left - width, top - down, down - top - height) * this.pixel <= reach;
  }

  /**
   * The ground is cut into bands, from the darkest on, in each of which guards see so far.
   * @param {"near" | "far"} which In the far zone, only a player who stands is seen.
   * @param {(zone: Path2D) => void} paint
   */
  eachCone(which, paint) {
    this.paintByBand(hasZones ? shapesOf("low_cover") : [], (lowCover) => this.paintByBand(shades, (shade) => {
      const sight = shade ? shade.sight : 1;
      if (sight === undefined) return;
      if (!this.cones.has(sight)) this.cones.set(sight, this.conesTo(sight));
      for (const { standing, crouching, far } of this.cones.get(sight) ?? []) {
        if (which === "far") paint(lowCover ? standing : far);
        else if (!lowCover) paint(crouching);
      }
    }));
  }

  paintMarks() {
    const { view } = this;
    if (view.overlays.has("paths")) this.paintPass("on_request");
    this.paintPass("marks");
    if (view.replay.note) this.paintShape(view.replay.note);
    for (const gate of view.overlays.has("gates") ? data.gates : []) {
      const line = pathOf([[gate.from, gate.to]], false);
      this.halo(line, styles.choke_point);
      this.trace(line, styles.choke_point);
    }
    for (const { at, guard } of view.layer === waveLayer ? data.stops : [])
      this.labels.add(at, `kept out by ${data.guards[guard].id}`, styles.stop.text, rank.remark, 3);
    for (const { name, at } of this.camera.scale >= doorNameScale ? data.doors : []) this.labels.add(at, name, styles.room.text, rank.door, 5);
  }

  paintPaths() {
    const { replay, tick, overlays, guard: chosen } = this.view;
    replay.tracks.forEach((track, guard) => {
      const walks = (since = 0, until = data.ticks) => pathOf(walksOf(data.tracks[track], data.trips[track], since, until), false);
      if (overlays.has("paths")) this.trace(walks(), styles.patrol);
      if (guard !== chosen) return;
      const span = data.simulation ? Math.round(trailSeconds / data.tick) : data.ticks;
      const trail = walks(Math.max(0, Math.round(tick) - span), Math.round(tick) + span);
      this.halo(trail, styles.trail);
      this.trace(trail, styles.trail);
    });
  }

  paintGuards() {
    const { view, player } = this;
    data.guards.forEach((guard, i) => {
      const pose = this.poses[i];
      if (!pose) return;
      const { x, y, facing } = pose;
      const share = isActive(guard, this.facts) ? 1 : idleShare;
      const turn = (facing * Math.PI) / 180;
      // On a map that is far zoomed out, marks of the full size would hide the cones.
      const size = Math.max(0.55, Math.min(1, this.camera.scale / 6));
      const style = { ...faded(styles[guard.kind], share), radius: styles[guard.kind].radius * size };
      const nose = 11 * size * this.pixel;
      paintKeysOf(this, guard, [x, y]);
      this.line([[x, y], [x + nose * Math.cos(turn), y + nose * Math.sin(turn)]], { stroke: faded(styles.guard, share).fill, width: 3 * size });
      this.disc([x, y], 0, style);
      this.labels.keepClear([x, y], style.radius);
      const words = `${guard.id} ${guard.remark}`.trim();
      const isInFinding = cueOf(view).guards?.includes(i);
      const clearance = isInFinding ? style.radius + 6 * size : style.radius;
      if (isInFinding) this.ring([x, y], { ...styles.spotlight, radius: clearance });
      if (i === view.guard) {
        const { doing } = mindOf(i, view.tick);
        this.ring([x, y], styles.chosen);
        this.labels.add([x, y], doing ? `${guard.id}: ${doing}` : words, style.text, rank.chosen, styles.chosen.radius);
      } else {
        // Those who are nearest to the player are named first.
        const away = player ? Math.hypot(player.x - x, player.y - y) : 0;
        this.labels.add([x, y], words, style.text, rank.guard + away / (1 + away), clearance);
      }
    });
  }

  /**
   * @param {Point} at
   * @param {Style} style
   */
  ring(at, style) {
    const path = this.circle(at, 0, style);
    this.halo(path, style);
    this.trace(path, style);
    this.labels.keepClear(at, style.radius);
  }

  paintRoute() {
    const { replay, tick } = this.view;
    if (replay.route.length === 0) return;
    const track = playerTrack(replay);
    const whole = pathOf(walksOf(track, replay.trips), false);
    paintGlimpses(this);
    this.halo(whole, styles.route);
    if (replay.paces.length > 0) {
      paintPaces(this);
    } else {
      this.trace(whole, styles.route_ahead);
      this.trace(pathOf(walksOf(track, replay.trips, 0, tick), false), styles.route);
    }
    paintThrows(this);
  }

  paintPlayer() {
    if (!this.player) return;
    const { x, y } = this.player;
    this.disc([x, y], data.radius, styles.player);
    this.labels.keepClear([x, y], styles.player.radius);
  }

  paintSpotlight() {
    const at = spotlightOf(this.view);
    if (at) this.ring(at, styles.spotlight);
  }

  paintName() {
    const { storey, left, top, width, height } = this.panel;
    if (!data.storeys[storey].name) return;
    pen.font = "bold 13px system-ui, sans-serif";
    pen.textBaseline = "middle";
    const plate = { left, top, width: Math.min(pen.measureText(data.storeys[storey].name).width + 20, width), height: storeyNamePixels };
    this.labels.taken.push(plate);
    pen.fillStyle = styles.solid.fill;
    pen.fillRect(left, top, plate.width, plate.height);
    pen.fillStyle = "#fff";
    pen.fillText(data.storeys[storey].name, left + 10, top + storeyNamePixels / 2 + 2, width - 20);
    pen.fillStyle = mixed("#ffffff", styles.solid.fill, 0.3);
    if (left > 0) pen.fillRect(left, top, 1, height);
    if (top > 0) pen.fillRect(left, top, width, 1);
  }
}
