// The moves of a camera around its target. Each returns a new pose.

import { along, clamp, difference, mat3, quat, unit, vec3 } from "../math.js";

/** @import { Vec3 } from "../math.js" */

/**
 * @typedef {object} Pose
 * @property {Vec3} eye
 * @property {Vec3} target
 * @property {Vec3} up
 * @property {number} fovYDeg kept while the view is orthographic, for the way back
 * @property {number} [orthoHeight]
 */

/** @typedef {[number, number]} Offset right and up on the screen, in heights of the picture */

const DEFAULT_FOV_DEG = 50;
/** Nearer than this share of its coordinates, doubles could not tell the eye from the target. */
const CLOSEST = 1e-10;
const FARTHEST = 1e18;
/** What is framed fills at most this much of the picture's width and height. */
const FILL = 0.75;

/**
 * @param {import("../stream/wire.js").Setup} setup
 * @returns {Pose}
 */
export function poseOf({ camera: { eye, target, up, fovYDeg, orthoHeight }, projection }) {
  if (orthoHeight !== undefined) {
    return { eye, target, up, fovYDeg: DEFAULT_FOV_DEG, orthoHeight };
  }
  return { eye, target, up, fovYDeg: fovYDeg ?? fovOf(2 / projection[5]) };
}

/** @param {Pose} pose */
export function distanceOf({ eye, target }) {
  return vec3.distance(eye, target);
}

/** @param {{eye: Vec3, target: Vec3, up: Vec3}} pose */
export function axesOf({ eye, target, up }) {
  const back = unit(difference(eye, target));
  const right = unit(vec3.cross(vec3.create(), up, back));
  return { right, up: vec3.cross(vec3.create(), back, right), back };
}

/**
 * Turns as on a turntable, and stops straight above and straight below. The camera's own axes turn with it, so that
 * neither the poles nor a rolled camera make it jump.
 *
 * @param {Pose} pose
 * @param {Vec3} axis the world's up
 * @param {number} yaw in radians
 * @param {number} rise in radians
 * @returns {Pose}
 */
export function orbited(pose, axis, yaw, rise) {
  const { right, up, back } = axesOf(pose);
  const elevation = Math.atan2(vec3.dot(back, axis), vec3.dot(up, axis));
  const limit = Math.max(Math.PI / 2, Math.abs(elevation));
  const allowed = clamp(elevation + rise, -limit, limit) - elevation;
  const turn = quat.multiply(
    quat.create(),
    quat.setAxisAngle(quat.create(), axis, yaw),
    quat.setAxisAngle(quat.create(), right, -allowed),
  );
  return {
    ...pose,
    eye: vec3.scaleAndAdd(vec3.create(), pose.target, vec3.transformQuat(back, back, turn), distanceOf(pose)),
    up: vec3.transformQuat(up, up, turn),
  };
}

/**
 * Slides the camera so that what lies at the target's depth moves on the screen by an offset.
 *
 * @param {Pose} pose
 * @param {Offset} offset
 * @returns {Pose}
 */
export function panned(pose, [x, y]) {
  const { right, up } = axesOf(pose);
  const height = heightOf(pose);
  const slide = vec3.scaleAndAdd(vec3.create(), vec3.scale(right, right, -x * height), up, -y * height);
  return shifted(pose, slide);
}

/**
 * Magnifies the picture around a point, which stays where it is.
 *
 * @param {Pose} pose
 * @param {number} factor
 * @param {Offset} point from the centre
 * @returns {Pose}
 */
export function zoomed(pose, factor, [x, y]) {
  const height = heightOf(pose) / factor;
  if (factor > 1 ? height < CLOSEST * Math.max(1, vec3.length(pose.target)) : height > FARTHEST) {
    return pose;
  }
  const closer =
    pose.orthoHeight === undefined
      ? { ...pose, eye: vec3.lerp(vec3.create(), pose.target, pose.eye, 1 / factor) }
      : { ...pose, orthoHeight: height };
  return panned(closer, [x * (1 - factor), y * (1 - factor)]);
}

/**
 * Changes between perspective and orthographic. What lies at the target's depth keeps its size.
 *
 * @param {Pose} pose
 * @returns {Pose}
 */
export function withOtherProjection(pose) {
  const { orthoHeight, ...perspective } = pose;
  if (orthoHeight === undefined) {
    return { ...pose, orthoHeight: heightOf(pose) };
  }
  const share = orthoHeight / heightOf(perspective);
  return { ...perspective, eye: vec3.lerp(vec3.create(), pose.target, pose.eye, share) };
}

/**
 * Looks at the same target from another side.
 *
 * @param {Pose} pose
 * @param {Vec3} side a unit vector
 * @param {Vec3} up
 * @returns {Pose}
 */
export function seenFrom(pose, side, up) {
  return { ...pose, eye: along(pose.target, side, distanceOf(pose)), up };
}

/**
 * @param {Pose} pose
 * @param {Vec3} offset
 * @returns {Pose}
 */
export function shifted(pose, offset) {
  return { ...pose, eye: along(pose.eye, offset, 1), target: along(pose.target, offset, 1) };
}

/**
 * Fits a box into the picture, from the same side. A lone point has no size to go by, and is only centred.
 *
 * @param {Pose} pose
 * @param {import("../api.js").Bounds} bounds
 * @param {number} aspect
 * @returns {Pose}
 */
export function framing(pose, { min, max }, aspect) {
  const target = vec3.lerp(vec3.create(), min, max, 0.5);
  const radius = vec3.distance(min, max) / 2;
  if (radius === 0) {
    return shifted(pose, difference(target, pose.target));
  }
  const { right, up, back } = axesOf(pose);
  let [height, distance] = [radius / 4, 0];
  for (let i = 0; i < 8; i++) {
    const corner = [0, 1, 2].map((axis) => ((i >> axis) & 1 ? max : min)[axis] - target[axis]);
    const needed = (2 * Math.max(Math.abs(vec3.dot(corner, right)) / aspect, Math.abs(vec3.dot(corner, up)))) / FILL;
    height = Math.max(height, needed);
    distance = Math.max(distance, vec3.dot(corner, back) + Math.max(needed / spreadOf(pose.fovYDeg), radius / 4));
  }
  const fitted = { ...pose, target, eye: along(target, back, distance) };
  return pose.orthoHeight === undefined ? fitted : { ...fitted, orthoHeight: height };
}

/**
 * The pose that is a share of the way from one to another, with the second one's kind of lens.
 *
 * @param {Pose} from
 * @param {Pose} to
 * @param {number} share
 * @returns {Pose}
 */
export function between(from, to, share) {
  /** @type {(a: number, b: number) => number} */
  const mix = (a, b) => a + (b - a) * share;
  const turn = quat.slerp(quat.create(), orientationOf(from), orientationOf(to), share);
  quat.normalize(turn, turn);
  const target = vec3.lerp(vec3.create(), from.target, to.target, share);
  const eye = along(target, vec3.transformQuat(vec3.create(), [0, 0, 1], turn), mix(distanceOf(from), distanceOf(to)));
  const pose = { ...to, target, eye, up: vec3.transformQuat(vec3.create(), [0, 1, 0], turn) };
  return to.orthoHeight === undefined ? pose : { ...pose, orthoHeight: mix(heightOf(from), to.orthoHeight) };
}

/**
 * Roughly how far the picture moves between two poses, in its own heights.
 *
 * @param {Pose} a
 * @param {Pose} b
 */
export function separation(a, b) {
  const [first, second] = [axesOf(a), axesOf(b)];
  const turned = Math.max(vec3.distance(first.back, second.back), vec3.distance(first.up, second.up));
  const slid = vec3.distance(a.target, b.target) + Math.abs(heightOf(a) - heightOf(b));
  return turned / spreadOf(b.fovYDeg) + slid / Math.min(heightOf(a), heightOf(b));
}

/**
 * Steps back and aside, to where the pose's own frustum can be seen.
 *
 * @param {Pose} pose
 * @param {Vec3} axis the world's up
 * @returns {Pose}
 */
export function onlookerOf(pose, axis) {
  const target = vec3.lerp(vec3.create(), pose.target, pose.eye, 0.15);
  const eye = along(target, unit(difference(pose.eye, pose.target)), distanceOf(pose));
  return zoomed(orbited({ ...pose, target, eye }, axis, 0.8, 0.2), 0.4, [0, 0]);
}

/** @param {Pose} pose */
function orientationOf(pose) {
  const { right, up, back } = axesOf(pose);
  return quat.fromMat3(quat.create(), mat3.clone([...right, ...up, ...back]));
}

/**
 * The pose's lens as view parameters.
 *
 * @param {Pose} pose
 * @param {number} widening 1 for the lens itself
 * @returns {{fovYDeg?: number, orthoHeight?: number}}
 */
export function lensOf({ fovYDeg, orthoHeight }, widening) {
  if (orthoHeight !== undefined) {
    return { orthoHeight: orthoHeight * widening };
  }
  return { fovYDeg: widening === 1 ? fovYDeg : fovOf(spreadOf(fovYDeg) * widening) };
}

/**
 * The picture's height in metres, at the target's depth.
 *
 * @param {Pose} pose
 */
export function heightOf(pose) {
  return pose.orthoHeight ?? spreadOf(pose.fovYDeg) * distanceOf(pose);
}

/** @param {number} fovYDeg */
function spreadOf(fovYDeg) {
  return 2 * Math.tan((fovYDeg * Math.PI) / 360);
}

/** @param {number} spread the picture's height at a depth of 1 */
function fovOf(spread) {
  return (Math.atan(spread / 2) * 360) / Math.PI;
}
