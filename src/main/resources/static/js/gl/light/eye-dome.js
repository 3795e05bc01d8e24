import { bindTexture, newTexture, unitOf } from "../units.js";

/** Darkens the clouds that have been drawn where their neighbouring pixels are nearer. The server's counterpart is EyeDome.java. */
export class EyeDome {
  #gl;
  #framebuffer;
  #depths;
  #width = 0;
  #height = 0;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#framebuffer = gl.createFramebuffer();
    this.#depths = newTexture(gl, unitOf("behind"), gl.NEAREST);
  }

  /**
   * @param {import("../render-target.js").RenderTarget} target whose depths must be those of the clouds alone
   * @param {import("../drawer.js").Drawer} drawer
   * @param {{width: number, height: number}} size
   */
  shade(target, drawer, { width, height }) {
    const gl = this.#gl;
    bindTexture(gl, unitOf("behind"), this.#depths);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#framebuffer);
    if (this.#width !== width || this.#height !== height) {
      this.#width = width;
      this.#height = height;
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT32F, width, height, 0, gl.DEPTH_COMPONENT, gl.FLOAT, null);
      gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, this.#depths, 0);
    }
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
    target.bind();
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ZERO, gl.SRC_COLOR);
    drawer.fill("eye-dome.frag");
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.disable(gl.BLEND);
  }
}
