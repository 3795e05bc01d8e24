// Lays rigs and poses out for deform.glsl. The server's counterpart is RigTextures.java.

/** @import { Rig } from "../stream/mesh.js" */
/** @import { DataTexture } from "./data-texture.js" */

/**
 * @param {Rig} rig
 * @param {number} vertices
 * @param {DataTexture} into
 */
export function storeRig(rig, vertices, into) {
  const { influences, joints, weights, targets } = rig;
  const stride = 4 * placeOf(targets.length, rig);
  return into.store((vertices * stride) / 4, 4, (out) => {
    for (let i = 0; i < joints.length; i++) {
      const influence = i % influences;
      const at = Math.floor(i / influences) * stride + 8 * (influence >> 2) + (influence & 3);
      // A joint with no weight may be any number at all.
      out[at] = weights[i] === 0 ? 0 : joints[i];
      out[at + 4] = weights[i];
    }
    for (const [plane, vectors] of targets.flatMap(({ positions, normals }) => [positions, normals]).entries()) {
      const start = 4 * (placeOf(0, rig) + plane);
      for (let i = 0; vectors && i < vectors.length; i++) {
        out[start + Math.floor(i / 3) * stride + (i % 3)] = vectors[i];
      }
    }
  });
}

/**
 * @param {Rig} rig
 * @param {import("../stream/wire.js").MeshPose} pose
 * @param {number[]} center what the positions on the GPU are relative to
 * @param {DataTexture} into
 */
export function storePose(rig, { joints: m, weights }, center, into) {
  const active = [...rig.targets.keys()].filter((target) => weights[target]);
  const rows = m.length / 4;
  into.store(1 + active.length + rows, 4, (out) => {
    out.set([placeOf(rig.targets.length, rig), rows === 0 ? 0 : rig.influences / 4, active.length]);
    for (const [i, target] of active.entries()) {
      out.set([placeOf(target, rig), weights[target]], 4 * (1 + i));
    }
    for (let row = 0; row < rows; row++) {
      const from = 12 * Math.floor(row / 3) + (row % 3);
      const at = 4 * (1 + active.length + row);
      let translation = m[from + 9] - center[row % 3];
      for (let column = 0; column < 3; column++) {
        out[at + column] = m[from + 3 * column];
        translation += m[from + 3 * column] * center[column];
      }
      out[at + 3] = translation;
    }
  });
}

/**
 * @param {number} target
 * @param {Rig} rig
 */
function placeOf(target, rig) {
  return rig.influences / 2 + 2 * target;
}
