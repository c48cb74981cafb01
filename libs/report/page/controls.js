// The pickers and the keyboard, and starting the page.

const replayPicker = /** @type {HTMLSelectElement} */ (element("replays"));
/** @type {{input: HTMLInputElement, isOn: () => boolean}[]} */
const switches = [];

/**
 * @param {string} group
 * @param {{type: string, value: string}} attributes
 * @param {string} title
 * @param {() => boolean} isOn
 * @param {() => Partial<View>} change
 */
function addSwitch(group, attributes, title, isOn, change) {
  const label = append(element(group), "label");
  const input = Object.assign(/** @type {HTMLInputElement} */ (append(label, "input")), attributes, { name: group, autocomplete: "off" });
  append(label, "span", title);
  input.addEventListener("change", () => show(change()));
  switches.push({ input, isOn });
}

function addSwitches() {
  for (const layer of layers) addSwitch("layers", { type: "radio", value: layer.name }, layer.title, () => view.layer === layer, () => ({ layer }));
  for (const [name, title] of Object.entries(overlayTitles)) {
    const toggled = () => new Set(Object.keys(overlayTitles).filter((other) => view.overlays.has(other) !== (other === name)));
    addSwitch("overlays", { type: "checkbox", value: name }, title, () => view.overlays.has(name), () => ({ overlays: toggled() }));
  }
  const button = append(/** @type {HTMLElement} */ (document.querySelector("header div")), "button");
  Object.assign(button, { id: "theme", type: "button", title: "Light or dark" }).addEventListener("click", () => {
    switchTheme();
    redraw();
  });
}

function addStoreyPicker() {
  const picker = /** @type {HTMLSelectElement} */ (element("storeys"));
  picker.hidden = !hasStoreys;
  for (const name of [canvas.clientWidth < 500 ? "All" : "All storeys", ...data.storeys.map((storey) => storey.name)]) append(picker, "option", name);
  picker.addEventListener("change", () => show({ storey: picker.selectedIndex === 0 ? null : picker.selectedIndex - 1, follows: false }));
}

function addReplayPicker() {
  replayPicker.hidden = Boolean(data.simulation);
  for (const name of new Set(data.replays.map(({ group }) => group))) {
    const group = Object.assign(append(replayPicker, "optgroup"), { label: name });
    data.replays.forEach((replay, i) => {
      if (replay.group === name) Object.assign(append(group, "option", `${replay.title} — ${shortened(replay.detail, 130)}`), { value: i });
    });
  }
  // Another replay begins at its start, and plays if the last was playing.
  replayPicker.addEventListener("change", () => {
    const wasPlaying = nextFrame !== null;
    pause();
    show({ replay: data.replays[Number(replayPicker.value)], tick: 0, ...withoutCue() }, true);
    if (wasPlaying) play();
  });
}

function showControls() {
  for (const { input, isOn } of switches) input.checked = isOn();
  const number = String(data.replays.indexOf(view.replay));
  if (replayPicker.value !== number) replayPicker.value = number;
  replayPicker.title = view.replay.detail;
}

/** @type {Record<string, () => void>} */
const shortcuts = {
  "+": () => zoomBy(zoomStep),
  "=": () => zoomBy(zoomStep),
  "-": () => zoomBy(1 / zoomStep),
  "0": fit,
  "f": toggleFollowing,
  "F": toggleFollowing,
  ",": () => goTo(view.tick - 1),
  ".": () => goTo(view.tick + 1),
  " ": togglePlaying,
  "Escape": () => show({ ...withoutCue(), guard: null, follows: view.follows && view.guard === null }),
};

/** @type {Record<string, () => void>} These are for the map alone, since elsewhere they scroll or choose. */
const arrows = {
  ArrowLeft: () => dragBy(panStepPixels, 0),
  ArrowRight: () => dragBy(-panStepPixels, 0),
  ArrowUp: () => dragBy(0, panStepPixels),
  ArrowDown: () => dragBy(0, -panStepPixels),
};

/** @type {Element | null} The control that has the focus only because it was clicked. It leaves the space bar to the replay. */
let clicked = null;

/** @param {PointerEvent} event */
function noteClicked(event) {
  const control = /** @type {Element} */ (event.target).closest("button, select, summary, label");
  clicked = control instanceof HTMLLabelElement ? control.control : control;
}

/** @param {KeyboardEvent} event */
function answerKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.key === "Tab") clicked = null;
  const isTaken = event.key === " " && target !== clicked && target.matches("button, select, summary, [type=checkbox]");
  const action = shortcuts[event.key] ?? (target === canvas ? arrows[event.key] : undefined);
  if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

shapeCanvas();
addSwitches();
addStoreyPicker();
addReplayPicker();
addRoster();
keepFiguresWhole();
listenToTransport();
listenToCamera();
listenToPointer();
listenToFindings();
listenToHistory();
window.addEventListener("pointerdown", noteClicked);
window.addEventListener("keydown", answerKey);
darkPreferred.addEventListener("change", () => {
  useTheme(wantedTheme());
  redraw();
});
new ResizeObserver(() => requestAnimationFrame(redraw)).observe(canvas);
redraw();
