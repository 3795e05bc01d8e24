import { Drawer } from "./drawer.js";
import { frameUniforms } from "./frame-uniforms.js";
import { Labels } from "./labels.js";
import { RenderTarget } from "./render-target.js";
import { ShadowMap } from "./shadow-map.js";

/** @typedef {{width: number, height: number, pixelRatio: number}} Surface a size in device pixels */
/** @typedef {{version: number, draw(): void}} Overlay drawn last, against the picture's depth */

/** @param {HTMLCanvasElement} canvas */
export function openContext(canvas) {
  // The picture is kept, so that "Save image" and toDataURL get it although nothing is being drawn.
  return canvas.getContext("webgl2", { antialias: false, depth: false, preserveDrawingBuffer: true });
}

/** Draws pictures. It lives as long as its context does. The server's counterpart is Painter.java. */
export class Painter {
  #gl;
  #drawer;
  #target;
  #labels;
  /** @type {ShadowMap | null} made when a picture first needs it */
  #shadowMap = null;
  #lastPainted = "";

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {import("./programs.js").ShaderSources} shaders
   * @param {boolean} antialias
   */
  constructor(gl, shaders, antialias) {
    this.#gl = gl;
    this.#drawer = new Drawer(gl, shaders);
    this.#target = new RenderTarget(gl, antialias);
    this.#labels = new Labels(gl);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.disable(gl.DITHER);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    // Flat values are the same at every vertex, and on Metal and Direct3D only the first one's are cheap to get.
    const provoking = gl.getExtension("WEBGL_provoking_vertex");
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  }

  /** Those of the last picture. */
  get drawCalls() {
    return this.#drawer.calls;
  }

  /**
   * Draws, unless the canvas already holds this very picture, and says whether it did.
   *
   * @param {import("./batches.js").Batches} batches
   * @param {import("../camera/view.js").View} view
   * @param {import("../stream/wire.js").Setup} setup
   * @param {Surface} surface
   * @param {Overlay} [overlay]
   */
  paint(batches, view, setup, surface, overlay) {
    const gl = this.#gl;
    const { settings, lights, clip, labels } = setup;
    const sky = batches.sky.bind();
    const painted = JSON.stringify([
      batches.version,
      view,
      settings,
      lights,
      clip,
      labels,
      sky,
      surface,
      overlay?.version,
    ]);
    if (painted === this.#lastPainted) {
      return false;
    }
    if (gl.canvas.width !== surface.width || gl.canvas.height !== surface.height) {
      gl.canvas.width = surface.width;
      gl.canvas.height = surface.height;
    }
    const calls = batches.calls(view);
    gl.bufferData(gl.UNIFORM_BUFFER, frameUniforms(view, setup, batches.origin, surface), gl.STREAM_DRAW);
    this.#drawer.begin(setup);
    const shadow = lights.find((light) => light.shadow)?.shadow;
    if (shadow) {
      this.#shadowMap ??= new ShadowMap(gl);
      this.#shadowMap.update(this.#drawer, calls, [batches.version, shadow, clip]);
    }
    this.#target.begin(settings.background);
    for (const call of calls) {
      // Without its environment a lit item would flash up dark.
      if (sky || !call.state.surface?.lit) {
        this.#drawSurface(call);
      }
    }
    overlay?.draw();
    this.#labels.draw(labels, view, surface);
    this.#target.present();
    this.#lastPainted = painted;
    return true;
  }

  /** @param {import("./batches.js").DrawCall} call */
  #drawSurface(call) {
    const gl = this.#gl;
    const { surface, tint, blended } = call.state;
    if (!surface) {
      return;
    }
    gl[blended ? "enable" : "disable"](gl.BLEND);
    gl.depthMask(!blended);
    if (tint) {
      gl.blendFuncSeparate(gl.ZERO, gl.SRC_COLOR, gl.ZERO, gl.ONE);
      this.#drawer.draw(call, tint);
      gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    }
    this.#drawer.draw(call, surface);
  }
}
