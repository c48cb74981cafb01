// The player's moves: its pace, what it throws, whom it takes down, and how far it is heard.

/** For how many seconds a noise's earshot is shown, and a throw is at full strength. */
const noiseSeconds = 3;
/** How much colour is left to a part of the route that is still to come, and to a throw that is long over. */
const distantShare = 0.5;

/**
 * The one that the player is on the way through. Between two ticks, that is the later one's.
 * @template {Stretch} T
 * @param {T[]} stretches
 * @param {number} tick
 */
function stretchAt(stretches, tick) {
  return stretches.find(({ first, last }) => first - 1 < tick && tick <= last);
}

/**
 * Where the player goes between two ticks.
 * @param {Replay} replay
 * @param {number} first
 * @param {number} last
 * @returns {Point[]}
 */
function lineOf(replay, first, last) {
  const track = playerTrack(replay);
  const ticks = [first, ...replay.route.map(([tick]) => tick).filter((tick) => first < tick && tick < last), last];
  return ticks.map((tick) => poseAt(track, tick)).map(({ x, y }) => [x, y]);
}

/**
 * @param {number} since
 * @param {number} tick
 */
function isFresh(since, tick) {
  return since <= tick && (tick - since) * data.tick < noiseSeconds;
}

/** @param {Painter} painter */
function paintPaces(painter) {
  const { replay, tick } = painter.view;
  for (const { first, last, kind } of replay.paces.filter((pace) => pace.first < data.ticks)) {
    painter.line(lineOf(replay, first, Math.min(last, data.ticks)), faded(styles[kind], distantShare));
    if (tick > first) painter.line(lineOf(replay, first, Math.min(tick, last)), styles[kind]);
  }
}

/** @param {Painter} painter */
function paintGlimpses(painter) {
  const { replay } = painter.view;
  for (const { first, last } of replay.glimpses) {
    const line = lineOf(replay, first, last);
    const [x, y] = line[line.length - 1];
    // A line with no length would not show.
    painter.line([...line, [x + painter.pixel / 4, y]], styles.glimpsed);
  }
}

/**
 * @param {Painter} painter
 * @param {(at: Point, radius: number, style: Style) => void} paint
 */
function eachEarshot(painter, paint) {
  const { replay, tick } = painter.view;
  const isHere = (/** @type {Point} */ [x]) => storeyAt(x) === painter.panel.storey;
  for (const { tick: made, noise } of replay.firings) {
    if (noise && isHere(noise.at) && (isFresh(made, tick) || painter.view.overlays.has("paths"))) paint(noise.at, noise.radius, styles.noise);
  }
  const steps = stretchAt(replay.steps, tick);
  if (!steps) return;
  const [at] = lineOf(replay, tick, tick);
  if (isHere(at)) paint(at, steps.radius, styles.footsteps);
}

/**
 * What is in the air goes along its arc.
 * @param {Painter} painter
 */
function paintThrows(painter) {
  const { replay, tick } = painter.view;
  for (const { id, first, last, arc } of replay.throws) {
    const aim = arc[arc.length - 1];
    const isFlying = first <= tick && tick < last;
    const share = isFlying || isFresh(last, tick) ? 1 : distantShare;
    painter.line(arc, faded(styles.throw, share));
    painter.disc(isFlying ? arc[Math.floor(((tick - first) / (last - first)) * arc.length)] : aim, 0, faded(styles.aim, share));
    painter.labels.add(aim, `${id} thrown at ${showTime(first)}`, styles.aim.text, rank.remark);
  }
}

/**
 * Those that the player has not taken yet.
 * @param {Painter} painter
 * @param {Guard} guard
 * @param {Point} at
 */
function paintKeysOf(painter, guard, at) {
  const { replay, tick } = painter.view;
  for (const { id, radius } of guard.keys) {
    if (replay.firings.some((firing) => firing.id === id && firing.victim === undefined && firing.tick < tick)) continue;
    painter.disc(at, radius, styles.carried_key);
    painter.labels.add(at, id, styles.carried_key.text, rank.place, 11);
  }
}

/** @param {Painter} painter */
function paintFallen(painter) {
  const { replay, tick } = painter.view;
  for (const { tick: fell, id, victim } of replay.firings) {
    if (victim === undefined || fell >= tick) continue;
    const { x, y } = poseAt(data.tracks[replay.tracks[victim]], fell);
    paintKeysOf(painter, data.guards[victim], [x, y]);
    if (data.bodies) painter.disc([x, y], 0, styles.body);
    painter.cross([x, y], styles.takedown);
    painter.labels.add([x, y], `${id} taken down at ${showTime(fell)}`, styles.takedown.text, rank.remark);
  }
}

/**
 * The kinds that a replay shows at some time.
 * @param {Replay} replay
 */
function kindsOfMoves({ paces, steps, glimpses, throws, firings }) {
  const kinds = paces.map(({ kind }) => kind);
  if (data.guards.some((guard) => guard.keys.length > 0)) kinds.push("carried_key");
  if (steps.length > 0) kinds.push("footsteps");
  if (glimpses.length > 0) kinds.push("glimpsed");
  if (throws.length > 0) kinds.push("throw", "aim");
  if (firings.some(({ noise }) => noise)) kinds.push("noise");
  if (firings.some(({ victim }) => victim !== undefined)) kinds.push("takedown", ...(data.bodies ? ["body"] : []));
  return kinds;
}

/**
 * Sentences on what the player is doing.
 * @param {Replay} replay
 * @param {number} tick
 */
function movesNow(replay, tick) {
  const sentences = replay.throws.filter(({ first, last }) => first <= tick && tick < last).map(({ id }) => `${id} is in the air.`);
  const leg = replay.route.findIndex(([end]) => end >= tick);
  const isMoving = leg > 0 && replay.route[leg].some((value, i) => i > 0 && value !== replay.route[leg - 1][i]);
  const pace = replay.paces.find(({ first, last }) => first < tick && tick <= last);
  const steps = stretchAt(replay.steps, tick);
  if (pace && isMoving) sentences.push(`The player is ${styles[pace.kind].legend}.`);
  if (steps) sentences.push(`Steps carry ${steps.radius} m.`);
  if (stretchAt(replay.glimpses, tick)) sentences.push("The player is glimpsed.");
  return sentences;
}
