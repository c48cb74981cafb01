// The colours of the map in the light theme and the dark. All are opaque, so that nothing tints what lies under it.

/** @typedef {"light" | "dark"} Theme */
/** @typedef {[number, number, number]} Rgb */

const darkPreferred = window.matchMedia("(prefers-color-scheme: dark)");
const themeKey = "skulk-theme";

/** Over and above those that every picture of a level has. */
const ownStyles = /** @type {Record<string, Partial<Style>>} */ ({
  // What the floor's colours cover is still told by its texture.
  shadow: { stroke: "#0c142470", texture: "shaded" },
  cover: { stroke: "#14966ee6", width: 1, texture: "crossed" },
  curtain: { stroke: "#5c7040ff", width: 1, texture: "shaded" },
  cone: { stroke: "#e08a00b3", width: 1 },
  cone_outline: { legend: "seen now", form: "area", stroke: "#5c2d00ff", width: 1.4 },
  start: { legend: "start" },
  goal: { legend: "goal" },
  earshot: { legend: "earshot of a distraction" },
  link_way: { legend: "way of a link" },
  patrol: { legend: "guard's path" },
  reaction: { legend: "to what a guard heard" },
  aim: { legend: "where a throw lands" },
  heard: { legend: "sound", form: "disc", stroke: "#9c3f86ff", width: 1.4, dashed: true, radius: 12 },
  route_ahead: { legend: "still to come", form: "line", stroke: "#0072b2ff", width: 2, dashed: true },
  choke_point: { legend: "choke point", form: "line", stroke: "#1f2733ff", width: 2.5, dashed: true },
  spotlight: { legend: "place of the finding", form: "disc", stroke: "#d4146eff", width: 3, radius: 19, text: "#b80f5eff" },
  chosen: { legend: "chosen guard", form: "disc", stroke: "#d55e00ff", width: 2.5, radius: 12 },
  trail: { legend: "its path", form: "line", stroke: "#d55e00ff", width: 2.2 },
  absent: { legend: "pale: off or open for now", form: "area", stroke: "#56667aff", width: 1.2, dashed: true },
  room: { text: "#39424fff" },
  stop: { text: "#7a2e00ff" },
});

/** Where turning a colour's lightness over would not do. */
const darkStyles = /** @type {Record<string, Partial<Style>>} */ ({
  solid: { fill: "#0b0f14" },
  wall: { fill: "#0b0f14" },
  floor: { fill: "#2b333f" },
  open_to_sight: { fill: "#566a7d" },
  fence: { fill: "#566a7d" },
  shadow: { fill: "#1e242d", stroke: "#131a23" },
  cone: { fill: "#80602f", stroke: "#c99035" },
  crawlway: { fill: "#3c4756" },
  low_wall: { fill: "#75664e" },
  body: { fill: "#566273" },
  room: { text: "#e8edf4" },
  guard: { fill: "#ff8a33" },
  player: { fill: "#1d9bf0", stroke: "#ffffff" },
});

/**
 * @param {string} colour As #rrggbb, and perhaps more.
 * @returns {Rgb}
 */
function rgbOf(colour) {
  const part = (/** @type {number} */ at) => parseInt(colour.slice(at, at + 2), 16);
  return [part(1), part(3), part(5)];
}

/** @param {number[]} parts */
function hexOf(parts) {
  return `#${parts.map((part) => Math.round(part).toString(16).padStart(2, "0")).join("")}`;
}

/**
 * @param {string} colour
 * @param {string} ground
 * @param {number} share How much of the first.
 */
function mixed(colour, ground, share) {
  const under = rgbOf(ground);
  return colour && hexOf(rgbOf(colour).map((part, i) => part * share + under[i] * (1 - share)));
}

/**
 * The same hue, light enough for a dark ground. White, which sets marks off from the ground, turns dark.
 * @param {string} colour
 */
function forDark(colour) {
  const parts = rgbOf(colour);
  const [least, most] = [Math.min(...parts), Math.max(...parts)];
  if (least === 255) return "#171c24";
  const lightness = (least + most) / 510;
  const wanted = Math.max(lightness, Math.min(1 - lightness, most - least < 60 ? 0.9 : 0.7), 0.62);
  const room = (/** @type {number} */ of) => 1 - Math.abs(2 * of - 1);
  return hexOf(parts.map((part) => 255 * wanted + (0.85 * (part - 255 * lightness) * room(wanted)) / (room(lightness) || 1)));
}

/**
 * @param {Theme} name
 * @returns {Record<string, Style>}
 */
function stylesFor(name) {
  const blank = { legend: "", pass: "", form: "", fill: "", stroke: "", width: 0, dashed: false, radius: 0, text: "", texture: "" };
  const ground = (name === "dark" && darkStyles.floor.fill) || data.styles.floor.fill;
  const opaque = (/** @type {string} */ colour) =>
    colour && mixed(name === "dark" ? forDark(colour) : colour, ground, parseInt(colour.slice(7), 16) / 255);
  return Object.fromEntries(Object.keys({ ...data.styles, ...ownStyles }).map((kind) => {
    const style = { ...blank, ...data.styles[kind], ...ownStyles[kind] };
    const colours = { fill: opaque(style.fill), stroke: opaque(style.stroke), text: opaque(style.text) };
    return [kind, { ...style, ...colours, ...(name === "dark" ? darkStyles[kind] : {}) }];
  }));
}

/**
 * A style that has mostly faded into the floor.
 * @param {Style} style
 * @param {number} share How much of it is left.
 * @returns {Style}
 */
function faded(style, share) {
  return { ...style, fill: mixed(style.fill, styles.floor.fill, share), stroke: mixed(style.stroke, styles.floor.fill, share) };
}

/** @type {Theme} */
let theme = "light";
let styles = stylesFor(theme);

/** Under labels, and round lines that must show on any map. */
function paper() {
  return theme === "dark" ? "#171c24" : "#ffffff";
}

/** @param {Theme} name */
function useTheme(name) {
  theme = name;
  styles = stylesFor(name);
  document.documentElement.dataset.theme = name;
  document.documentElement.style.setProperty("--solid", styles.solid.fill);
}

/**
 * The reader's last choice, or else the system's.
 * @returns {Theme}
 */
function wantedTheme() {
  let chosen = null;
  try {
    chosen = localStorage.getItem(themeKey);
  } catch {
    // A page in a sandbox has no storage.
  }
  return chosen === "dark" || chosen === "light" ? chosen : systemTheme();
}

/** @returns {Theme} */
function systemTheme() {
  return darkPreferred.matches ? "dark" : "light";
}

/** Going back to the system's theme forgets the choice. */
function switchTheme() {
  useTheme(theme === "dark" ? "light" : "dark");
  try {
    if (theme === systemTheme()) localStorage.removeItem(themeKey);
    else localStorage.setItem(themeKey, theme);
  } catch {
    // It then lasts only as long as the page.
  }
}

useTheme(wantedTheme());
