import { mat4 } from "../../math.js";
import { reversed } from "../depth-precision.js";

/** @import { Light } from "../../stream/wire.js" */

/**
 * One shadow map's square of texels.
 *
 * @typedef {object} Cell
 * @property {number} light its index in the picture's lights
 * @property {number[]} projection from the world to its clip space
 * @property {number} layer
 * @property {number} x
 * @property {number} y
 * @property {number} side
 */

/** @typedef {{cascades: Cell[], ofLamps: Cell[]}} ShadowAtlas */

/** As in Shadow.java. */
export const SHADOW_SIZE = 2048;
/** With up to this many maps of lamps, each has a quarter of a layer, and otherwise a sixteenth. */
const FEW = 12;

/**
 * Where a picture's shadow maps lie in the layers of one texture. The server's counterpart is ShadowAtlas.java.
 *
 * @param {Light[]} lights
 * @returns {ShadowAtlas}
 */
export function shadowAtlas(lights) {
  const maps = lights.flatMap(({ shadowMaps = [] }, light) => shadowMaps.map((projection) => ({ light, projection })));
  const cascades = maps
    .filter(({ light }) => lights[light].main)
    .map((map, layer) => ({ ...map, layer, x: 0, y: 0, side: SHADOW_SIZE }));
  const across = maps.length - cascades.length <= FEW ? 2 : 4;
  const side = SHADOW_SIZE / across;
  const ofLamps = maps
    .filter(({ light }) => !lights[light].main)
    .map((map, n) => ({
      ...map,
      layer: cascades.length + Math.floor(n / across ** 2),
      x: (n % across) * side,
      y: (Math.floor(n / across) % across) * side,
      side,
    }));
  return { cascades, ofLamps };
}

/**
 * From positions relative to `origin` to texture coordinates and reversed depth, before the division by w.
 *
 * @param {Cell} cell
 * @param {import("../../math.js").Vec3} origin
 */
export function toTexture({ projection, x, y, side }, origin) {
  const half = side / 2 / SHADOW_SIZE;
  const m = [half, 0, 0, 0, 0, half, 0, 0, 0, 0, 1, 0, x / SHADOW_SIZE + half, y / SHADOW_SIZE + half, 0, 1];
  return [...mat4.translate(m, mat4.multiply(m, m, reversed(projection)), origin)];
}

/**
 * The side of a texel in metres; for a lamp, at a distance of one metre.
 *
 * @param {Cell} cell
 */
export function texelOf({ projection, side }) {
  return 2 / Math.hypot(projection[0], projection[4], projection[8]) / side;
}
