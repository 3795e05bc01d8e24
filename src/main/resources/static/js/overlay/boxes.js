import { mat4, vec3 } from "../math.js";

/** @import { Bounds } from "../api.js" */
/** @import { Vec3 } from "../math.js" */
/** @import { Sketch } from "./sketch-pass.js" */

/** Pairs of corners. Bits 0, 1 and 2 of a corner's number choose the upper side in x, y and z. */
const EDGES = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7];
/** The triangles of the four faces that lie along z. */
const SIDES = [0, 1, 5, 0, 5, 4, 1, 3, 7, 1, 7, 5, 3, 2, 6, 3, 6, 7, 2, 0, 4, 2, 4, 6];
const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7];
const FRUSTUM = [0.36, 0.68, 1];

/**
 * @param {(Bounds & {color: number[]})[]} boxes
 * @param {Vec3} origin near what is looked at
 * @returns {Sketch}
 */
export function boxSketch(boxes, origin) {
  const vertices = boxes.flatMap(({ min, max, color }) => {
    const corners = CORNERS.map((i) => [0, 1, 2].map((axis) => ((i >> axis) & 1 ? max : min)[axis] - origin[axis]));
    return EDGES.flatMap((corner) => [...corners[corner], ...color]);
  });
  return { origin, vertices: new Float32Array(vertices), ghost: 0.2 };
}

/**
 * The frustum that the server has culled for, with its edges drawn on to the eye.
 *
 * @param {import("../stream/wire.js").Setup} setup
 * @returns {Sketch[]}
 */
export function frustumSketches({ view, projection, camera }) {
  const toClip = mat4.multiply(mat4.create(), projection, [...view.slice(0, 12), 0, 0, 0, 1]);
  const fromClip = mat4.invert(mat4.create(), toClip) ?? toClip;
  const corners = CORNERS.map((i) =>
    vec3.transformMat4(vec3.create(), [i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1], fromClip),
  );
  const apex = camera.orthoHeight === undefined ? corners.slice(0, 4).flatMap((corner) => [[0, 0, 0], corner]) : [];
  /** @type {(points: Vec3[], alpha: number) => number[]} */
  const painted = (points, alpha) => points.flatMap((point) => [...point, ...FRUSTUM, alpha]);
  const [edges, sides] = [EDGES, SIDES].map((numbers) => numbers.map((i) => corners[i]));
  const origin = camera.eye;
  return [
    { origin, vertices: new Float32Array(painted(sides, 0.07)), faces: true },
    { origin, vertices: new Float32Array([...painted(edges, 1), ...painted(apex, 0.7)]), ghost: 0.6 },
  ];
}
