// The list of all the guards, and choosing one.

/** @type {Record<string, string>} */
const rulingWords = { matters: "matters", never: "stopped no route", undecided: "may or may not matter" };

const roster = Object.assign(document.createElement("section"), { id: "minds", hidden: data.guards.length === 0 });
const rosterRows = data.guards.map((guard) => {
  const button = Object.assign(document.createElement("button"), { type: "button", className: data.simulation ? "mind" : "" });
  append(button, data.simulation ? "b" : "span", guard.id);
  const mind = append(button, "span");
  return { button, doing: append(mind, "span"), heard: append(mind, "small") };
});

/** @param {number} guard */
function describeGuard(guard) {
  const { doing, heard } = mindOf(guard, view.tick);
  const { id, fov, range } = data.guards[guard];
  const sight = `sees ${Number(range.toFixed(1))} m over ${Math.round(fov)}°`;
  return `${id}: ${(data.simulation ? [doing, heard] : [sight, rulingWords[data.rulings[guard]]]).filter(Boolean).join("; ")}`;
}

/** @param {number} guard */
function chooseGuard(guard) {
  if (guard === view.guard) return show({ guard: null, follows: false });
  const pose = posesAt(view.replay, view.tick)[guard];
  show({ guard, ...(pose ? lookingAt([pose.x, pose.y]) : {}) }, true);
  revealMap();
}

/** A simulation's list says what each guard is doing, so it is worth scrolling to. */
function revealInRoster() {
  if (data.simulation && view.guard !== null && isBesideWords()) rosterRows[view.guard].button.scrollIntoView({ block: "nearest" });
}

function showGuards() {
  rosterRows.forEach((row, guard) => {
    const { doing, heard } = mindOf(guard, view.tick);
    row.button.setAttribute("aria-pressed", String(guard === view.guard));
    if (row.doing.textContent !== doing) row.doing.textContent = doing;
    if (row.heard.textContent !== heard) row.heard.textContent = heard;
    row.heard.hidden = heard === "";
  });
}

function addRoster() {
  append(roster, "h2", data.simulation ? "Guards" : "Every guard");
  for (const ruling of [...Object.keys(rulingWords), undefined]) {
    const rows = rosterRows.filter((_, guard) => data.rulings[guard] === ruling);
    if (ruling && rows.length > 0) append(roster, "h3", `${rulingWords[ruling]} (${rows.length})`);
    roster.append(...rows.map(({ button }) => button));
  }
  rosterRows.forEach(({ button }, guard) => button.addEventListener("click", () => chooseGuard(guard)));
  element("findings").insertBefore(roster, data.simulation ? element("findings").firstChild : document.querySelector("footer"));
}
