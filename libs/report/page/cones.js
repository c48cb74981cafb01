// What a guard sees, cut off by whatever blocks sight.

/** @typedef {[number, number, number, number]} Edge */

/** A door's line gives two edges, back to back. */
const sightBlockers = [openToSight, ...shapesOf("curtain", "shut_door", "gate", "screen", "low_wall")].map((shape) => ({
  shape,
  edges: shape.paths.flatMap((ring) => ring.map((from, i) => /** @type {Edge} */ ([...from, ...ring[(i + 1) % ring.length]]))),
}));

/** Whether any cone is another for a player who crouches. */
const hasZones = data.crouches &&
  (shapesOf("low_wall", "low_cover").length > 0 || data.guards.some((guard) => guard.crouchRange !== guard.range));

/**
 * @param {boolean[]} facts
 * @param {boolean} isCrouching
 */
function sightEdgesWith(facts, isCrouching) {
  return sightBlockers.filter(({ shape }) => isActive(shape, facts) && (isCrouching || shape.kind !== "low_wall")).flatMap(({ edges }) => edges);
}

/** Less would be lost to rounding, and more would show as a slanted edge. */
const besideCornerRadians = 1e-4;

/**
 * The outline of a guard's sight, to `reach` and over `fov` degrees.
 * @param {Edge[]} sightEdges
 * @param {Pose} pose
 * @param {number} fov
 * @param {number} reach
 * @returns {Point[]}
 */
function visibleFan(sightEdges, pose, fov, reach) {
  const { x, y } = pose;
  const near = sightEdges.filter(([ax, ay, bx, by]) =>
    Math.max(ax, bx) >= x - reach && Math.min(ax, bx) <= x + reach && Math.max(ay, by) >= y - reach && Math.min(ay, by) <= y + reach);
  const turn = 2 * Math.PI;
  const width = (fov / 360) * turn;
  const first = (pose.facing / 360) * turn - width / 2;
  const steps = Math.ceil(fov / 4) || 1;
  const angles = Array.from({ length: steps + 1 }, (_, step) => (width * step) / steps);
  // The outline jumps at each corner, so look just to either side of it.
  for (const [ax, ay] of near) {
    const angle = (((Math.atan2(ay - y, ax - x) - first) % turn) + turn) % turn;
    angles.push(...[angle - besideCornerRadians, angle + besideCornerRadians].filter((beside) => beside > 0 && beside < width));
  }
  // Places are rounded, so a guard who is on a wall may seem to be just in it.
  const slack = data.radius / 10;
  /** @type {Point[]} */
  const outline = fov < 360 ? [[x, y]] : [];
  for (const angle of angles.sort((a, b) => a - b)) {
    const dx = Math.cos(first + angle);
    const dy = Math.sin(first + angle);
    let length = reach;
    for (const [ax, ay, bx, by] of near) {
      const across = dx * (by - ay) - dy * (bx - ax);
      const along = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / across;
      const share = ((ax - x) * dy - (ay - y) * dx) / across;
      if (along > slack && along < length && share >= 0 && share <= 1) length = along;
    }
    outline.push([x + dx * length, y + dy * length]);
  }
  return outline;
}
