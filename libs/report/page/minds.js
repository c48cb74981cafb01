// For a simulation: what each guard is doing, and what it has heard.

/** For how many seconds a sound is shown. */
const soundSeconds = 8;

/**
 * @param {Simulation} simulation
 * @param {number} guard
 * @param {number} tick
 */
function lastHeard(simulation, guard, tick) {
  return simulation.heard[guard].filter((sound) => sound.tick <= tick && (tick - sound.tick) * data.tick < soundSeconds).pop();
}

/**
 * What a guard is doing, and what it has just heard. Both are empty outside a simulation.
 * @param {number} guard
 * @param {number} tick
 */
function mindOf(guard, tick) {
  const { simulation } = data;
  if (!simulation) return { doing: "", heard: "" };
  const changes = simulation.doing[guard];
  let at = 0;
  while (at + 2 < changes.length && changes[at + 2] <= tick) at += 2;
  const sound = lastHeard(simulation, guard, tick);
  return { doing: simulation.activities[changes[at + 1]] ?? "", heard: sound ? `heard: ${sound.kind}, ${Math.round(100 * sound.loudness)}% loud` : "" };
}

/** @param {Painter} painter */
function paintSounds(painter) {
  const { simulation } = data;
  if (!simulation) return;
  painter.poses.forEach((pose, guard) => {
    const sound = lastHeard(simulation, guard, painter.view.tick);
    if (!sound || !pose) return;
    painter.line([[pose.x, pose.y], sound.at], styles.reaction);
    painter.disc(sound.at, 0, styles.heard);
  });
}
