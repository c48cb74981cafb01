// Which facts are true at a tick, and what that leaves in place.

/** @type {Map<Replay, number[][]>} */
const factChanges = new Map(data.replays.map((replay) => [replay, replay.facts.map((packed) => {
  let tick = 0;
  return unpack(packed).map((gap) => (tick += gap));
})]));

/**
 * By fact.
 * @param {Replay} replay
 * @param {number} tick
 */
function factsAt(replay, tick) {
  return (factChanges.get(replay) ?? []).map((changes) => changes.filter((change) => change <= tick).length % 2 === 1);
}

/**
 * Whether it is there, armed, watching or fit for use. A lock is there while its door's condition fails.
 * @param {Shape | Guard} thing
 * @param {boolean[]} facts
 */
function isActive({ kind, condition }, facts) {
  const holds = !condition || (condition.all.every((fact) => facts[fact]) && !condition.none.some((fact) => facts[fact]));
  return holds !== (kind === "lock");
}
