// Numbers as people read and type them.

import { clamp, mat3, quat, UNIT_AXES } from "../math.js";

const DEGREES = 180 / Math.PI;
/** Both orders, YXZ and ZYX, are R(first)·R(second)·R(third) with the axes running backwards. */
const ORDERS = { y: [1, 0, 2], z: [2, 1, 0] };

/**
 * Short, but with all the digits before the point that map coordinates have.
 *
 * @param {number} value
 */
export function shortNumber(value) {
  const size = Math.abs(value);
  return String(size < 1e-12 ? 0 : Number(size < 0.01 ? value.toPrecision(3) : value.toFixed(4)));
}

/** @param {string} typed with a decimal point or comma */
export function typedNumber(typed) {
  const text = typed.trim().replace("−", "-");
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    throw new SyntaxError(`could be ${text.replace(",", "")} or ${Number(text.replace(",", "."))}. Type one of those.`);
  }
  const value = text === "" ? Number.NaN : Number(text.replace(",", "."));
  if (!Number.isFinite(value)) {
    throw new SyntaxError("must be a number.");
  }
  return value;
}

/**
 * The reverse of `eulerDegOf`.
 *
 * @param {number[]} angles
 * @param {"y" | "z"} up
 */
export function rotationOf(angles, up) {
  const rotation = quat.create();
  for (const axis of ORDERS[up]) {
    quat.multiply(rotation, rotation, quat.setAxisAngle(quat.create(), UNIT_AXES[axis], angles[axis] / DEGREES));
  }
  return [...rotation];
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
  const [first, second, third] = ORDERS[up];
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
