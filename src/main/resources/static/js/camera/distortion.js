// OpenCV's model of a lens. The server's counterparts are Distortion.java and LensField.java.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Rectangle left, top, width and height on the plane z = 1, with y downwards */

/**
 * @typedef {object} Lens
 * @property {number[]} distortion k1, k2, p1, p2 and k3
 * @property {Rectangle} picture where the lens shows its rays
 * @property {Rectangle} rays what the pinhole picture holds
 * @property {import("../stream/wire.js").Pinhole} pinhole
 */

const HALVINGS = 16;
const STEPS = 6;

/**
 * @param {import("../stream/wire.js").Camera} camera
 * @param {number[]} projection
 * @returns {Lens | undefined}
 */
export function lensOf({ intrinsics, pinhole }, projection) {
  if (!intrinsics?.distortion || !pinhole) {
    return undefined;
  }
  const { fx, fy, cx, cy, width, height, distortion } = intrinsics;
  const [perX, perY] = [projection[0], projection[5]];
  return {
    distortion,
    picture: [(-0.5 - cx) / fx, (-0.5 - cy) / fy, width / fx, height / fy],
    rays: [(projection[8] - 1) / perX, -(projection[9] + 1) / perY, 2 / perX, 2 / perY],
    pinhole,
  };
}

/**
 * From the pinhole picture to the lens's, both from −1 to 1 with y upwards.
 *
 * @param {Lens | undefined} lens
 * @param {Point} place
 */
export function distorted(lens, place) {
  if (!lens) {
    return place;
  }
  const [x, y] = within(lens.rays, place);
  // Beyond its reach the formula turns back, so a point goes straight on from there.
  const beyond = Math.max(1, Math.hypot(x, y) / lens.pinhole.reach);
  const [u, v] = shown(lens.distortion, [x / beyond, y / beyond]);
  return placeIn(lens.picture, [u * beyond, v * beyond]);
}

/**
 * The inverse of `distorted`, within the lens's reach.
 *
 * @param {Lens | undefined} lens
 * @param {Point} place
 */
export function undistorted(lens, place) {
  if (!lens) {
    return place;
  }
  const [x, y] = within(lens.picture, place);
  const [k1, k2, p1, p2, k3] = lens.distortion;
  /** @type {Point} */
  let ray = [x, y];
  // The tangential terms are small, so they are taken off, and the rest is a search along one radius.
  for (let step = 0; step < STEPS; step++) {
    const [u, v] = shown([0, 0, p1, p2, 0], ray);
    const radial = step === 0 ? [x, y] : [x - u + ray[0], y - v + ray[1]];
    const length = Math.hypot(...radial);
    let radius = 0;
    for (let halving = 1; halving <= HALVINGS; halving++) {
      const further = radius + lens.pinhole.reach / 2 ** halving;
      radius = shown([k1, k2, 0, 0, k3], [further, 0])[0] < length ? further : radius;
    }
    ray = length === 0 ? [0, 0] : [(radial[0] * radius) / length, (radial[1] * radius) / length];
  }
  return placeIn(lens.rays, ray);
}

/**
 * @param {number[]} distortion
 * @param {Point} ray
 * @returns {Point}
 */
function shown([k1, k2, p1, p2, k3], [x, y]) {
  const squared = x * x + y * y;
  const factor = 1 + squared * (k1 + squared * (k2 + squared * k3)) + 2 * (p1 * y + p2 * x);
  return [x * factor + p2 * squared, y * factor + p1 * squared];
}

/**
 * @param {Rectangle} rectangle
 * @param {Point} place
 * @returns {Point}
 */
function within([left, top, width, height], [x, y]) {
  return [left + (width * (1 + x)) / 2, top + (height * (1 - y)) / 2];
}

/**
 * @param {Rectangle} rectangle
 * @param {Point} point
 * @returns {Point}
 */
function placeIn([left, top, width, height], [x, y]) {
  return [(2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height];
}
