const TURN = Math.PI / 24;
const SLIDE = 0.05;
const ZOOM = 1.2;

/** @type {Map<string, [number, number]>} */
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);

/**
 * Moves the camera by keyboard. An arrow does what a drag in its direction does.
 *
 * @param {import("../viewer.js").Viewer} viewer
 */
export function attachKeys(viewer) {
  const { rig } = viewer;
  const commands = new Map([
    ["f", () => viewer.frame()],
    ["o", () => rig.toggleProjection()],
    ["+", () => rig.zoom(ZOOM, [0, 0])],
    ["=", () => rig.zoom(ZOOM, [0, 0])],
    ["-", () => rig.zoom(1 / ZOOM, [0, 0])],
  ]);
  window.addEventListener("keydown", (event) => {
    const arrow = ARROWS.get(event.key);
    const command = commands.get(event.key.toLowerCase());
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || command)) {
      return;
    }
    event.preventDefault();
    if (!arrow) {
      command?.();
    } else if (event.shiftKey) {
      rig.pan([arrow[0] * SLIDE, arrow[1] * SLIDE]);
    } else {
      rig.orbit(-arrow[0] * TURN, -arrow[1] * TURN);
    }
  });
}
