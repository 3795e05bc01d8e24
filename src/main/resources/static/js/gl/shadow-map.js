import { newTexture, unitOf } from "./units.js";

/** As in Shadow.java. */
export const SHADOW_SIZE = 2048;

/** The depths that the main light sees. Its texture stays bound. */
export class ShadowMap {
  #gl;
  #framebuffer;
  #lastDrawn = "";

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    const texture = newTexture(gl, unitOf("shadowMap"), gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT32F, SHADOW_SIZE, SHADOW_SIZE);
    this.#framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
    gl.drawBuffers([gl.NONE]);
  }

  /**
   * Draws the map, unless it already holds just this: it outlasts a camera that only turns.
   *
   * @param {import("./drawer.js").Drawer} drawer
   * @param {import("./batches.js").DrawCall[]} calls
   * @param {unknown[]} inputs all that decides it
   */
  update(drawer, calls, inputs) {
    const gl = this.#gl;
    const drawn = JSON.stringify(inputs);
    if (drawn === this.#lastDrawn) {
      return;
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.viewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    gl.depthMask(true);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    for (const call of calls) {
      if (call.state.shadow) {
        drawer.draw(call, call.state.shadow);
      }
    }
    this.#lastDrawn = drawn;
  }
}
