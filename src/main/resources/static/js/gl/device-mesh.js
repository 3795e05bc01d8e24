import { edgesOf } from "../stream/mesh.js";

/** @import { Mesh, Primitive } from "../stream/mesh.js" */

/** What a vertex may have, with its place in triangles.vert and in quads.vert. */
export const ATTRIBUTES = /** @type {const} */ ([
  { name: "positions", size: 3, location: 6, textureUnit: 1, stored: "RGB32F", given: "RGB" },
  { name: "normals", size: 3, location: 7, textureUnit: 2, stored: "RGB32F", given: "RGB" },
  { name: "colors", size: 4, location: 8, textureUnit: 3, stored: "RGBA32F", given: "RGBA" },
  { name: "uvs", size: 2, location: 9, textureUnit: 4, stored: "RG32F", given: "RG" },
]);

/** As in quads.vert. */
const ROW_LENGTH = 4096;
const VERTICES_OF_A_QUAD = 6;

/** A mesh with the forms on the GPU that it has been drawn in. It keeps its arrays, since a wireframe may follow. */
export class DeviceMesh {
  #gl;
  /** @type {Map<Primitive, Triangles | Quads>} */
  #forms = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Mesh} mesh
   */
  constructor(gl, mesh) {
    this.#gl = gl;
    this.mesh = mesh;
  }

  get bytes() {
    const own = ATTRIBUTES.reduce((sum, { name }) => sum + (this.mesh[name]?.byteLength ?? 0), 0);
    return (own + this.mesh.indices.byteLength) * (1 + this.#forms.size);
  }

  /** @param {Primitive} drawnAs */
  form(drawnAs) {
    let form = this.#forms.get(drawnAs);
    if (!form) {
      form = drawnAs === "triangles" ? new Triangles(this.#gl, this.mesh) : new Quads(this.#gl, this.mesh, drawnAs);
      this.#forms.set(drawnAs, form);
    }
    return form;
  }

  dispose() {
    for (const form of this.#forms.values()) {
      form.dispose();
    }
  }
}

/** Triangles in vertex buffers, for triangles.vert. */
class Triangles {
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
    this.#gl.bindBuffer(target, buffer);
    this.#gl.bufferData(target, values, this.#gl.STATIC_DRAW);
  }

  bind() {
    this.#gl.bindVertexArray(this.#vertexArray);
  }

  /** @param {number} instances */
  draw(instances) {
    this.#gl.drawElementsInstanced(this.#gl.TRIANGLES, this.#indexCount, this.#gl.UNSIGNED_INT, 0, instances);
  }

  dispose() {
    this.#gl.deleteVertexArray(this.#vertexArray);
    for (const buffer of this.#buffers) {
      this.#gl.deleteBuffer(buffer);
    }
  }
}

/** Points, lines or a wireframe in textures, for quads.vert: a texel for each point or end of a line. */
class Quads {
  #gl;
  #vertexArray;
  #count;
  /** @type {Map<number, WebGLTexture>} by texture unit */
  #textures = new Map();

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
      if (values) {
        this.#store(attribute, values, ends);
      }
    }
  }

  /**
   * @param {(typeof ATTRIBUTES)[number]} attribute
   * @param {Float32Array} values
   * @param {Uint32Array} ends
   */
  #store({ size, textureUnit, stored, given }, values, ends) {
    const gl = this.#gl;
    const width = Math.min(ends.length, ROW_LENGTH);
    const height = Math.ceil(ends.length / ROW_LENGTH);
    const texels = new Float32Array(width * height * size);
    for (let end = 0; end < ends.length; end++) {
      for (let k = 0; k < size; k++) {
        texels[end * size + k] = values[ends[end] * size + k];
      }
    }
    const texture = gl.createTexture();
    this.#textures.set(textureUnit, texture);
    gl.activeTexture(gl.TEXTURE0 + textureUnit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl[stored], width, height, 0, gl[given], gl.FLOAT, texels);
  }

  bind() {
    const gl = this.#gl;
    gl.bindVertexArray(this.#vertexArray);
    for (const [unit, texture] of this.#textures) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
    }
  }

  /** @param {number} instances */
  draw(instances) {
    this.#gl.drawArraysInstanced(this.#gl.TRIANGLES, 0, this.#count * VERTICES_OF_A_QUAD, instances);
  }

  dispose() {
    this.#gl.deleteVertexArray(this.#vertexArray);
    for (const texture of this.#textures.values()) {
      this.#gl.deleteTexture(texture);
    }
  }
}
