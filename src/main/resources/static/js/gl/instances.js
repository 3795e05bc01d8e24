/**
 * An item as it is drawn now.
 *
 * @typedef {object} Instance
 * @property {string} key
 * @property {import("./draw-state.js").DrawState} state
 * @property {import("../stream/wire.js").Look} look
 * @property {import("../stream/wire.js").MeshPose | null} pose
 * @property {number[]} matrix
 * @property {boolean} mirrored
 * @property {InstanceBuffer | null} buffer its batch's, unless it is blended
 * @property {number} slot its place in its batch
 */

const VECTORS = 6;
const FLOATS = VECTORS * 4;
const BYTES = FLOATS * Float32Array.BYTES_PER_ELEMENT;
/** Instances are uploaded in blocks of this many: fewer calls than one by one, fewer bytes than all. */
const BLOCK = 64;

/**
 * One coordinate of a point of an instance's mesh, in the world.
 *
 * @param {Instance} instance
 * @param {number[]} point
 * @param {number} axis
 */
export function inWorld({ matrix }, point, axis) {
  return matrix[axis] * point[0] + matrix[3 + axis] * point[1] + matrix[6 + axis] * point[2] + matrix[9 + axis];
}

/** The attributes that instance.glsl reads, for a list of instances. Only blocks that were written are uploaded. */
export class InstanceBuffer {
  #gl;
  #buffer;
  #data = new Float32Array(0);
  #grown = false;
  /** @type {Set<number>} */
  #dirtyBlocks = new Set();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#buffer = gl.createBuffer();
  }

  /**
   * @param {Instance} instance
   * @param {ArrayLike<number>} origin
   * @param {number} lightSet the number of the set of lights that reach it
   */
  write(instance, origin, lightSet) {
    const { slot } = instance;
    const { material } = instance.look;
    if (this.#data.length <= slot * FLOATS) {
      const larger = new Float32Array((2 * slot + 1) * FLOATS);
      larger.set(this.#data);
      this.#data = larger;
      this.#grown = true;
    }
    this.writeMatrix(instance, origin);

    const data = this.#data;
    const at = slot * FLOATS;
    for (let axis = 0; axis < 3; axis++) {
      data[at + 12 + axis] = material.color[axis];
      data[at + 16 + axis] = material.unlit ? 0 : material.emissive[axis];
    }
    data[at + 15] = material.color[3] * material.opacity;
    data[at + 19] = material.alphaCutoff;
    data[at + 20] = material.splatSize ?? material.metallic;
    data[at + 21] = material.roughness;
    data[at + 22] = instance.state.drawnAs === "points" ? material.pointSize : material.lineWidth;
    data[at + 23] = instance.mirrored ? -1 - lightSet : 1 + lightSet;
  }

  /**
   * For an instance that has been written before.
   *
   * @param {Instance} instance
   * @param {ArrayLike<number>} origin
   */
  writeMatrix(instance, origin) {
    const { matrix, slot } = instance;
    this.#dirtyBlocks.add(Math.floor(slot / BLOCK));
    const data = this.#data;
    for (let axis = 0; axis < 3; axis++) {
      const row = slot * FLOATS + 4 * axis;
      data[row] = matrix[axis];
      data[row + 1] = matrix[3 + axis];
      data[row + 2] = matrix[6 + axis];
      data[row + 3] = inWorld(instance, instance.state.mesh.mesh.center, axis) - origin[axis];
    }
  }

  /**
   * Writes the box of an instance at rest, relative to the origin.
   *
   * @param {number} slot
   * @param {number[]} halfSize of its mesh
   * @param {{center: number[], half: number[]}} box
   */
  box(slot, halfSize, { center, half }) {
    const data = this.#data;
    for (let axis = 0; axis < 3; axis++) {
      const row = slot * FLOATS + 4 * axis;
      center[axis] = data[row + 3];
      half[axis] =
        Math.abs(data[row]) * halfSize[0] +
        Math.abs(data[row + 1]) * halfSize[1] +
        Math.abs(data[row + 2]) * halfSize[2];
    }
  }

  /**
   * Makes the bound vertex array read from this buffer. WebGL2 has no base instance, so the attributes move instead.
   *
   * @param {number} first
   */
  attach(first) {
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    this.#upload();
    for (let location = 0; location < VECTORS; location++) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 4, gl.FLOAT, false, BYTES, first * BYTES + (location * BYTES) / VECTORS);
      gl.vertexAttribDivisor(location, 1);
    }
  }

  #upload() {
    const gl = this.#gl;
    const dirty = this.#dirtyBlocks;
    if (this.#grown) {
      gl.bufferData(gl.ARRAY_BUFFER, this.#data, gl.DYNAMIC_DRAW);
    } else {
      for (const start of dirty) {
        if (!dirty.has(start - 1)) {
          let end = start + 1;
          while (dirty.has(end)) {
            end++;
          }
          const run = this.#data.subarray(start * BLOCK * FLOATS, end * BLOCK * FLOATS);
          gl.bufferSubData(gl.ARRAY_BUFFER, start * BLOCK * BYTES, run);
        }
      }
    }
    this.#grown = false;
    dirty.clear();
  }

  dispose() {
    this.#gl.deleteBuffer(this.#buffer);
  }
}
