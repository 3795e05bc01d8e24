import { along, difference, mat4, unit, vec3 } from "../math.js";
import { distorted, undistorted } from "./distortion.js";

/** @import { Vec3 } from "../math.js" */

/** @typedef {{origin: Vec3, direction: Vec3}} Ray */
/** @typedef {{clientX: number, clientY: number}} Spot a place in the window */

/** Converts between the world and the window, for one drawn picture. */
export class Screen {
  /**
   * @param {import("./view.js").View} view
   * @param {import("./rig.js").Size} size the picture's, which is fitted into the canvas
   * @param {DOMRect} room the canvas's
   */
  constructor(view, size, room) {
    this.view = view;
    this.size = size;
    const scale = Math.min(room.width / size.width, room.height / size.height);
    this.width = size.width * scale;
    this.height = size.height * scale;
    this.left = room.left + (room.width - this.width) / 2;
    this.top = room.top + (room.height - this.height) / 2;
  }

  /**
   * @param {Vec3} point
   * @returns {[number, number]}
   */
  project(point) {
    const clip = vec3.transformMat4(vec3.create(), difference(point, this.view.anchor), this.view.viewProjection);
    const [x, y] = distorted(this.view.lens, [clip[0], clip[1]]);
    return [this.left + ((1 + x) / 2) * this.width, this.top + ((1 - y) / 2) * this.height];
  }

  /**
   * How many metres a pixel covers at a point; negative behind the eye.
   *
   * @param {Vec3} point
   */
  pixelSizeAt(point) {
    const { orthographic, anchor, back, heightAtUnitW, lens } = this.view;
    const height = lens?.picture[3] ?? heightAtUnitW;
    return ((orthographic ? 1 : vec3.dot(difference(anchor, point), back)) * height) / this.height;
  }

  /**
   * @param {Spot} spot
   * @returns {Ray}
   */
  ray({ clientX, clientY }) {
    const { orthographic, anchor, back, viewProjection, lens } = this.view;
    const clip = undistorted(lens, [
      ((clientX - this.left) / this.width) * 2 - 1,
      1 - ((clientY - this.top) / this.height) * 2,
    ]);
    const offset = vec3.transformMat4(
      vec3.create(),
      [...clip, 0],
      mat4.invert(mat4.create(), viewProjection) ?? viewProjection,
    );
    return orthographic
      ? { origin: along(anchor, offset, 1), direction: vec3.negate(vec3.create(), back) }
      : { origin: anchor, direction: unit(offset) };
  }

  /**
   * Where the ray through a spot meets a plane, or null if it does not.
   *
   * @param {Spot} spot
   * @param {Vec3} point
   * @param {Vec3} normal
   */
  onPlane(spot, point, normal) {
    const { origin, direction } = this.ray(spot);
    const slope = vec3.dot(direction, normal);
    const distance = vec3.dot(difference(point, origin), normal) / slope;
    return Math.abs(slope) > 1e-3 && (distance > 0 || this.view.orthographic)
      ? along(origin, direction, distance)
      : null;
  }

  /**
   * The picture's pixel at a spot, or null beside the picture.
   *
   * @param {Spot} spot
   */
  pixel({ clientX, clientY }) {
    const [x, y] = [(clientX - this.left) / this.width, (clientY - this.top) / this.height];
    const isInside = x >= 0 && x < 1 && y >= 0 && y < 1;
    return isInside ? { x: Math.floor(x * this.size.width), y: Math.floor(y * this.size.height) } : null;
  }
}
