import { toSrgb } from "../color.js";
import { DepthLayers } from "./depth-layers.js";
import { Drawer } from "./drawer.js";
import { Labels } from "./labels.js";
import { LensPass } from "./lens-pass.js";
import { EyeDome } from "./light/eye-dome.js";
import { ShadowMaps } from "./light/shadow-maps.js";
import { RenderTarget } from "./render-target.js";

/** @import { DrawCall } from "./batches.js" */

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
  #antialias;
  // Made when a picture first needs them.
  /** @type {ShadowMaps | null} */
  #shadowMaps = null;
  /** @type {DepthLayers | null} */
  #layers = null;
  /** @type {LensPass | null} */
  #lensPass = null;
  /** @type {EyeDome | null} */
  #eyeDome = null;
  #lastPainted = "";

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {import("./programs.js").ShaderSources} shaders
   * @param {boolean} antialias
   */
  constructor(gl, shaders, antialias) {
    this.#gl = gl;
    this.#antialias = antialias;
    this.#drawer = new Drawer(gl, shaders);
    this.#target = new RenderTarget(gl, antialias);
    this.#labels = new Labels(gl);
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

  /** Whether the last picture may have to be drawn again, which a later call of `paint` finds out. */
  get isInDoubt() {
    return this.#layers?.isInDoubt ?? false;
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
    const skybox = settings.skybox ? batches.skybox.bind() : null;
    const painted = JSON.stringify([
      batches.version,
      view,
      settings,
      lights,
      clip,
      labels,
      sky,
      skybox,
      surface,
      overlay?.version,
    ]);
    if (!this.#layers?.review() && painted === this.#lastPainted) {
      return false;
    }
    if (gl.canvas.width !== surface.width || gl.canvas.height !== surface.height) {
      gl.canvas.width = surface.width;
      gl.canvas.height = surface.height;
    }
    const calls = batches.calls(view);
    const { lens } = view;
    const pinhole = lens && this.#lens.surfaceFor(lens, surface);
    const lighting = this.#drawer.begin(batches, view, setup, pinhole ?? surface);
    if (lights.some((light) => light.shadowMaps)) {
      this.#shadowMaps ??= new ShadowMaps(gl);
      const picture = { anchor: view.anchor, origin: batches.origin, inputs: [batches.version, clip] };
      this.#shadowMaps.update(this.#drawer, calls, lighting, picture);
    }
    const size = pinhole ?? { width: gl.drawingBufferWidth, height: gl.drawingBufferHeight };
    this.#drawer.setView(view.viewProjection, size);
    const alpha = settings.background[3];
    const background = [...settings.background.slice(0, 3).map((part) => toSrgb(part) * alpha), alpha];
    this.#target.begin(background, size, !lens);
    if (skybox) {
      this.#drawer.drawSky();
    }
    // Without its environment a lit item would flash up dark.
    this.#drawSurfaces(
      calls.filter(({ state }) => state.surface && (sky || !state.surface.lit)),
      size,
    );
    overlay?.draw();
    if (lens) {
      this.#target.copy();
      this.#lens.draw(lens, background);
      this.#labels.draw(labels, view, surface);
    } else {
      this.#labels.draw(labels, view, surface);
      this.#target.present();
    }
    this.#lastPainted = painted;
    return true;
  }

  get #lens() {
    this.#lensPass ??= new LensPass(this.#gl, this.#antialias);
    return this.#lensPass;
  }

  /**
   * @param {DrawCall[]} calls
   * @param {{width: number, height: number}} size
   */
  #drawSurfaces(calls, size) {
    const gl = this.#gl;
    gl.disable(gl.BLEND);
    const clouds = calls.filter(({ state }) => state.eyeDome);
    if (clouds.length > 0) {
      this.#draw(clouds);
      this.#eyeDome ??= new EyeDome(gl);
      this.#eyeDome.shade(this.#target, this.#drawer, size);
    }
    this.#draw(calls.filter(({ state }) => !state.blended && !state.eyeDome));
    const blended = calls.filter(({ state }) => state.blended);
    if (blended.length === 0) {
      return;
    }
    const glass = blended.filter(({ state }) => state.glass);
    const others = blended.filter(({ state }) => !state.glass);
    this.#layers ??= new DepthLayers(gl);
    const count = this.#layers.peel(this.#drawer, blended, size);
    this.#target.bind();
    gl.depthMask(false);
    for (let layer = count - 1; layer >= 0; layer--) {
      this.#layers.bind(layer);
      if (glass.length > 0) {
        this.#target.copyForGlass();
        gl.disable(gl.BLEND);
        this.#draw(glass);
      }
      gl.enable(gl.BLEND);
      this.#draw(others);
    }
  }

  /** @param {DrawCall[]} calls */
  #draw(calls) {
    for (const call of calls) {
      if (call.state.surface) {
        this.#drawer.draw(call, call.state.surface);
      }
    }
  }
}
