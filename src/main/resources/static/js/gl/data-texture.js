import { bindTexture, newTexture, unitOf } from "./units.js";

/** As in deform.glsl. */
const ROW_LENGTH = 4096;
const STORED = /** @type {const} */ (["R32F", "RG32F", "RGB32F", "RGBA32F"]);
const GIVEN = /** @type {const} */ (["RED", "RG", "RGB", "RGBA"]);

/** An array of floats on the GPU, which a vertex shader reads with `texel`. */
export class DataTexture {
  bytes = 0;
  #gl;
  #unit;
  #texture;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} sampler
   */
  constructor(gl, sampler) {
    this.#gl = gl;
    this.#unit = unitOf(sampler);
    this.#texture = newTexture(gl, this.#unit, gl.NEAREST);
  }

  /**
   * Replaces the content, and leaves the texture bound.
   *
   * @param {number} count of texels
   * @param {number} size floats in each
   * @param {(texels: Float32Array) => void} fill
   */
  store(count, size, fill) {
    const gl = this.#gl;
    const width = Math.min(count, ROW_LENGTH);
    const height = Math.ceil(count / ROW_LENGTH);
    const texels = new Float32Array(width * height * size);
    fill(texels);
    this.bytes = texels.byteLength;
    this.bind();
    gl.texImage2D(gl.TEXTURE_2D, 0, gl[STORED[size - 1]], width, height, 0, gl[GIVEN[size - 1]], gl.FLOAT, texels);
    return this;
  }

  bind() {
    bindTexture(this.#gl, this.#unit, this.#texture);
  }

  dispose() {
    this.#gl.deleteTexture(this.#texture);
  }
}
