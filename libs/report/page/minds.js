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

const mindRows = (data.simulation ? data.guards : []).map((guard) => {
  element("minds").hidden = false;
  const row = append(element("minds"), "div");
  append(row, "b", guard.id);
  return { doing: append(row, "span"), heard: append(row, "small") };
});

/** @param {number} tick */
function showMinds(tick) {
  const { simulation } = data;
  if (!simulation) return;
  mindRows.forEach((row, guard) => {
    const doing = simulation.doing[guard];
    let at = 0;
    while (at + 2 < doing.length && doing[at + 2] <= tick) at += 2;
    row.doing.textContent = simulation.activities[doing[at + 1]];
    const sound = lastHeard(simulation, guard, tick);
    row.heard.textContent = sound ? `heard: ${sound.kind}, ${Math.round(100 * sound.loudness)}% loud` : "";
  });
}

/** @param {Painter} painter */
function paintSounds(painter) {
  const { simulation } = data;
  if (!simulation) return;
  painter.poses.forEach((pose, guard) => {
    const sound = lastHeard(simulation, guard, painter.view.tick);
    if (!sound || !pose) return;
    painter.line([[pose.x, pose.y], sound.at], styles.reaction);
    painter.disc(sound.at, 12 * painter.pixel, styles.earshot);
  });
}
