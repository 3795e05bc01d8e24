import { mat4, quat } from "../math.js";
import { decomposed } from "../overlay/gizmo-drag.js";
import { eulerDegOf, rotationOf } from "./numbers.js";

/** @import { SceneNode } from "../scene-api.js" */

/** Of one minus the dot product of two quaternions: a turn of about a hundred-thousandth of a degree. */
const SAME_ROTATION = 1e-14;

/** A node's local pose as nine numbers, and the patch that changes one. A matrix keeps its shear. */
export class PoseFields {
  #up;
  /** @type {number[][]} A rotation has several sets of angles. These were typed lately, and so come first. */
  #typed = [];

  /** @param {"y" | "z"} up */
  constructor(up) {
    this.#up = up;
  }

  /** @param {SceneNode} node */
  position(node) {
    return decomposed(node).position ?? [0, 0, 0];
  }

  /** @param {SceneNode} node */
  angles(node) {
    const { rotation = [0, 0, 0, 1] } = decomposed(node);
    /** @param {number[]} angles */
    const fits = (angles) => 1 - Math.abs(quat.dot(rotation, rotationOf(angles, this.#up))) < SAME_ROTATION;
    return this.#typed.find(fits) ?? eulerDegOf(rotation, this.#up);
  }

  /** @param {SceneNode} node */
  scale(node) {
    return decomposed(node).scale ?? [1, 1, 1];
  }

  /** @type {(node: SceneNode, axis: number, value: number) => object} */
  place = (node, axis, value) =>
    node.matrix ? { matrix: node.matrix.with(12 + axis, value) } : { position: this.position(node).with(axis, value) };

  /** @type {(node: SceneNode, axis: number, value: number) => object} */
  turn = (node, axis, value) => {
    const before = this.angles(node);
    this.#typed = [before.with(axis, value), before];
    const rotation = rotationOf(this.#typed[0], this.#up);
    if (!node.matrix) {
      return { rotation };
    }
    const back = quat.conjugate(quat.create(), decomposed(node).rotation ?? [0, 0, 0, 1]);
    const turn = mat4.fromQuat(mat4.create(), quat.multiply(quat.create(), rotation, back));
    return { matrix: [...mat4.multiply(turn, turn, node.matrix)].toSpliced(12, 3, ...this.position(node)) };
  };

  /** @type {(node: SceneNode, axis: number, value: number) => object} */
  stretch = (node, axis, value) => {
    const scale = this.scale(node);
    if (!node.matrix) {
      return { scale: scale.with(axis, value) };
    }
    // An axis of no length has no direction to grow in, so the shear goes.
    if (scale[axis] === 0) {
      return { ...decomposed(node), scale: scale.with(axis, value) };
    }
    return { matrix: [...mat4.scale(mat4.create(), node.matrix, [1, 1, 1].with(axis, value / scale[axis]))] };
  };
}
