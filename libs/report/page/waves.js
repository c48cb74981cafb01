// Where the player can be at a moment, and why that sometimes shrinks to one spot.

/** What the wave says of a cell. A higher value is a guard who keeps the player out, counted from `keptOut`. */
const waveValue = { none: 0, winning: 1, reached: 2, earlier: 3, keptOut: 4 };
const stoppedCells = unpack(data.grid.stopped);

/** @type {Map<number, number[][]>} */
const timetables = new Map();

/**
 * @param {string} packed An odd number is a run of noughts.
 * @returns {Generator<number, number>}
 */
function* differencesIn(packed) {
  for (const number of unpack(packed)) {
    if (number % 2 === 0) yield number % 4 === 0 ? number / 4 : -(number + 2) / 4;
    else for (let left = number; left > 0; left -= 2) yield 0;
  }
  return 0;
}

/**
 * By cell of the floor, the frames at which it begins and ceases to be marked.
 * They are packed as differences from the same cell of a base, or with none from the cell before.
 * @param {number | null} number
 * @returns {number[][]}
 */
function timetableOf(number) {
  if (number === null) return [];
  let table = timetables.get(number);
  if (!table) {
    const base = timetableOf(data.timetables[number].base);
    const differences = differencesIn(data.timetables[number].packed);
    /** @type {number[]} */
    let before = [];
    table = floorCells.map((_, cell) => {
      const like = base[cell] ?? before;
      const changes = new Array(like.length + differences.next().value);
      for (let i = 0; i < changes.length; ++i) changes[i] = (like[i] ?? changes[i - 1] ?? 0) + differences.next().value;
      return (before = changes);
    });
    timetables.set(number, table);
  }
  return table;
}

/**
 * How many there have been by a frame. After an odd number, the cell is marked.
 * @param {number[] | undefined} changes
 * @param {number} frame
 */
function changesBy(changes = [], frame) {
  let count = 0;
  while (count < changes.length && changes[count] <= frame) ++count;
  return count;
}

/** @param {Replay} replay */
function waveOf(replay) {
  return replay.wave === undefined ? { reachable: null, winning: null } : data.waves[replay.wave];
}

/**
 * The one from which the wave last began again.
 * @param {Replay} replay
 * @param {number} tick
 */
function lastAppointment(replay, tick) {
  return replay.appointments.filter(({ first }) => first < Math.floor(tick / data.frame) * data.frame).pop();
}

/**
 * @param {Replay} replay
 * @param {number} tick
 */
function waveValues(replay, tick) {
  const frame = Math.floor(tick / data.frame);
  const winning = timetableOf(waveOf(replay).winning);
  const restart = Math.floor((lastAppointment(replay, tick)?.first ?? -Infinity) / data.frame) + 1;
  return timetableOf(waveOf(replay).reachable).map((changes, cell) => {
    const count = changesBy(changes, frame);
    if (count % 2 === 1) return changesBy(winning[cell], frame) % 2 === 1 ? waveValue.winning : waveValue.reached;
    if (stoppedCells[cell] > 0) return waveValue.keptOut + stoppedCells[cell] - 1;
    return count > 0 && changes[count - 1] <= restart ? waveValue.earlier : waveValue.none;
  });
}

/**
 * What every player in the wave does, as in "before using the bell".
 * @param {Appointment} appointment
 */
function deedOf({ id, isTakedown }) {
  const name = shortened(id);
  const isA = (/** @type {string} */ kind) => shapesOf(kind).some(({ label }) => label === id);
  if (isTakedown) return `taking down ${name}`;
  if (isA("key") || data.guards.some(({ keys }) => keys.some((key) => key.id === id))) return `taking ${name}`;
  return `${isA("objective") ? "visiting" : isA("alarm") ? "setting off" : "using"} ${name}`;
}

/**
 * @param {Replay} replay
 * @param {number} tick
 */
function earlierWords(replay, tick) {
  return `could be here before ${deedOf(lastAppointment(replay, tick) ?? replay.appointments[0])}`;
}

/**
 * @param {Replay} replay
 * @param {number} tick
 * @param {number[]} values
 */
function explainWave(replay, tick, values) {
  if (replay.wave === undefined) return "The time or the work allowed ran out before this map was worked out for this replay.";
  const last = lastAppointment(replay, tick);
  if (!values.some((value) => value === waveValue.winning || value === waveValue.reached))
    return tripAt(replay.trips, tick) ? "The player is in a link, and so is nowhere." : "No hiding place was found that lasts until now.";
  if (last && tick < last.last) return `The blue is one spot until ${showTime(last.last)}, while the player is ${deedOf(last)}.`;
  if (last) return `Blue is everywhere that a player can have got to unseen since ${deedOf(last)} at ${showTime(last.last)}.`;
  const [next] = replay.appointments;
  return next
    ? `Blue is everywhere that a player can have got to unseen. On ${deedOf(next)} at ${showTime(next.first)}, the blue starts over from that spot.`
    : "Blue is everywhere that a player can have got to unseen since the start.";
}

/** @type {Layer} */
const waveLayer = {
  name: "wave",
  title: "Where the player can be now",
  steps: [
    { light: "#6fb1de", dark: "#2a6ea6", legend: "can be here, and still win", isIn: (replay) => waveOf(replay).winning !== null },
    { light: "#b4d4ec", dark: "#3a5877", legend: "can be here" },
    { light: "#e3e0ee", dark: "#3d3d52", legend: earlierWords, isIn: (replay) => replay.appointments.length > 0 },
    { light: "#7a2e00", dark: "#ffb07a", legend: "kept out by a guard", isOverCones: true, isIn: () => data.stops.length > 0 },
  ],
  liesUnderCones: true,
  values: waveValues,
  step: (value) => Math.min(value, waveValue.keptOut) - 1,
  words(value, replay, tick) {
    if (value >= waveValue.keptOut) return `kept out by ${data.guards[value - waveValue.keptOut].id}`;
    if (value === waveValue.earlier) return `the player ${earlierWords(replay, tick)}, but not since`;
    return ["not reached now", "the player can be here now, and still win", "the player can be here now"][value];
  },
  explain: explainWave,
};
