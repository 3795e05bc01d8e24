import { toLinear } from "../color.js";
import { Reader } from "./reader.js";

/** @typedef {"points" | "lines" | "triangles"} Primitive */

/**
 * @typedef {object} Mesh
 * @property {Primitive} primitive
 * @property {number[]} center of the bounds of the vertices in use
 * @property {number[]} halfSize of those bounds
 * @property {Float32Array} positions relative to the centre, so that floats can hold map coordinates
 * @property {Float32Array | null} normals
 * @property {Float32Array | null} colors
 * @property {Float32Array | null} uvs
 * @property {Float32Array | null} secondUvs
 * @property {Float32Array | null} tangents
 * @property {Float32Array | null} sizes
 * @property {Rig | null} rig
 * @property {Uint32Array} indices
 * @property {number} bytes of all its arrays
 */

/**
 * @typedef {object} Rig
 * @property {number} influences joints for each vertex
 * @property {Uint32Array} joints
 * @property {Float32Array} weights
 * @property {{positions: Float32Array | null, normals: Float32Array | null}[]} targets
 */

/** @type {Record<number, Primitive>} */
const PRIMITIVES = { 0: "points", 1: "lines", 4: "triangles" };
const FLAGS = {
  normals: 1,
  colors: 2,
  uvs: 4,
  indices: 8,
  doubles: 16,
  secondUvs: 64,
  tangents: 128,
  sizes: 256,
  rig: 512,
  srgbBytes: 1024,
};
const LINEAR = Float32Array.from({ length: 256 }, (_, code) => toLinear(code / 255));

/**
 * Reads the binary mesh form as the content route gives it: always a list, all of it active.
 *
 * @param {ArrayBuffer} buffer
 * @returns {Mesh}
 */
export function decodeMesh(buffer) {
  const reader = new Reader(buffer, "DIOM");
  const primitive = PRIMITIVES[reader.u32()];
  const flags = reader.u32();
  const vertices = reader.u32();
  const indexCount = reader.u32();
  reader.u32();
  const stored =
    flags & FLAGS.doubles ? reader.array(Float64Array, 3 * vertices) : reader.array(Float32Array, 3 * vertices);
  const normals = flags & FLAGS.normals ? reader.array(Float32Array, 3 * vertices) : null;
  const colors = flags & FLAGS.colors ? readColors(reader, vertices, flags) : null;
  const uvs = flags & FLAGS.uvs ? reader.array(Float32Array, 2 * vertices) : null;
  const indices = flags & FLAGS.indices ? reader.array(Uint32Array, indexCount) : countingUp(vertices);
  const secondUvs = flags & FLAGS.secondUvs ? reader.array(Float32Array, 2 * vertices) : null;
  const tangents = flags & FLAGS.tangents ? reader.array(Float32Array, 4 * vertices) : null;
  const sizes = flags & FLAGS.sizes ? reader.array(Float32Array, vertices) : null;
  const rig = flags & FLAGS.rig ? readRig(reader, vertices) : null;

  const extents = [0, 1, 2].map((axis) => extent(stored, indices, axis));
  const center = extents.map(({ min, max }) => (min + max) / 2);
  const halfSize = extents.map(({ min, max }) => (max - min) / 2);
  const positions = stored instanceof Float32Array ? stored : new Float32Array(stored.length);
  for (let i = 0; i < stored.length; i++) {
    positions[i] = stored[i] - center[i % 3];
  }
  const bytes = buffer.byteLength + vertices * ((flags & FLAGS.srgbBytes ? 12 : 0) + (flags & FLAGS.indices ? 0 : 4));
  const attributes = { positions, normals, colors, uvs, secondUvs, tangents, sizes };
  return { primitive, center, halfSize, ...attributes, rig, indices, bytes };
}

/**
 * @param {Reader} reader
 * @param {number} vertices
 * @param {number} flags
 */
function readColors(reader, vertices, flags) {
  if (!(flags & FLAGS.srgbBytes)) {
    return reader.array(Float32Array, 4 * vertices);
  }
  const codes = reader.array(Uint8Array, 4 * vertices);
  const colors = new Float32Array(codes.length);
  for (let i = 0; i < codes.length; i++) {
    colors[i] = i % 4 === 3 ? codes[i] / 255 : LINEAR[codes[i]];
  }
  return colors;
}

/** @param {number} length */
function countingUp(length) {
  return new Uint32Array(length).map((_, i) => i);
}

/**
 * @param {Reader} reader
 * @param {number} vertices
 * @returns {Rig}
 */
function readRig(reader, vertices) {
  const [influences, length] = [reader.u32(), reader.u32()];
  const joints = reader.array(Uint32Array, influences * vertices);
  const weights = reader.array(Float32Array, influences * vertices);
  const targets = Array.from({ length }, () => {
    const flags = reader.u32();
    const [positions, normals] = [1, 2].map((flag) => (flags & flag ? reader.array(Float32Array, 3 * vertices) : null));
    return { positions, normals };
  });
  return { influences, joints, weights, targets };
}

/**
 * @param {Float32Array | Float64Array} positions
 * @param {Uint32Array} indices
 * @param {number} axis
 */
function extent(positions, indices, axis) {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < indices.length; i++) {
    min = Math.min(min, positions[3 * indices[i] + axis]);
    max = Math.max(max, positions[3 * indices[i] + axis]);
  }
  return indices.length > 0 ? { min, max } : { min: 0, max: 0 };
}

/**
 * The two ends of each edge of a mesh of triangles. An edge that triangles share is listed once.
 *
 * @param {Mesh} mesh
 */
export function edgesOf({ indices, positions }) {
  const vertices = positions.length / 3;
  const edges = new Float64Array(indices.length);
  for (let i = 0; i < indices.length; i++) {
    const next = indices[i % 3 === 2 ? i - 2 : i + 1];
    edges[i] = Math.min(indices[i], next) * vertices + Math.max(indices[i], next);
  }
  edges.sort();
  const ends = new Uint32Array(2 * edges.length);
  let length = 0;
  for (let i = 0; i < edges.length; i++) {
    if (i === 0 || edges[i] !== edges[i - 1]) {
      ends[length++] = Math.floor(edges[i] / vertices);
      ends[length++] = edges[i] % vertices;
    }
  }
  return ends.subarray(0, length);
}
