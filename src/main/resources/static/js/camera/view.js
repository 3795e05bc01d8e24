import { mat4, vec3 } from "../math.js";
import { lensOf } from "./distortion.js";
import { axesOf, distanceOf } from "./orbit.js";

/** @import { Mat4, Vec3 } from "../math.js" */
/** @import { Camera, Setup } from "../stream/wire.js" */
/** @import { Pose } from "./orbit.js" */

/** @typedef {{near: number, far: number}} DepthRange */

/**
 * A camera as the shaders take it; see frame.glsl.
 *
 * @typedef {object} View
 * @property {Vec3} anchor
 * @property {Vec3} back
 * @property {Mat4} viewProjection for positions relative to the anchor
 * @property {boolean} orthographic
 * @property {number} near
 * @property {number} far
 * @property {number} heightAtUnitW the picture's height in metres, where clip w is 1
 * @property {number} originReach how far from the anchor floats still place things to a fraction of a pixel
 * @property {import("./distortion.js").Lens} [lens] bends the picture that the rest gives
 */

/**
 * The server's own matrices, with which the page shows the server's picture.
 *
 * @param {Setup} setup
 * @returns {View}
 */
export function servedView({ view, projection, camera }) {
  const rotation = [...view.slice(0, 12), 0, 0, 0, 1];
  return { ...anchored(camera, rotation, projection, camera), lens: lensOf(camera, projection) };
}

/**
 * A view with the page's own camera.
 *
 * @param {Pose} pose
 * @param {number} aspect
 * @param {DepthRange} range
 */
export function ownView(pose, aspect, { near, far }) {
  const { right, up, back } = axesOf(pose);
  const rotation = [0, 1, 2].flatMap((axis) => [right[axis], up[axis], back[axis], 0]).concat(0, 0, 0, 1);
  const projection = mat4.create();
  if (pose.orthoHeight !== undefined) {
    const top = pose.orthoHeight / 2;
    mat4.ortho(projection, -top * aspect, top * aspect, -top, top, near, far);
  } else {
    mat4.perspective(projection, (pose.fovYDeg * Math.PI) / 180, aspect, near, far);
  }
  return anchored(pose, rotation, projection, { near, far });
}

/**
 * The depth range for a pose that the server has not answered: its last answer's, with room to move.
 *
 * @param {Pose} pose
 * @param {Camera} served
 * @returns {DepthRange}
 */
export function roomyRange(pose, served) {
  const distance = distanceOf(pose);
  const moved = vec3.distance(pose.eye, served.eye);
  if (pose.orthoHeight !== undefined) {
    const room = served.far - served.near + moved + pose.orthoHeight;
    return { near: Math.min(served.near, 0) - room, far: served.far + room };
  }
  const far = 2 * (Math.max(served.far, distance) + moved);
  const nearest = Math.min(served.near > 0 ? served.near : distance / 100, distance);
  return { near: nearest / 4, far };
}

/**
 * @param {{eye: Vec3, target: Vec3, orthoHeight?: number}} camera
 * @param {Mat4} rotation
 * @param {Mat4} projection
 * @param {DepthRange} range
 * @returns {View}
 */
function anchored({ eye, target, orthoHeight }, rotation, projection, { near, far }) {
  const orthographic = orthoHeight !== undefined;
  const anchor = orthographic ? target : eye;
  const viewProjection = mat4.multiply(mat4.create(), projection, rotation);
  mat4.translate(viewProjection, viewProjection, vec3.subtract(vec3.create(), anchor, eye));
  const heightAtUnitW = 2 / projection[5];
  return {
    anchor,
    back: [rotation[2], rotation[6], rotation[10]],
    viewProjection,
    orthographic,
    near,
    far,
    heightAtUnitW,
    originReach: 1024 * heightAtUnitW * (orthographic ? 1 : near),
  };
}
