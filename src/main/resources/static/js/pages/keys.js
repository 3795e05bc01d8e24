const TURN = Math.PI / 24;
const SLIDE = 0.05;
const ZOOM = 1.2;
/** Fields in which keys are text. */
const TYPING = "textarea, select, input:not([type=checkbox], [type=color], [type=range])";

/** @type {[string, number, number][]} */
const ARROWS = [
  ["ArrowLeft", -1, 0],
  ["ArrowRight", 1, 0],
  ["ArrowUp", 0, 1],
  ["ArrowDown", 0, -1],
];

/** @typedef {Map<string, () => unknown>} Bindings by names such as `F`, `?`, `Delete` and `Ctrl+Shift+Z` */

/**
 * The keys that move the camera. An arrow does what a drag in its direction does.
 *
 * @param {import("../viewer.js").Viewer} viewer
 * @returns {Bindings}
 */
export function cameraKeys(viewer) {
  const { rig } = viewer;
  /** @type {Bindings} */
  const bindings = new Map();
  bindings.set("F", () => viewer.frameAll());
  bindings.set("O", () => rig.toggleProjection());
  bindings.set("+", () => rig.zoom(ZOOM, [0, 0]));
  bindings.set("=", () => rig.zoom(ZOOM, [0, 0]));
  bindings.set("-", () => rig.zoom(1 / ZOOM, [0, 0]));
  for (const [key, x, y] of ARROWS) {
    bindings.set(key, () => rig.orbit(-x * TURN, -y * TURN));
    bindings.set(`Shift+${key}`, () => rig.pan([x * SLIDE, y * SLIDE]));
  }
  return bindings;
}

/**
 * @param {Bindings} bindings
 * @param {(error: unknown) => void} failed
 */
export function attachKeys(bindings, failed) {
  window.addEventListener("keydown", (event) => {
    const action = bindings.get(nameOf(event));
    if (action && !event.altKey && !event.defaultPrevented && !belongsToControl(event)) {
      event.preventDefault();
      Promise.resolve(action()).catch(failed);
    }
  });
}

/** @param {KeyboardEvent} event */
function nameOf({ key = "", code, ctrlKey, metaKey, shiftKey }) {
  // On a layout with other letters, such as a Cyrillic one, a key goes by its place.
  const latin = /^\p{L}$/u.test(key) && !/^[a-z]$/i.test(key) ? code.replace(/^Key/, "") : key;
  const name = latin === " " ? "Space" : latin.length === 1 ? latin.toUpperCase() : latin;
  const shifts = shiftKey && /^[A-Z]/.test(name);
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${shifts ? "Shift+" : ""}${name}`;
}

/** @param {KeyboardEvent} event */
function belongsToControl({ target, key }) {
  return (
    target instanceof Element &&
    (target.matches(TYPING) ||
      (key === " " && target.matches("button, summary, input:not([type=range])")) ||
      (/^(Arrow|Home)/.test(key) && target.matches("input")) ||
      (key === "Escape" && document.querySelector("[popover]:popover-open") !== null))
  );
}
