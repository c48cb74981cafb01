// A click on a finding shows its place, its moment, its guards and its map.

const cueButtons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-cue]")]);

/** Whether the map stays in sight while the words scroll. */
function isBesideWords() {
  return getComputedStyle(element("viewer")).position === "sticky";
}

function revealMap() {
  if (isBesideWords()) return;
  const { top } = element("frame").getBoundingClientRect();
  const { bottom } = element(element("caption").hidden ? "transport" : "caption").getBoundingClientRect();
  if (top < 0 || bottom > window.innerHeight) window.scrollBy(0, top < 0 ? top - 8 : Math.min(top - 8, bottom - window.innerHeight + 8));
}

/**
 * The map that a finding is shown on, if it needs one. The wave is of a moment, so it would mislead about a place alone.
 * @param {Cue} cue
 */
function layerFor({ map, isPlaceOnly }) {
  const layer = layers.find(({ name }) => name === map);
  return isPlaceOnly && (!layer || layer === waveLayer) ? noLayer : layer;
}

/** Lets go of the finding, and of the map and the lack of cones that came with it. */
function withoutCue() {
  const cue = cueOf(view);
  return {
    cue: null,
    layer: view.layer === layerFor(cue) ? layers[0] : view.layer,
    overlays: new Set([...view.overlays, ...(cue.isPlaceOnly ? ["cones"] : [])]),
  };
}

/** @param {number} number */
function chooseCue(number) {
  const cue = data.cues[number];
  const { replay, tick, at: place, isPlaceOnly } = cue;
  const { layer, overlays } = withoutCue();
  if (isPlaceOnly) overlays.delete("cones");
  // A finding about a guard gives the place at which it starts out.
  const isAtPost = posesAt(view.replay, 0).some((pose) => pose && place && Math.hypot(pose.x - place[0], pose.y - place[1]) < data.radius / 10);
  const moment = replay !== undefined ? { replay: data.replays[replay], tick: Math.min(tick ?? 0, data.ticks) } : isAtPost || isPlaceOnly ? { tick: 0 } : {};
  pause();
  /** @type {Partial<View>} */
  const change = { cue: number, guard: null, follows: false, layer: layerFor(cue) ?? layer, overlays, ...moment };
  // Several guards may be anywhere in the level.
  const at = cue.guards ? undefined : spotlightOf({ ...view, ...change });
  show({ ...change, ...(at ? lookingAt(at) : { zoom: 1, storey: null }) }, true);
  revealMap();
}

function showCue() {
  const chosen = cueButtons.filter((button) => Number(button.dataset.cue) === view.cue);
  for (const button of cueButtons) button.setAttribute("aria-pressed", String(chosen.includes(button)));
  element("caption").hidden = chosen.length === 0;
  // The button for one of a finding's guards has only a name.
  say("caption", chosen[0]?.closest(".parts") ? `The route for ${chosen[0].textContent}.` : (chosen[0]?.firstChild?.textContent ?? ""));
}

/** So that no line ends inside a figure with its unit, a place or an option. */
function keepFiguresWhole() {
  for (const words of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".words"))) {
    const parts = (words.textContent ?? "").split(/([\d.]+ [sm]\b|\([-\d.]+, [-\d.]+\)|--[a-z]{1,20})/);
    words.textContent = "";
    parts.forEach((part, i) => (i % 2 === 0 ? words.append(part) : append(words, "span", part).classList.add("whole")));
  }
}

function listenToFindings() {
  for (const button of cueButtons) button.addEventListener("click", () => chooseCue(Number(button.dataset.cue)));
}
