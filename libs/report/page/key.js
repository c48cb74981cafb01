// The legend of the layer, and the key to all else that the map shows.

const swatchSize = { width: 24, height: 18 };

/**
 * A little of the floor with one thing on it.
 * @param {HTMLCanvasElement} swatch
 * @param {Partial<Style>} style
 */
function paintSwatch(swatch, style) {
  const { width, height } = swatchSize;
  const density = window.devicePixelRatio;
  Object.assign(swatch, { width: Math.round(width * density), height: Math.round(height * density) });
  const context = /** @type {CanvasRenderingContext2D} */ (swatch.getContext("2d"));
  context.setTransform(density, 0, 0, -density, swatch.width / 2, swatch.height / 2);
  const brush = new Brush(context, 1);
  const box = (/** @type {number} */ x, /** @type {number} */ y) => pathOf([[[-x, -y], [x, -y], [x, y], [-x, y]]]);
  const whole = { ...styles.floor, fill: "", ...style };
  const across = /** @type {Point[]} */ ([[-10, 0], [10, 0]]);
  brush.fill(box(width, height), styles.floor);
  if (whole.form === "area") brush.draw(whole.width > 0 ? box(width / 2 - 2.5, height / 2 - 2.5) : box(width, height), whole);
  else if (whole.form === "disc") brush.disc([0, 0], 0, { ...whole, radius: Math.min(whole.radius || 7, 7) });
  else if (whole.form === "cross") brush.cross([0, 0], whole);
  else brush.line(across, { ...whole, width: Math.min(whole.width, 10) });
  if (whole.form === "arrow") brush.arrowHead(across, whole, 0);
}

/** @type {Map<string, string>} By list, what it shows. */
const shownLegends = new Map();

/**
 * @param {string} id
 * @param {Partial<Style>[]} entries
 * @param {Partial<Style>[]} spare They take up room and are not seen, so that the map does not move when they are needed.
 */
function showLegend(id, entries, spare = []) {
  const all = JSON.stringify([entries, theme, window.devicePixelRatio]);
  if (shownLegends.get(id) === all) return;
  shownLegends.set(id, all);
  element(id).textContent = "";
  for (const entry of [...entries, ...spare]) {
    const item = append(element(id), "li");
    item.classList.toggle("spare", spare.includes(entry));
    paintSwatch(/** @type {HTMLCanvasElement} */ (append(item, "canvas")), entry);
    append(item, "span", entry.legend);
  }
}

/**
 * The kinds that the map shows at some time of the replay.
 * @param {View} view
 */
function kindsShown(view) {
  const { replay, overlays, layer } = view;
  const hasCones = data.guards.length > 0 && overlays.has("cones");
  const things = [...data.shapes, ...data.guards].filter(({ kind }) => overlays.has("paths") || styles[kind].pass !== "on_request");
  const isShown = {
    cone: hasCones && layer.liesUnderCones,
    cone_outline: hasCones && !layer.liesUnderCones,
    far_cone: hasCones && hasZones,
    patrol: data.guards.length > 0 && overlays.has("paths"),
    trail: view.guard !== null,
    player: replay.route.length > 0,
    route: replay.route.length > 0 && replay.paces.length === 0,
    route_ahead: replay.route.length > 0,
    choke_point: data.gates.length > 0 && overlays.has("gates"),
    absent: things.some(({ kind, condition }) => condition && kind !== "lock"),
    reaction: data.simulation?.heard.some((sounds) => sounds.length > 0),
    heard: data.simulation?.heard.some((sounds) => sounds.length > 0),
    note: replay.note,
    spotlight: spotlightOf(view) ?? cueOf(view).guards,
    chosen: view.guard !== null,
  };
  return new Set([...things.map(({ kind }) => kind), ...kindsOfMoves(replay), ...Object.entries(isShown).flatMap(([kind, is]) => (is ? [kind] : []))]);
}

/** @param {View} view */
function showKey(view) {
  const { replay, layer, tick } = view;
  showLegend("legend", layer.steps.filter(({ isIn }) => !isIn || isIn(replay))
    .map(({ [theme]: fill, legend }) => ({ fill, legend: typeof legend === "string" ? legend : legend(replay, tick) })));
  /** @type {Record<string, Partial<Style>>} */
  const changes = {
    takedown: { form: "cross" },
    far_cone: { width: 0, ...(layer.liesUnderCones ? {} : { fill: "" }) },
    note: { legend: replay.note?.label },
    absent: faded(styles.absent, idleShare + data.faint),
    route_ahead: replay.paces.length > 0 ? { ...faded(styles.route, distantShare), legend: "pale: still to come" } : {},
  };
  const kinds = kindsShown(view);
  const entries = Object.keys(styles).filter((kind) => kinds.has(kind)).map((kind) => ({ ...styles[kind], ...changes[kind] }));
  // Areas, lines and marks each stay together, and two kinds that look alike are told once.
  const forms = ["area", "line", "arrow", "disc", "cross"];
  const told = entries.filter(({ legend }, i) => legend && entries.findIndex((other) => other.legend === legend) === i);
  const ofChoices = ["trail", "chosen", "spotlight"].map((kind) => ({ kind, style: styles[kind] }));
  const order = (/** @type {Style} */ { form, legend }) => (ofChoices.some(({ style }) => style.legend === legend) ? forms.length : forms.indexOf(form));
  showLegend("symbols", told.sort((a, b) => order(a) - order(b)), ofChoices.filter(({ kind }) => !kinds.has(kind)).map(({ style }) => style));
}
