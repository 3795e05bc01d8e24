// What dragging a handle means in the world, and what that makes of a node's local pose.

import { along, difference, mat3, mat4, quat, unit, vec3 } from "../math.js";

/** @import { Screen, Spot } from "../camera/screen.js" */
/** @import { Mat4, Vec3 } from "../math.js" */
/** @import { SceneNode } from "../scene-api.js" */
/** @import { Frame, Handle, Tool } from "./gizmo-shape.js" */

/** @typedef {{offset: Vec3} | {axis: Vec3, angle: number} | {factors: Vec3}} Motion the factors are along local axes */
/** @typedef {(spot: Spot, snaps: boolean) => Motion | null} Tracker */
/** @typedef {Pick<SceneNode, "position" | "rotation" | "scale" | "matrix">} LocalPose */

const ANGLE_STEP = Math.PI / 12;
const FACTOR_STEP = 0.1;
const PIXELS_TO_DOUBLE = 100;

/**
 * @param {Tool} tool
 * @param {Handle} handle
 * @param {Frame} frame
 * @param {Screen} screen
 * @param {Spot} start
 * @returns {Tracker}
 */
export function track(tool, handle, frame, screen, start) {
  if (tool === "rotate") {
    return trackTurn(frame.axes[handle.axis], frame.origin, screen, start);
  }
  const slide = trackSlide(handle, frame, screen, start);
  if (tool === "move") {
    // Distances are rounded to what a pixel can tell apart, so that the numbers written stay short.
    const fine = 10 ** Math.floor(Math.log10(screen.pixelSizeAt(frame.origin)));
    return (spot, snaps) => {
      const moved = slide(spot);
      const distanceOn = (/** @type {Vec3} */ axis) =>
        rounded(vec3.dot(moved ?? axis, axis), snaps ? 100 * fine : fine);
      const axes = handle.kind === "axis" ? [frame.axes[handle.axis]] : frame.axes;
      return moved && { offset: axes.reduce((sum, axis) => along(sum, axis, distanceOn(axis)), vec3.create()) };
    };
  }
  const [x, y] = screen.project(frame.origin);
  const reach = Math.hypot(start.clientX - x, start.clientY - y);
  return (spot, snaps) => {
    const [dx, dy] = [spot.clientX - start.clientX, spot.clientY - start.clientY];
    const outwards = (dx * (start.clientX - x) + dy * (start.clientY - y)) / reach ** 2;
    const step = snaps ? FACTOR_STEP : 0.01;
    const factor = Math.max(
      rounded(handle.kind === "axis" ? 1 + outwards : 2 ** ((dx - dy) / PIXELS_TO_DOUBLE), step),
      step,
    );
    return { factors: [0, 1, 2].map((axis) => (handle.kind === "center" || axis === handle.axis ? factor : 1)) };
  };
}

/**
 * @param {Handle} handle
 * @param {Frame} frame
 * @param {Screen} screen
 * @param {Spot} start
 * @returns {(spot: Spot) => Vec3 | null}
 */
function trackSlide({ kind, axis }, { origin, axes }, screen, start) {
  const sight = screen.ray(start).direction;
  // An axis is dragged in the plane through it that faces the eye best.
  const facing = unit(along(sight, axes[axis], -vec3.dot(sight, axes[axis])));
  const normal = kind === "plane" ? axes[axis] : kind === "axis" ? facing : screen.view.back;
  const from = screen.onPlane(start, origin, normal);
  return (spot) => {
    const to = screen.onPlane(spot, origin, normal);
    return from && to && difference(to, from);
  };
}

/**
 * @param {Vec3} axis
 * @param {Vec3} origin
 * @param {Screen} screen
 * @param {Spot} start
 * @returns {Tracker}
 */
function trackTurn(axis, origin, screen, start) {
  const sight = screen.ray(start).direction;
  const from = screen.onPlane(start, origin, axis);
  /** @type {(spot: Spot) => number | null} */
  const inPlane = (spot) => {
    const to = screen.onPlane(spot, origin, axis);
    if (!from || !to) {
      return null;
    }
    const [a, b] = [difference(from, origin), difference(to, origin)];
    return Math.atan2(vec3.dot(vec3.cross(vec3.create(), a, b), axis), vec3.dot(a, b));
  };
  // A ring that is seen nearly edge on is rolled by its near side, as a wheel under a hand.
  const rolling = vec3.scale(vec3.create(), unit(vec3.cross(vec3.create(), sight, axis)), screen.pixelSizeAt(origin));
  const [[x, y], [toX, toY]] = [screen.project(origin), screen.project(along(origin, rolling, 1))];
  /** @type {(spot: Spot) => number} */
  const rolled = ({ clientX, clientY }) =>
    ((clientX - start.clientX) * (toX - x) + (clientY - start.clientY) * (toY - y)) / PIXELS_TO_DOUBLE;
  return (spot, snaps) => {
    const angle = Math.abs(vec3.dot(sight, axis)) > 0.25 ? inPlane(spot) : rolled(spot);
    return angle === null ? null : { axis, angle: rounded(angle, snaps ? ANGLE_STEP : Math.PI / 1800) };
  };
}

/**
 * The fields of a node's pose that a motion changes; none below a scale of zero.
 *
 * @param {LocalPose} pose
 * @param {Mat4} parent the world matrix that the pose is relative to
 * @param {Motion} motion
 * @returns {LocalPose}
 */
export function moved({ position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1], matrix }, parent, motion) {
  if ("factors" in motion) {
    return matrix
      ? { matrix: [...mat4.scale(mat4.create(), matrix, motion.factors)] }
      : { scale: scale.map((part, axis) => tidy(part * motion.factors[axis])) };
  }
  const linear = mat3.fromMat4(mat3.create(), parent);
  const toParent = mat3.invert(mat3.create(), linear);
  if (!toParent) {
    return {};
  }
  if ("offset" in motion) {
    const offset = vec3.transformMat3(vec3.create(), motion.offset, toParent);
    const place = (matrix?.slice(12, 15) ?? position).map((part, axis) => tidy(part + offset[axis]));
    return matrix ? { matrix: matrix.toSpliced(12, 3, ...place) } : { position: place };
  }
  // A mirrored parent turns the other way.
  const angle = motion.angle * Math.sign(mat3.determinant(linear));
  const turn = quat.setAxisAngle(quat.create(), unit(vec3.transformMat3(vec3.create(), motion.axis, toParent)), angle);
  if (!matrix) {
    return { rotation: [...quat.multiply(turn, turn, rotation)] };
  }
  const turned = mat4.multiply(mat4.create(), mat4.fromQuat(mat4.create(), turn), matrix);
  return { matrix: [...turned].toSpliced(12, 3, ...matrix.slice(12, 15)) };
}

/**
 * @param {LocalPose} pose
 * @returns {LocalPose} as a position, a rotation and a scale, which for a matrix with shear are near it
 */
export function decomposed({ position, rotation, scale, matrix }) {
  if (!matrix) {
    return { position, rotation, scale };
  }
  const lengths = [...mat4.getScaling(vec3.create(), matrix)];
  const signed = lengths.with(0, mat4.determinant(matrix) < 0 ? -lengths[0] : lengths[0]);
  // Made square, so that to turn a matrix with shear turns its rotation by just as much.
  const x = unit(matrix.slice(0, 3).map((part) => part * Math.sign(signed[0])));
  const z = unit(vec3.cross(vec3.create(), x, matrix.slice(4, 7)));
  const turn = quat.fromMat3(quat.create(), [...x, ...vec3.cross(vec3.create(), z, x), ...z]);
  return { position: matrix.slice(12, 15), rotation: [...quat.normalize(turn, turn)], scale: signed };
}

/**
 * @param {number} value
 * @param {number} step
 */
function rounded(value, step) {
  return Math.round(value / step) * step;
}

/**
 * Drops the noise in the last digits.
 *
 * @param {number} value
 */
function tidy(value) {
  return Number(value.toPrecision(15));
}
