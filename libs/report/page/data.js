"use strict";
// What the report was made with, and how to read it. Places are in metres with y up, and times in ticks.

/** @typedef {[number, number]} Point */
/** @typedef {Point[][]} Rings */
/**
 * How a kind of shape is drawn. Colours are CSS, and sizes are in pixels.
 * @typedef {{legend: string, pass: string, form: string, fill: string, stroke: string, width: number, dashed: boolean,
 *            radius: number, text: string, texture: string}} Style
 */
/** @typedef {{all: number[], none: number[]}} Condition Places in the list of facts. */
/**
 * `leaves` are a lock's while its door is open, and `sight` is the share of a guard's range that reaches into a shadow.
 * @typedef {{kind: string, id: number, label: string, paths: Rings, at: Point, radius: number, remark?: string,
 *            condition?: Condition, leaves?: Rings, sight?: number}} Shape
 */
/**
 * @typedef {{kind: string, id: string, fov: number, range: number, crouchRange: number, touch: number, remark: string,
 *            condition: Condition | null, keys: {id: string, radius: number}[]}} Guard
 */
/**
 * All storeys lie in one plane, from west to east. `offset` is what that adds to x. The last has no `east`.
 * @typedef {{name: string, low: Point, high: Point, offset: number, east?: number}} Storey
 */
/** @typedef {[number, number, string?]} Trip The ticks between which someone is in a link, and for the player its id. */
/** @typedef {{x: number, y: number, facing: number}} Pose */
/** @typedef {{first: number, last: number}} Stretch Ticks, ends included. */
/**
 * A takedown has a `victim`. A `noise` is one that is made wherever its use says.
 * @typedef {{tick: number, id: string, verb: string, victim?: number, noise?: {at: Point, radius: number}}} Firing
 */
/** @typedef {Stretch & {id: string, isTakedown: boolean}} Appointment What every player in a wave does as the replay does. */
/**
 * What a click on a finding shows. With `isPlaceOnly` it tells of a moment that no replay has.
 * @typedef {{replay?: number, tick?: number, at?: Point, map?: string, guards?: number[], isPlaceOnly?: boolean}} Cue
 */
/**
 * @typedef {object} Replay
 * @property {string} group
 * @property {string} title
 * @property {string} detail
 * @property {string} ending What is said once the route has ended.
 * @property {[number, number, number][]} route Tick, x and y.
 * @property {Trip[]} trips
 * @property {Firing[]} firings
 * @property {(Stretch & {kind: string})[]} paces Empty if the player can only walk.
 * @property {(Stretch & {radius: number})[]} steps When they can be heard, and how far.
 * @property {Stretch[]} glimpses
 * @property {(Stretch & {id: string, arc: Point[]})[]} throws
 * @property {string} meter By tick, packed.
 * @property {string[]} facts By fact, packed: the ticks from each change to the next. All start false.
 * @property {number[]} tracks By guard.
 * @property {Shape} [note]
 * @property {Appointment[]} appointments
 * @property {number} [wave]
 */
/**
 * @typedef {object} Simulation
 * @property {{name: string, wait: number}[]} areas `wait` is the longest, in seconds.
 * @property {string} cells The area of each cell of the floor.
 * @property {string[]} activities
 * @property {number[][]} doing By guard: tick, activity, tick, activity...
 * @property {{tick: number, kind: string, at: Point, loudness: number}[][]} heard By guard.
 */
/**
 * @typedef {object} Data
 * @property {number} tick In seconds.
 * @property {number} ticks
 * @property {number} frame Ticks to a frame of a wave.
 * @property {number} radius
 * @property {Record<string, Style>} styles By kind, in drawing order.
 * @property {Shape[]} shapes All that stands still, in drawing order.
 * @property {number} faint The opacity of what is not there.
 * @property {string[]} facts The ids of those that conditions name.
 * @property {Storey[]} storeys
 * @property {Guard[]} guards
 * @property {number} grace In ticks.
 * @property {boolean} crouches Whether the player can.
 * @property {boolean} bodies Whether guards look at those who are down.
 * @property {{from: Point, to: Point, share: number}[]} gates
 * @property {{guard: number, at: Point}[]} stops
 * @property {{corner: Point, cell: number, columns: number, rows: number, floor: string, watched?: string, safe?: string,
 *             heat?: string, winning?: string, stopped?: string, standing?: string, throws?: string, aims?: string[]}} grid
 * @property {{name: string, at: Point}[]} rooms
 * @property {{name: string, at: Point}[]} doors Those with no lock, which has a label of its own.
 * @property {string[]} rulings By guard, whether it matters. Empty if that was not asked.
 * @property {Cue[]} cues
 * @property {Replay[]} replays
 * @property {{reachable: number | null, winning: number | null}[]} waves Places in the list of timetables.
 * @property {{base: number | null, packed: string}[]} timetables
 * @property {number[][]} tracks
 * @property {Trip[][]} trips By track.
 * @property {Simulation} [simulation]
 */

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {HTMLElement} parent
 * @param {string} tag
 * @param {string} words
 */
function append(parent, tag, words = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = words;
  return child;
}

/** @type {Data} */
const data = JSON.parse(element("data").textContent || "");

/** @param {string[]} kinds */
function shapesOf(...kinds) {
  return data.shapes.filter((shape) => kinds.includes(shape.kind));
}

const [floor] = shapesOf("floor");
const [openToSight = floor] = shapesOf("open_to_sight");

/**
 * Whole numbers from five bits to a letter.
 * @param {string} letters
 */
function unpack(letters = "") {
  const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  const numbers = [];
  let value = 0;
  let scale = 1;
  for (const letter of letters) {
    const digit = alphabet.indexOf(letter);
    value += (digit % 32) * scale;
    scale *= 32;
    if (digit < 32) {
      numbers.push(value);
      value = 0;
      scale = 1;
    }
  }
  return numbers;
}

/** The grid's number for each cell of the floor. Every layer lists its values in this order. */
const floorCells = unpack(data.grid.floor);
for (let i = 1; i < floorCells.length; ++i) floorCells[i] += floorCells[i - 1];

/**
 * @param {number[]} track
 * @param {number} tick
 * @returns {Pose}
 */
function poseAt(track, tick) {
  let low = 0;
  for (let high = track.length / 4; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (track[4 * middle] <= tick) low = middle;
    else high = middle;
  }
  const from = 4 * low;
  const to = Math.min(from + 4, track.length - 4);
  const share = to === from ? 0 : (tick - track[from]) / (track[to] - track[from]);
  const part = (/** @type {number} */ i) => track[from + i] + (track[to + i] - track[from + i]) * share;
  return { x: part(1), y: part(2), facing: part(3) };
}

/**
 * @param {Trip[]} trips
 * @param {number} tick
 */
function tripAt(trips, tick) {
  return trips.find(([before, after]) => before < tick && tick < after);
}

/**
 * By guard. One who is in a link, or down, has none.
 * @param {Replay} replay
 * @param {number} tick
 */
function posesAt(replay, tick) {
  return replay.tracks.map((track) => (tripAt(data.trips[track], tick) ? null : poseAt(data.tracks[track], tick)));
}

/** @param {Replay} replay */
function playerTrack(replay) {
  return replay.route.flatMap((keyframe) => [...keyframe, 0]);
}

/**
 * When the route ends, or the replay if that is sooner or there is no route.
 * @param {Replay} replay
 */
function endOf({ route }) {
  return Math.min(route[route.length - 1]?.[0] ?? Infinity, data.ticks);
}

/**
 * The player is nowhere while in a link, and once the route has ended.
 * @param {Replay} replay
 * @param {number} tick
 */
function playerAt(replay, tick) {
  return replay.route.length === 0 || tick > endOf(replay) || tripAt(replay.trips, tick) ? null : poseAt(playerTrack(replay), tick);
}

/**
 * The lines along which a track goes on the floor, between two ticks.
 * @param {number[]} track
 * @param {Trip[]} trips
 * @returns {Rings}
 */
function walksOf(track, trips, since = 0, until = data.ticks) {
  const pointAt = (/** @type {number} */ tick) => {
    const { x, y } = poseAt(track, tick);
    return /** @type {Point} */ ([x, y]);
  };
  const lines = [[pointAt(since)]];
  for (let at = 4; at < track.length && track[at - 4] < until; at += 4) {
    if (track[at] <= since) continue;
    if (tripAt(trips, track[at] - 0.5)) lines.push([]);
    lines[lines.length - 1].push(track[at] > until ? pointAt(until) : [track[at + 1], track[at + 2]]);
  }
  return lines.filter((line) => line.length > 1);
}

/** @param {number} tick */
function showTime(tick) {
  return `${(tick * data.tick).toFixed(1)} s`;
}
