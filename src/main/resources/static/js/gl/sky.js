import { sceneUrl } from "../api.js";
import { ContentCache } from "../stream/content.js";
import { bindTexture, newTexture, unitOf } from "./units.js";

/** @import { Content } from "../stream/content.js" */

/** @typedef {{texture: WebGLTexture, bytes: number, dispose(): void}} DeviceEnvironment */

/** As in Environment.java. */
const WIDTH = 384;
const HEIGHT = 256;

/** The environment that lights the scene. The old one stays until a new one has arrived. */
export class Sky {
  #gl;
  #cache;
  /** @type {Content<DeviceEnvironment> | null} */
  #shown = null;
  /** @type {Content<DeviceEnvironment> | null} */
  #wanted = null;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} scene
   * @param {import("./wardrobe.js").ContentListener} listener
   */
  constructor(gl, scene, listener) {
    this.#gl = gl;
    this.#cache = new ContentCache({
      ...listener,
      url: (hash) => sceneUrl(scene, `content/environments/${hash}`),
      decode: (bytes) => upload(gl, bytes),
    });
  }

  get isLoading() {
    return this.#wanted !== null && this.#wanted.state !== "done";
  }

  /**
   * Asks for an environment and binds the best that is at hand.
   *
   * @param {string} hash
   * @returns {string | null} the hash of the one that is bound
   */
  bind(hash) {
    if (this.#wanted?.hash !== hash) {
      this.#wanted = this.#swap(this.#wanted, hash);
    }
    if (!this.isLoading && this.#shown?.hash !== hash) {
      this.#shown = this.#swap(this.#shown, hash);
    }
    if (!this.#shown?.value) {
      return null;
    }
    bindTexture(this.#gl, unitOf("environment"), this.#shown.value.texture);
    return this.#shown.hash;
  }

  abandon() {
    this.#cache.abandon();
  }

  /**
   * @param {Content<DeviceEnvironment> | null} held
   * @param {string} hash
   */
  #swap(held, hash) {
    if (held) {
      this.#cache.release(held);
    }
    return this.#cache.hold(hash);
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
