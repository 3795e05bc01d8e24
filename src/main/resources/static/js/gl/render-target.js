import { bindTexture, newTexture, unitOf } from "./units.js";

/** The server takes as many, so that its edges look the same. */
const SAMPLES = 4;

/** The framebuffer that is drawn into. The canvas's own would leave samples and depth bits to the browser. */
export class RenderTarget {
  #gl;
  #mostSamples;
  #samples = 0;
  #framebuffer;
  #color;
  #depth;
  /** @type {{framebuffer: WebGLFramebuffer, texture: WebGLTexture} | null} made when glass or a lens first needs it */
  #copy = null;
  #width = 0;
  #height = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {boolean} antialias
   */
  constructor(gl, antialias) {
    this.#gl = gl;
    this.#mostSamples = antialias ? Math.min(SAMPLES, gl.getParameter(gl.MAX_SAMPLES)) : 0;
    this.#framebuffer = gl.createFramebuffer();
    this.#color = gl.createRenderbuffer();
    this.#depth = gl.createRenderbuffer();
  }

  /**
   * @param {number[]} background premultiplied sRGB
   * @param {{width: number, height: number}} size
   * @param {boolean} multisampled if it antialiases at all
   */
  begin([red, green, blue, alpha], { width, height }, multisampled) {
    const gl = this.#gl;
    const samples = multisampled ? this.#mostSamples : 0;
    this.bind();
    if (this.#width !== width || this.#height !== height || this.#samples !== samples) {
      this.#width = width;
      this.#height = height;
      this.#samples = samples;
      this.#attach(this.#color, gl.COLOR_ATTACHMENT0, gl.RGBA8);
      this.#attach(this.#depth, gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT32F);
      gl.deleteFramebuffer(this.#copy?.framebuffer ?? null);
      gl.deleteTexture(this.#copy?.texture ?? null);
      this.#copy = null;
    }
    gl.depthMask(true);
    gl.clearColor(red, green, blue, alpha);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  bind() {
    this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, this.#framebuffer);
  }

  /** Binds a copy of the picture so far, with mipmaps, for glass to show. */
  copyForGlass() {
    this.copy();
    this.#gl.generateMipmap(this.#gl.TEXTURE_2D);
  }

  /** Binds a copy of the picture so far. */
  copy() {
    const gl = this.#gl;
    if (!this.#copy) {
      this.#copy = { framebuffer: gl.createFramebuffer(), texture: newTexture(gl, unitOf("behind"), gl.LINEAR) };
      const levels = 1 + Math.floor(Math.log2(Math.max(this.#width, this.#height)));
      gl.texStorage2D(gl.TEXTURE_2D, levels, gl.RGBA8, this.#width, this.#height);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#copy.framebuffer);
      gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.#copy.texture, 0);
    }
    this.#resolveInto(this.#copy.framebuffer);
    this.bind();
    bindTexture(gl, unitOf("behind"), this.#copy.texture);
  }

  present() {
    this.#resolveInto(null);
  }

  /** @param {WebGLFramebuffer | null} framebuffer */
  #resolveInto(framebuffer) {
    const gl = this.#gl;
    const [width, height] = [this.#width, this.#height];
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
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
