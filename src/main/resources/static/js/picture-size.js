/** @import { Size } from "./camera/rig.js" */

/** The server's default limit, which is also what most GPUs can draw. */
const LARGEST_SIDE = 8192;

/**
 * The size of picture to ask for, and the surface to draw it on. It is the canvas's size, unless the address or a
 * calibrated camera says otherwise; the style sheet then fits the picture into the canvas.
 *
 * @param {HTMLCanvasElement} canvas
 * @param {import("./stream/wire.js").ViewParameters} parameters
 * @param {Size | undefined} shape
 * @returns {{size: Size, surface: import("./gl/painter.js").Surface}}
 */
export function pictureSize(canvas, parameters, shape) {
  const room = { width: Math.max(canvas.clientWidth, 1), height: Math.max(canvas.clientHeight, 1) };
  const fitted = shape ? scaled(shape, Math.min(room.width / shape.width, room.height / shape.height)) : room;
  const natural = scaled(fitted, Math.min(1, LARGEST_SIDE / Math.max(fitted.width, fitted.height)));
  const size = {
    width: typeof parameters.width === "number" ? parameters.width : natural.width,
    height: typeof parameters.height === "number" ? parameters.height : natural.height,
  };
  const pixelRatio = Math.min(window.devicePixelRatio, LARGEST_SIDE / Math.max(size.width, size.height));
  return { size, surface: { ...scaled(size, pixelRatio), pixelRatio } };
}

/**
 * @param {Size} size
 * @param {number} factor
 */
function scaled({ width, height }, factor) {
  return { width: Math.max(1, Math.round(width * factor)), height: Math.max(1, Math.round(height * factor)) };
}
