// Numbers as people read and type them.

import { clamp, mat3 } from "../math.js";

const DEGREES = 180 / Math.PI;

/**
 * Short, but with all the digits before the point that map coordinates have.
 *
 * @param {number} value
 */
export function shortNumber(value) {
  const size = Math.abs(value);
  return String(size < 1e-12 ? 0 : Number(size < 0.01 ? value.toPrecision(3) : value.toFixed(4)));
}

/**
 * @param {string} text with a point or a comma
 * @returns {number} NaN if it is none
 */
export function typedNumber(text) {
  const value = text.trim() === "" ? Number.NaN : Number(text.replace(",", ".").replace("−", "-"));
  return Number.isFinite(value) ? value : Number.NaN;
}

/**
 * The angles about X, Y and Z that `eulerDeg` takes for a rotation, in a scene's default order.
 *
 * @param {number[]} rotation
 * @param {"y" | "z"} up
 */
export function eulerDegOf(rotation, up) {
  const m = mat3.fromQuat(mat3.create(), rotation);
  /** @type {(row: number, column: number) => number} */
  const at = (row, column) => m[3 * column + row];
  // Both orders, YXZ and ZYX, are R(first)·R(second)·R(third) with the axes running backwards.
  const [first, second, third] = up === "z" ? [2, 1, 0] : [1, 0, 2];
  const sine = clamp(-at(first, third), -1, 1);
  const isLocked = Math.abs(sine) > 1 - 1e-12;
  const angles = [0, 0, 0];
  angles[second] = isLocked ? (Math.sign(sine) * Math.PI) / 2 : Math.asin(sine);
  angles[first] = isLocked
    ? Math.atan2(-at(third, second), at(second, second))
    : Math.atan2(at(second, third), at(third, third));
  angles[third] = isLocked ? 0 : Math.atan2(at(first, second), at(first, first));
  return angles.map((angle) => Number((angle * DEGREES).toFixed(9)));
}
