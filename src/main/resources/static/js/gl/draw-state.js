/** @import { Look, Texture } from "../stream/wire.js" */
/** @import { DeviceImage } from "./device-image.js" */
/** @import { DeviceMesh } from "./device-mesh.js" */

/**
 * All that items must share to be drawn in one call; the rest of a material travels with each instance. The server's
 * counterpart is DrawState.java.
 *
 * @typedef {object} DrawState
 * @property {string} key equal for equal states, and ordered by mesh as the server's calls are
 * @property {DeviceMesh} mesh
 * @property {import("../stream/mesh.js").Primitive} drawnAs the mesh's own primitive, or lines for a wireframe
 * @property {{image: DeviceImage, sampling: Texture} | null} texture
 * @property {string} defines the macros that choose a variant of the shaders
 * @property {boolean} blended
 * @property {boolean} cullsBackFaces
 * @property {boolean} clockwise
 * @property {number} passes instances for each item: two if its back faces are blended before its front faces
 */

/**
 * @param {Look} look
 * @param {DeviceMesh} mesh
 * @param {DeviceImage | null} image
 * @param {boolean} mirrored
 * @returns {DrawState}
 */
export function drawState({ mesh: hash, material }, mesh, image, mirrored) {
  const { primitive, normals, colors, uvs } = mesh.mesh;
  const drawnAs = material.wireframe && primitive === "triangles" ? "lines" : primitive;
  const solid = drawnAs === "triangles";
  const lit = !material.unlit && (primitive === "triangles" ? solid : normals !== null);
  const doubleSided = solid && material.doubleSided;
  const blended = material.alphaMode === "blend";
  const clockwise = solid && mirrored;
  const texture = image && uvs && material.texture ? { image, sampling: material.texture } : null;
  const features = {
    POINTS: drawnAs === "points",
    LINES: drawnAs === "lines",
    LIT: lit,
    NORMALS: lit && normals,
    COLORS: colors,
    TEXTURE: texture,
    DOUBLE_SIDED: doubleSided,
    MASK: material.alphaMode === "mask",
    BLEND: blended,
    BACK_THEN_FRONT: blended && doubleSided,
  };
  const defines = Object.entries(features)
    .map(([name, on]) => (on ? `#define ${name}\n` : ""))
    .join("");
  return {
    key: `${hash} ${clockwise} ${JSON.stringify(texture?.sampling)} ${defines}`,
    mesh,
    drawnAs,
    texture,
    defines,
    blended,
    cullsBackFaces: solid && !doubleSided,
    clockwise,
    passes: features.BACK_THEN_FRONT ? 2 : 1,
  };
}
