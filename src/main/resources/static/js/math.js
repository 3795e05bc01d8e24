import { glMatrix, mat3, mat4, quat, vec3 } from "../webjars/gl-matrix/esm/index.js";

// Plain arrays hold doubles, which map coordinates need, and go into JSON as they are.
glMatrix.setMatrixArrayType(Array);

export { mat3, mat4, quat, vec3 };

/** @typedef {import("gl-matrix").vec3} Vec3 */
/** @typedef {import("gl-matrix").mat4} Mat4 */

/** @type {Vec3[]} */
export const UNIT_AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/**
 * @param {Vec3} point
 * @param {Vec3} direction
 * @param {number} distance
 */
export function along(point, direction, distance) {
  return vec3.scaleAndAdd(vec3.create(), point, direction, distance);
}

/**
 * @param {Vec3} a
 * @param {Vec3} b
 */
export function difference(a, b) {
  return vec3.subtract(vec3.create(), a, b);
}

/** @param {Vec3} vector */
export function unit(vector) {
  return vec3.normalize(vec3.create(), vector);
}

/**
 * @param {number} value
 * @param {number} lowest
 * @param {number} highest
 */
export function clamp(value, lowest, highest) {
  return Math.min(Math.max(value, lowest), highest);
}
