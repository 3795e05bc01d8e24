import { bindTexture, newTexture, unitOf } from "./units.js";

/** @import { Content, ContentCache } from "../stream/content.js" */

/** @typedef {{texture: WebGLTexture, bytes: number, dispose(): void}} DeviceEnvironment */

/** As in Environment.java. */
const WIDTH = 384;
const HEIGHT = 256;

/** The environment that lights the scene. The old one stays until a new one has arrived. */
export class Sky {
  #gl;
  #cache;
  /** @type {import("../stream/content.js").Kind<DeviceEnvironment>} */
  #environments;
  /** @type {Content<DeviceEnvironment> | null} */
  #shown = null;
  /** @type {Content<DeviceEnvironment> | null} */
  #wanted = null;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {ContentCache} cache
   */
  constructor(gl, cache) {
    this.#gl = gl;
    this.#cache = cache;
    this.#environments = {
      shrinks: false,
      path: (hash) => `environments/${hash}`,
      // Nothing lit shows without it, so it is stored whatever room there is.
      decode: (file) => ({ bytes: 0, store: async () => upload(gl, file) }),
    };
  }

  /** @param {string} hash */
  want(hash) {
    if (this.#wanted?.name !== hash) {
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
    bindTexture(this.#gl, unitOf("environment"), this.#shown.value.texture);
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
 * @param {ArrayBuffer} bytes
 * @returns {DeviceEnvironment}
 */
function upload(gl, bytes) {
  const texture = newTexture(gl, unitOf("environment"), gl.LINEAR);
  const texels = new Uint32Array(bytes);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB9_E5, WIDTH, HEIGHT, 0, gl.RGB, gl.UNSIGNED_INT_5_9_9_9_REV, texels);
  return { texture, bytes: bytes.byteLength, dispose: () => gl.deleteTexture(texture) };
}
