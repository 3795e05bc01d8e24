import { clamp } from "../math.js";

/** @import { Offset } from "./orbit.js" */
/** @import { Rig } from "./rig.js" */

/** A drag over the canvas's height turns the camera by this many radians. */
const TURN = Math.PI * 1.25;
const ZOOM_PER_WHEEL_PIXEL = 0.0015;
/** A touchpad's pinch comes as small turns of the wheel with Ctrl held. */
const ZOOM_PER_PINCH_PIXEL = 0.01;
/** Pixels in a wheel event's unit: a pixel, a line or a page. */
const WHEEL_UNITS = [1, 33, 400];
const LARGEST_WHEEL_STEP = 0.7;
const PRIMARY_BUTTON = 1;
/** A press that strays no more pixels than this is a click. */
export const SLOP = 4;

/**
 * Moves the camera by mouse and touch.
 *
 * @param {HTMLElement} element
 * @param {Rig} rig
 * @param {(event: PointerEvent) => void} clicked
 */
export function attachGestures(element, rig, clicked) {
  /** @type {Map<number, Offset>} where each pressed pointer last was */
  const pressed = new Map();
  let mayBeClick = false;

  /**
   * @param {MouseEvent} event
   * @returns {Offset}
   */
  function pointOf({ clientX, clientY }) {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [(clientX - left - width / 2) / height, (top + height / 2 - clientY) / height];
  }

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    mayBeClick = pressed.size === 1 && event.button === 0;
    rig.brace(true);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      const wasPressed = pressed.delete(event.pointerId);
      rig.brace(pressed.size > 0);
      if (wasPressed && mayBeClick && type === "pointerup") {
        clicked(event);
      }
    });
  }
  element.addEventListener("pointermove", (event) => {
    const from = pressed.get(event.pointerId);
    const to = pointOf(event);
    if (!from || distance(from, to) * element.clientHeight <= (mayBeClick ? SLOP : 0)) {
      return;
    }
    mayBeClick = false;
    pressed.set(event.pointerId, to);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      pinch(rig, from, to, other);
    } else if (event.buttons !== PRIMARY_BUTTON || event.shiftKey || event.ctrlKey || event.metaKey) {
      rig.pan([to[0] - from[0], to[1] - from[1]]);
    } else {
      rig.orbit(TURN * (from[0] - to[0]), TURN * (from[1] - to[1]));
    }
  });
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const step =
        event.deltaY * WHEEL_UNITS[event.deltaMode] * (event.ctrlKey ? ZOOM_PER_PINCH_PIXEL : ZOOM_PER_WHEEL_PIXEL);
      rig.zoom(Math.exp(-clamp(step, -LARGEST_WHEEL_STEP, LARGEST_WHEEL_STEP)), pointOf(event));
    },
    { passive: false },
  );
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * One of two fingers has moved: the picture follows their midpoint, and their distance.
 *
 * @param {Rig} rig
 * @param {Offset} from
 * @param {Offset} to
 * @param {Offset} other
 */
function pinch(rig, from, to, other) {
  rig.pan([(to[0] - from[0]) / 2, (to[1] - from[1]) / 2]);
  const [before, after] = [distance(from, other), distance(to, other)];
  if (before > 0 && after > 0) {
    rig.zoom(after / before, [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
  }
}

/**
 * @param {Offset} a
 * @param {Offset} b
 */
function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
