// Finds room on the map for names. One that has no room is left out, until the map is zoomed in.

/** The lower is placed first. */
const rank = { chosen: 0, place: 1, guard: 2, remark: 3, door: 4 };
const longestLabel = 40;
/** Names of guards may cover at most this share of a panel. */
const mostCoverOfGuards = 0.045;

/** @typedef {{left: number, top: number, width: number, height: number}} Box In pixels. */

/** @param {string} words */
function shortened(words, most = longestLabel) {
  const letters = [...words];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : words;
}

/** Those of one panel. */
class Labels {
  /**
   * @param {Panel} panel
   * @param {(at: Point) => Point} pixelOf
   */
  constructor(panel, pixelOf) {
    this.panel = panel;
    this.pixelOf = pixelOf;
    this.height = canvas.clientWidth < 500 ? 13 : 16;
    this.font = `${0.75 * this.height}px system-ui, sans-serif`;
    /** @type {{at: Point, words: string, ink: string, order: number, clearance: number}[]} */
    this.wanted = [];
    /** @type {Box[]} */
    this.taken = [];
    /** @type {Box[]} Marks, which a label covers only if it must. */
    this.marks = [];
  }

  /** @param {Point} at */
  shows(at) {
    const [x, y] = this.pixelOf(at);
    const { storey, left, top, width, height } = this.panel;
    return storeyAt(at[0]) === storey && x >= left && y >= top && x <= left + width && y <= top + height;
  }

  /**
   * @param {Point} at
   * @param {string} words
   * @param {string} ink
   * @param {number} order A rank, and a fraction within it.
   * @param {number} clearance The radius in pixels of what it names.
   */
  add(at, words, ink, order, clearance = 7) {
    if (this.shows(at)) this.wanted.push({ at, words: shortened(words), ink, order, clearance });
  }

  /**
   * @param {Point} at
   * @param {number} radius In pixels.
   */
  keepClear(at, radius) {
    const [x, y] = this.pixelOf(at);
    if (this.shows(at)) this.marks.push({ left: x - radius, top: y - radius, width: 2 * radius, height: 2 * radius });
  }

  /**
   * Takes the first of some spots that is free, and returns it.
   * @param {Point[]} spots For the middle of the label.
   * @param {number} width
   * @param {boolean} mayCoverMarks
   */
  claim(spots, width, mayCoverMarks) {
    const { panel } = this;
    const boxes = spots.map(([x, y]) => ({
      left: Math.round(Math.max(panel.left + 2, Math.min(x - width / 2, panel.left + panel.width - width - 2))),
      top: Math.round(y - this.height / 2),
      width,
      height: this.height,
    })).filter(({ top }) => top > panel.top && top + this.height < panel.top + panel.height);
    const isClearOf = (/** @type {Box[]} */ others, /** @type {Box} */ box) => others.every(({ left, top, width: across, height }) =>
      left > box.left + width || box.left > left + across || top > box.top + this.height || box.top > top + height);
    const free = boxes.filter((box) => isClearOf(this.taken, box));
    const box = free.find((one) => isClearOf(this.marks, one)) ?? (mayCoverMarks ? free[0] : undefined);
    if (box) this.taken.push(box);
    return box;
  }

  /** Each steps aside for a guard or a mark, and is written over them if it cannot. */
  paintRooms() {
    Object.assign(pen, { font: `italic ${this.font}`, textBaseline: "middle", lineJoin: "round", lineWidth: 4, strokeStyle: paper(), fillStyle: styles.room.text });
    pen.setLineDash([]);
    for (const { name, at } of data.rooms.filter((room) => this.shows(room.at))) {
      const [x, y] = this.pixelOf(at);
      const words = shortened(name);
      const box = this.claim([0, 18, -18, 30, -30].map((down) => [x, y + down]), pen.measureText(words).width, true);
      if (!box) continue;
      pen.strokeText(words, box.left, box.top + this.height / 2);
      pen.fillText(words, box.left, box.top + this.height / 2);
    }
  }

  paint() {
    Object.assign(pen, { font: this.font, textBaseline: "middle", lineWidth: 1 });
    pen.setLineDash([]);
    let spare = mostCoverOfGuards * this.panel.width * this.panel.height;
    for (const { at, words, ink, order, clearance } of this.wanted.sort((a, b) => a.order - b.order)) {
      const isGuard = Math.floor(order) === rank.guard;
      if (isGuard && spare < 0) continue;
      const width = pen.measureText(words).width + this.height / 2;
      const [x, y] = this.pixelOf(at);
      const [up, aside] = [clearance + this.height / 2 + 3, clearance + width / 2 + 3];
      const near = /** @type {Point[]} */ ([[x, y - up], [x, y + up], [x + aside, y], [x - aside, y]]);
      const far = /** @type {Point[]} */ ([[x, y - up - 18], [x, y + up + 18], [x + aside, y - up - 6], [x - aside, y + up + 6]]);
      const box = this.claim(order < rank.door ? [...near, ...far] : near, width, order < rank.guard);
      if (!box) continue;
      if (isGuard) spare -= width * this.height;
      this.paintLeader([x, y], clearance, box, ink);
      pen.fillStyle = paper();
      pen.fillRect(box.left, box.top, width, this.height);
      pen.fillStyle = ink;
      pen.fillText(words, box.left + this.height / 4, box.top + this.height / 2 + 0.5);
    }
  }

  /**
   * Joins a label to what it names, if they are apart.
   * @param {Point} from
   * @param {number} clearance
   * @param {Box} box
   * @param {string} ink
   */
  paintLeader([x, y], clearance, { left, top, width, height }, ink) {
    const [dx, dy] = [Math.max(left, Math.min(x, left + width)) - x, Math.max(top, Math.min(y, top + height)) - y];
    const length = Math.hypot(dx, dy);
    if (length < clearance + 6) return;
    pen.strokeStyle = ink;
    pen.stroke(pathOf([[[x + (dx * clearance) / length, y + (dy * clearance) / length], [x + dx, y + dy]]], false));
  }
}
