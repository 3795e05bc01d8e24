import { frameUniforms } from "./frame-uniforms.js";
import { Programs } from "./programs.js";
import { RenderTarget } from "./render-target.js";

/** @typedef {{width: number, height: number, pixelRatio: number}} Surface a size in device pixels */

/** @param {HTMLCanvasElement} canvas */
export function openContext(canvas) {
  // The picture is kept, so that "Save image" and toDataURL get it although nothing is being drawn.
  return canvas.getContext("webgl2", { antialias: false, depth: false, preserveDrawingBuffer: true });
}

/** Draws pictures. It lives as long as its context does. The server's counterpart is Painter.java. */
export class Painter {
  #gl;
  #programs;
  #target;
  #lastPainted = "";

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {import("./programs.js").ShaderSources} shaders
   * @param {boolean} antialias
   */
  constructor(gl, shaders, antialias) {
    this.#gl = gl;
    this.#programs = new Programs(gl, shaders);
    this.#target = new RenderTarget(gl, antialias);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.disable(gl.DITHER);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    // Flat values are the same at every vertex, and on Metal and Direct3D only the first one's are cheap to get.
    const provoking = gl.getExtension("WEBGL_provoking_vertex");
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  }

  /**
   * Draws, unless the canvas already holds this very picture.
   *
   * @param {import("./batches.js").Batches} batches
   * @param {import("../camera/view.js").View} view
   * @param {import("../stream/wire.js").Setup} setup
   * @param {Surface} surface
   */
  paint(batches, view, setup, surface) {
    const gl = this.#gl;
    const painted = JSON.stringify([batches.version, view, setup.settings, setup.lights, surface]);
    if (painted === this.#lastPainted) {
      return;
    }
    if (gl.canvas.width !== surface.width || gl.canvas.height !== surface.height) {
      gl.canvas.width = surface.width;
      gl.canvas.height = surface.height;
    }
    const calls = batches.calls(view);
    gl.bufferData(gl.UNIFORM_BUFFER, frameUniforms(view, setup, batches.origin, surface), gl.STREAM_DRAW);
    this.#target.begin(setup.settings.background);
    for (const call of calls) {
      this.#draw(call);
    }
    this.#target.present();
    this.#lastPainted = painted;
  }

  /** @param {import("./batches.js").DrawCall} call */
  #draw({ state, buffer, first, count }) {
    const gl = this.#gl;
    const mesh = state.mesh.form(state.drawnAs);
    mesh.bind();
    buffer.attach(first, state.passes);
    state.texture?.image.bind(state.texture.sampling);
    this.#programs.use(state);
    gl[state.cullsBackFaces ? "enable" : "disable"](gl.CULL_FACE);
    gl[state.blended ? "enable" : "disable"](gl.BLEND);
    gl.depthMask(!state.blended);
    gl.frontFace(state.clockwise ? gl.CW : gl.CCW);
    mesh.draw(count * state.passes);
  }
}
