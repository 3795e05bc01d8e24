import { edgesOf } from "../stream/mesh.js";
import { DataTexture } from "./data-texture.js";
import { storeRig } from "./rig-textures.js";

/** @import { Mesh, Primitive } from "../stream/mesh.js" */

/** What a vertex may have, with its place in triangles.vert and whether quad-mesh.glsl reads it. */
const ATTRIBUTES = /** @type {const} */ ([
  { name: "positions", size: 3, location: 6, inQuads: true },
  { name: "normals", size: 3, location: 7, inQuads: true },
  { name: "colors", size: 4, location: 8, inQuads: true },
  { name: "uvs", size: 2, location: 9, inQuads: true },
  { name: "secondUvs", size: 2, location: 10, inQuads: false },
  { name: "tangents", size: 4, location: 11, inQuads: false },
  { name: "sizes", size: 1, location: 12, inQuads: true },
]);

const VERTICES_OF_A_QUAD = 6;
/** In one call. Firefox draws nothing of one with more than 30 million. It is a whole number of triangles and quads. */
const MOST_VERTICES = 24_000_000;

/** A mesh with the forms on the GPU that it has been drawn in. It keeps its arrays, since a wireframe may follow. */
export class DeviceMesh {
  #gl;
  #grown;
  /** @type {Map<Primitive, Triangles | Quads>} */
  #forms = new Map();
  /** @type {DataTexture | null} */
  #rig = null;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Mesh} mesh
   * @param {() => void} grown
   */
  constructor(gl, mesh, grown) {
    this.#gl = gl;
    this.#grown = grown;
    this.mesh = mesh;
    /** How many textures a fragment shader can read on this device. */
    this.mostSamplers = /** @type {number} */ (gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS));
  }

  /** Until it is drawn, and so takes any, the size of its arrays stands for what it will take. */
  get bytes() {
    const stored = [...this.#forms.values()].reduce((sum, form) => sum + form.bytes, this.#rig?.bytes ?? 0);
    return Math.max(stored, this.mesh.bytes);
  }

  /** @param {Primitive} drawnAs */
  form(drawnAs) {
    let form = this.#forms.get(drawnAs);
    if (!form) {
      form = drawnAs === "triangles" ? new Triangles(this.#gl, this.mesh) : new Quads(this.#gl, this.mesh, drawnAs);
      this.#forms.set(drawnAs, form);
      this.#grown();
    }
    return form;
  }

  /** @param {import("../stream/mesh.js").Rig} rig the mesh's own */
  bindRig(rig) {
    if (!this.#rig) {
      this.#rig = storeRig(rig, this.mesh.positions.length / 3, new DataTexture(this.#gl, "rig"));
      this.#grown();
    }
    this.#rig.bind();
  }

  dispose() {
    this.#rig?.dispose();
    for (const form of this.#forms.values()) {
      form.dispose();
    }
  }
}

/** Triangles in vertex buffers, for triangles.vert. */
class Triangles {
  bytes = 0;
  #gl;
  #vertexArray;
  #indexCount;
  /** @type {WebGLBuffer[]} */
  #buffers = [];

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Mesh} mesh
   */
  constructor(gl, mesh) {
    this.#gl = gl;
    this.#vertexArray = gl.createVertexArray();
    this.#indexCount = mesh.indices.length;
    this.bind();
    for (const { name, size, location } of ATTRIBUTES) {
      if (mesh[name]) {
        this.#store(gl.ARRAY_BUFFER, mesh[name]);
        gl.enableVertexAttribArray(location);
        gl.vertexAttribPointer(location, size, gl.FLOAT, false, 0, 0);
      }
    }
    this.#store(gl.ELEMENT_ARRAY_BUFFER, mesh.indices);
  }

  /**
   * @param {GLenum} target
   * @param {Float32Array | Uint32Array} values
   */
  #store(target, values) {
    const buffer = this.#gl.createBuffer();
    this.#buffers.push(buffer);
    this.bytes += values.byteLength;
    this.#gl.bindBuffer(target, buffer);
    this.#gl.bufferData(target, values, this.#gl.STATIC_DRAW);
  }

  bind() {
    this.#gl.bindVertexArray(this.#vertexArray);
  }

  /** @param {number} instances */
  draw(instances) {
    const gl = this.#gl;
    for (let first = 0; first < this.#indexCount; first += MOST_VERTICES) {
      const count = Math.min(this.#indexCount - first, MOST_VERTICES);
      gl.drawElementsInstanced(gl.TRIANGLES, count, gl.UNSIGNED_INT, first * Uint32Array.BYTES_PER_ELEMENT, instances);
    }
  }

  dispose() {
    this.#gl.deleteVertexArray(this.#vertexArray);
    for (const buffer of this.#buffers) {
      this.#gl.deleteBuffer(buffer);
    }
  }
}

/** Points, lines or a wireframe in textures, for quad-mesh.glsl: a texel for each point or end of a line. */
class Quads {
  bytes = 0;
  #gl;
  #vertexArray;
  #count;
  /** @type {DataTexture[]} */
  #textures = [];

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Mesh} mesh
   * @param {Primitive} drawnAs
   */
  constructor(gl, mesh, drawnAs) {
    const ends = mesh.primitive === drawnAs ? mesh.indices : edgesOf(mesh);
    this.#gl = gl;
    this.#vertexArray = gl.createVertexArray();
    this.#count = drawnAs === "lines" ? ends.length / 2 : ends.length;
    for (const attribute of ATTRIBUTES) {
      const values = mesh[attribute.name];
      if (values && attribute.inQuads) {
        this.#store(attribute, values, ends);
      }
    }
  }

  /**
   * @param {(typeof ATTRIBUTES)[number]} attribute
   * @param {Float32Array} values
   * @param {Uint32Array} ends
   */
  #store({ name, size }, values, ends) {
    const withIndex = name === "positions";
    const stride = withIndex ? size + 1 : size;
    const texture = new DataTexture(this.#gl, name).store(ends.length, stride, (texels) => {
      for (let end = 0; end < ends.length; end++) {
        for (let k = 0; k < stride; k++) {
          texels[end * stride + k] = k < size ? values[ends[end] * size + k] : ends[end];
        }
      }
    });
    this.#textures.push(texture);
    this.bytes += texture.bytes;
  }

  bind() {
    this.#gl.bindVertexArray(this.#vertexArray);
    for (const texture of this.#textures) {
      texture.bind();
    }
  }

  /** @param {number} instances */
  draw(instances) {
    const vertices = this.#count * VERTICES_OF_A_QUAD;
    for (let first = 0; first < vertices; first += MOST_VERTICES) {
      this.#gl.drawArraysInstanced(this.#gl.TRIANGLES, first, Math.min(vertices - first, MOST_VERTICES), instances);
    }
  }

  dispose() {
    this.#gl.deleteVertexArray(this.#vertexArray);
    for (const texture of this.#textures) {
      texture.dispose();
    }
  }
}
