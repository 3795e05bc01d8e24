import { toSrgb } from "../color.js";

/** The server takes as many, so that its edges look the same. */
const SAMPLES = 4;

/** The framebuffer that is drawn into. The canvas's own would leave samples and depth bits to the browser. */
export class RenderTarget {
  #gl;
  #samples;
  #framebuffer;
  #color;
  #depth;
  #width = 0;
  #height = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {boolean} antialias
   */
  constructor(gl, antialias) {
    this.#gl = gl;
    this.#samples = antialias ? Math.min(SAMPLES, gl.getParameter(gl.MAX_SAMPLES)) : 0;
    this.#framebuffer = gl.createFramebuffer();
    this.#color = gl.createRenderbuffer();
    this.#depth = gl.createRenderbuffer();
  }

  /** @param {number[]} background linear, with straight alpha */
  begin(background) {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    if (this.#width !== gl.drawingBufferWidth || this.#height !== gl.drawingBufferHeight) {
      this.#width = gl.drawingBufferWidth;
      this.#height = gl.drawingBufferHeight;
      this.#attach(this.#color, gl.COLOR_ATTACHMENT0, gl.RGBA8);
      this.#attach(this.#depth, gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24);
    }
    const [red, green, blue, alpha] = background;
    gl.viewport(0, 0, this.#width, this.#height);
    gl.depthMask(true);
    gl.clearColor(toSrgb(red) * alpha, toSrgb(green) * alpha, toSrgb(blue) * alpha, alpha);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  present() {
    const gl = this.#gl;
    const [width, height] = [this.#width, this.#height];
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }

  /**
   * @param {WebGLRenderbuffer} renderbuffer
   * @param {GLenum} attachment
   * @param {GLenum} format
   */
  #attach(renderbuffer, attachment, format) {
    const gl = this.#gl;
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, this.#samples, format, this.#width, this.#height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
  }
}
