import { bindTexture, newTexture, unitOf } from "./units.js";

/** What lies behind the last layer is drawn with it, in the order of the items. */
const MOST = 8;
const UNIT = unitOf("nearerLayer");

/**
 * The depths of the nearest blended surfaces at each pixel, for layers.glsl. The server's counterpart is DepthLayers.java.
 *
 * WebGL tells only in a later frame whether a layer held anything. So a picture gets one layer more than the last one
 * filled, and is drawn again if that turns out to have been too few.
 */
export class DepthLayers {
  #gl;
  #framebuffer;
  #beyondTheEnds;
  /** @type {WebGLTexture[]} */
  #textures = [];
  #size = { width: 0, height: 0 };
  /** How many layers the last picture got, and how many the next is to get. */
  #count = 0;
  #wanted = 3;
  /** @type {WebGLQuery[]} for each layer of one picture, whether it held anything */
  #queries = [];
  /** Whether no query is about the last picture. */
  #unchecked = false;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#beyondTheEnds = newTexture(gl, UNIT, gl.NEAREST);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, 1, 1, 0, gl.RED, gl.FLOAT, new Float32Array([2]));
    this.#framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.drawBuffers([gl.NONE]);
  }

  /** Whether the last picture may yet turn out to have had too few layers. */
  get isInDoubt() {
    return this.#queries.length > 0 && this.#count < MOST;
  }

  /** Takes in the answers that have come, and says whether the last picture has to be drawn again. */
  review() {
    const gl = this.#gl;
    const queries = this.#queries;
    if (queries.length === 0 || !queries.every((query) => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE))) {
      return false;
    }
    const filled = queries.filter((query) => gl.getQueryParameter(query, gl.QUERY_RESULT)).length;
    for (const query of queries.splice(0)) {
      gl.deleteQuery(query);
    }
    const hadEnough = filled < this.#count;
    this.#wanted = hadEnough ? filled + 1 : MOST;
    return this.#count < MOST && (!hadEnough || this.#unchecked);
  }

  /**
   * Returns how many layers the calls have to be drawn in.
   *
   * @param {import("./drawer.js").Drawer} drawer
   * @param {import("./batches.js").DrawCall[]} blended
   * @param {{width: number, height: number}} size
   */
  peel(drawer, blended, { width, height }) {
    const gl = this.#gl;
    const isSameSize = width === this.#size.width && height === this.#size.height;
    for (const texture of isSameSize ? [] : this.#textures.splice(0)) {
      gl.deleteTexture(texture);
    }
    this.#size = { width, height };
    this.#unchecked = this.#queries.length > 0;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.depthMask(true);
    for (this.#count = 0; this.#count < this.#wanted; this.#count++) {
      this.#peelNext(drawer, blended);
    }
    return this.#count;
  }

  /**
   * For drawing the slab around a layer.
   *
   * @param {number} layer counted from the nearest
   */
  bind(layer) {
    for (const [i, n] of [layer - 1, layer, layer + 1].entries()) {
      bindTexture(this.#gl, UNIT + i, n >= 0 && n < this.#count ? this.#textures[n] : this.#beyondTheEnds);
    }
  }

  /**
   * @param {import("./drawer.js").Drawer} drawer
   * @param {import("./batches.js").DrawCall[]} blended
   */
  #peelNext(drawer, blended) {
    const gl = this.#gl;
    if (this.#textures.length === this.#count) {
      this.#textures.push(newTexture(gl, UNIT, gl.NEAREST));
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT32F, this.#size.width, this.#size.height);
    }
    this.bind(this.#count);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.#textures[this.#count], 0);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    if (!this.#unchecked) {
      this.#queries.push(gl.createQuery());
      gl.beginQuery(gl.ANY_SAMPLES_PASSED, this.#queries[this.#count]);
    }
    for (const call of blended) {
      if (call.state.peel) {
        drawer.draw(call, call.state.peel);
      }
    }
    if (!this.#unchecked) {
      gl.endQuery(gl.ANY_SAMPLES_PASSED);
    }
  }
}
