import { difference, vec3 } from "../math.js";

/** @import { Vec3 } from "../math.js" */
/** @import { Sketch } from "./sketch-pass.js" */

/** In metres. The ribbon lies above the drawn walkable surface. */
const HALF_WIDTH = 0.06;
const LIFT = 0.07;
const MARK_RADIUS = 0.16;
const MARK_SIDES = 16;
const ARRIVES = [1, 0.6, 0, 1];
const FALLS_SHORT = [1, 0.2, 0.2, 1];
const GHOST = 0.3;

/**
 * A path as a ribbon, and as a line that still shows from afar, with a disc at each point that was asked for.
 *
 * @param {Vec3[]} ends
 * @param {{complete: boolean, points: number[][]} | null} path
 * @param {Vec3} up
 * @returns {Sketch[]}
 */
export function pathSketches(ends, path, up) {
  const [origin] = ends;
  const color = path?.complete === false ? FALLS_SHORT : ARRIVES;
  /** @type {(point: Vec3, along: Vec3, by: number) => Vec3} */
  const moved = (point, along, by) => vec3.scaleAndAdd(vec3.create(), point, along, by);
  /** @type {(point: Vec3) => Vec3} */
  const placed = (point) => moved(difference(point, origin), up, LIFT);
  /** @type {(points: Vec3[]) => Float32Array} */
  const painted = (points) => new Float32Array(points.flatMap((point) => [...point, ...color]));

  const across = vec3.cross(vec3.create(), up, [1, 0, 0]);
  /** @type {(center: Vec3, radius: number) => Vec3[]} */
  const disc = (center, radius) => {
    const rim = Array.from({ length: MARK_SIDES + 1 }, (_, i) => {
      const angle = (2 * Math.PI * i) / MARK_SIDES;
      return moved(moved(center, [1, 0, 0], radius * Math.cos(angle)), across, radius * Math.sin(angle));
    });
    return rim.slice(1).flatMap((point, i) => [center, rim[i], point]);
  };

  const points = (path?.points ?? []).map(placed);
  const legs = points.slice(1).map((to, i) => [points[i], to]);
  const ribbon = legs.flatMap(([from, to]) => {
    const side = vec3.normalize(vec3.create(), vec3.cross(vec3.create(), up, difference(to, from)));
    const [a, b, c, d] = [from, to].flatMap((end) => [moved(end, side, HALF_WIDTH), moved(end, side, -HALF_WIDTH)]);
    return [a, b, c, c, b, d, ...disc(to, HALF_WIDTH)];
  });
  const marks = ends.flatMap((end) => disc(placed(end), MARK_RADIUS));
  return [
    { origin, vertices: painted([...ribbon, ...marks]), faces: true, ghost: GHOST },
    { origin, vertices: painted(legs.flat()), ghost: GHOST },
  ];
}
