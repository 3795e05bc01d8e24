import { bindTexture, newTexture, unitOf } from "../units.js";

/** @import { Content, ContentCache } from "../../stream/content.js" */

/** @typedef {{texture: WebGLTexture, bytes: number, dispose(): void}} DeviceEnvironment */

/** As in Environment.java. */
export const LIGHT_SIZE = { width: 384, height: 256 };

/** One form of the environment: the light that it gives, or the panorama behind the scene. The old one stays until a new one has arrived. */
export class Sky {
  #gl;
  #cache;
  #unit;
  /** @type {Map<string, {width: number, height: number}>} */
  #sizes = new Map();
  /** @type {import("../../stream/content.js").Kind<DeviceEnvironment>} */
  #environments;
  /** @type {Content<DeviceEnvironment> | null} */
  #shown = null;
  /** @type {Content<DeviceEnvironment> | null} */
  #wanted = null;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {ContentCache} cache
   * @param {"environment" | "behind"} sampler
   */
  constructor(gl, cache, sampler) {
    this.#unit = unitOf(sampler);
    this.#gl = gl;
    this.#cache = cache;
    this.#environments = {
      shrinks: false,
      path: (hash) => `environments/${hash}`,
      // Nothing lit shows without it, so it is stored whatever room there is.
      decode: (file, name) => ({
        bytes: 0,
        store: async () => upload(gl, sampler, file, this.#sizes.get(name) ?? LIGHT_SIZE),
      }),
    };
  }

  /**
   * @param {string} hash
   * @param {{width: number, height: number}} size
   */
  want(hash, size) {
    if (this.#wanted?.name !== hash) {
      this.#sizes.set(hash, size);
      this.#wanted = this.#swap(this.#wanted, hash);
      this.#cache.hurry(this.#wanted, -1);
    }
    if (this.#wanted.state === "done" && this.#shown?.name !== hash) {
      this.#shown = this.#swap(this.#shown, hash);
    }
  }

  /**
   * Binds the best that is at hand.
   *
   * @returns {string | null} its hash
   */
  bind() {
    if (!this.#shown?.value) {
      return null;
    }
    bindTexture(this.#gl, this.#unit, this.#shown.value.texture);
    return this.#shown.name;
  }

  /**
   * @param {Content<DeviceEnvironment> | null} held
   * @param {string} hash
   */
  #swap(held, hash) {
    if (held) {
      this.#cache.release(held);
    }
    return this.#cache.hold(this.#environments, hash);
  }
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {"environment" | "behind"} sampler
 * @param {ArrayBuffer} bytes
 * @param {{width: number, height: number}} size
 * @returns {DeviceEnvironment}
 */
function upload(gl, sampler, bytes, { width, height }) {
  const texture = newTexture(gl, unitOf(sampler), gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, sampler === "behind" ? gl.REPEAT : gl.CLAMP_TO_EDGE);
  const texels = new Uint32Array(bytes);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB9_E5, width, height, 0, gl.RGB, gl.UNSIGNED_INT_5_9_9_9_REV, texels);
  return { texture, bytes: bytes.byteLength, dispose: () => gl.deleteTexture(texture) };
}
