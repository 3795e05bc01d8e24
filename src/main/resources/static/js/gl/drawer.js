import { DataTexture } from "./data-texture.js";
import { DepthPrecision, reversed } from "./depth-precision.js";
import { macros } from "./draw-state.js";
import { frameUniforms, VIEWPORT } from "./frame-uniforms.js";
import { COLUMNS, LampTable, LIGHTS_IN_A_GROUP } from "./light/lamp-table.js";
import { shadowAtlas } from "./light/shadow-atlas.js";
import { Programs } from "./programs.js";
import { storePose } from "./rig-textures.js";
import { bindTexture, newTexture, SLOTS, unitOf } from "./units.js";

/** @import { Setup, Texture } from "../stream/wire.js" */

/**
 * What the shaders need to know of a picture's lights, with what it was made of.
 *
 * @typedef {object} Lighting
 * @property {Setup["lights"]} lights
 * @property {number[][]} sets
 * @property {import("./light/shadow-atlas.js").ShadowAtlas} atlas
 * @property {LampTable} lamps
 */

const WRAP_MODES = /** @type {const} */ ({ repeat: "REPEAT", clamp: "CLAMP_TO_EDGE", mirror: "MIRRORED_REPEAT" });

/** Makes the draw calls of every pass. The server's counterpart is Drawer.java. */
export class Drawer {
  /** Since the picture began. */
  calls = 0;

  #gl;
  #programs;
  #pose;
  /** @type {Map<string, WebGLSampler>} */
  #samplers = new Map();
  #precision;
  #lampTexture;
  /** @type {Lighting | null} */
  #lighting = null;
  #uniforms = new Float32Array(0);
  /** The macros that the picture adds to all variants, to those of the camera's passes, and to lit ones. */
  #defines = { all: "", seen: "", lit: "" };

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {import("./programs.js").ShaderSources} shaders
   */
  constructor(gl, shaders) {
    this.#gl = gl;
    this.#programs = new Programs(gl, shaders);
    this.#pose = new DataTexture(gl, "pose");
    this.#precision = new DepthPrecision(gl);
    this.#lampTexture = newTexture(gl, unitOf("lamps"), gl.NEAREST);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
  }

  /**
   * Takes in what all calls of a picture share.
   *
   * @param {import("./batches.js").Batches} batches
   * @param {import("../camera/view.js").View} view
   * @param {Setup} setup
   * @param {import("./painter.js").Surface} surface
   */
  begin(batches, view, setup, surface) {
    const lighting = this.#light(setup.lights, batches.lightSets.all);
    const { atlas, lamps, lights, sets } = lighting;
    this.#uniforms = frameUniforms(view, setup, batches.origin, surface, lighting);
    this.#defines = {
      all: macros({ CLIP: setup.clip.length > 0, CLIP_CONTROL: this.#precision.hasClipControl }),
      seen: macros({ EXACT_DEPTH: this.#precision.needsExactDepth(view, surface.height) }),
      lit: macros({
        SUN_SHADOW: atlas.cascades.length > 0,
        CASCADES: atlas.cascades.length > 1,
        LAMPS: lamps.hasLamps,
        MANY_LAMPS: lights.length > LIGHTS_IN_A_GROUP,
        LAMP_SHADOWS: atlas.ofLamps.length > 0,
        SCOPES: sets.length > 0 && lights.length > 0,
      }),
    };
    this.calls = 0;
    return lighting;
  }

  /**
   * Sets the viewport of the next calls.
   *
   * @param {import("../math.js").Mat4} toClip from positions relative to the anchor to OpenGL's usual clip space
   * @param {{x?: number, y?: number, width: number, height: number}} viewport
   */
  setView(toClip, { x = 0, y = 0, width, height }) {
    const gl = this.#gl;
    gl.viewport(x, y, width, height);
    this.#uniforms.set(reversed(toClip));
    this.#uniforms.set([width, height], VIEWPORT);
    gl.bufferData(gl.UNIFORM_BUFFER, this.#uniforms, gl.STREAM_DRAW);
  }

  /** Fills the viewport with the panorama that is bound. */
  drawSky() {
    this.#gl.disable(this.#gl.BLEND);
    this.fill("sky.frag");
  }

  /**
   * Runs a fragment shader over the whole viewport. Blending is the caller's.
   *
   * @param {string} fragmentFile
   */
  fill(fragmentFile) {
    const gl = this.#gl;
    this.#programs.useFill(fragmentFile);
    gl.bindVertexArray(null);
    gl.disable(gl.CULL_FACE);
    gl.disable(gl.DEPTH_TEST);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.enable(gl.DEPTH_TEST);
  }

  /**
   * Blending and the depth mask are the caller's.
   *
   * @param {import("./batches.js").DrawCall} call
   * @param {import("./draw-state.js").Shading} shading
   */
  draw({ state, pose, buffer, first, count }, { pass, defines, maps, lit, cullsBackFaces }) {
    const gl = this.#gl;
    const form = state.mesh.form(state.drawnAs);
    form.bind();
    buffer.attach(first);
    for (const { slot, image, sampling } of maps) {
      const unit = SLOTS.indexOf(slot);
      image.bind(unit);
      gl.bindSampler(unit, this.#sampler(sampling));
    }
    const { rig, center } = state.mesh.mesh;
    if (rig && pose) {
      state.mesh.bindRig(rig);
      storePose(rig, pose, center, this.#pose);
    }
    const ofPicture =
      this.#defines.all + (pass === "shadow" ? "" : this.#defines.seen) + (lit ? this.#defines.lit : "");
    this.#programs.use(state, pass, defines + ofPicture);
    gl[cullsBackFaces ? "enable" : "disable"](gl.CULL_FACE);
    gl.frontFace(state.clockwise ? gl.CW : gl.CCW);
    form.draw(count);
    this.calls++;
  }

  /**
   * @param {Lighting["lights"]} lights
   * @param {Lighting["sets"]} sets
   */
  #light(lights, sets) {
    if (this.#lighting?.lights !== lights || this.#lighting.sets !== sets) {
      const gl = this.#gl;
      const atlas = shadowAtlas(lights);
      const lamps = new LampTable(lights, atlas, sets);
      bindTexture(gl, unitOf("lamps"), this.#lampTexture);
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGBA32UI,
        COLUMNS,
        lamps.rows,
        0,
        gl.RGBA_INTEGER,
        gl.UNSIGNED_INT,
        lamps.texels,
      );
      this.#lighting = { lights, sets, atlas, lamps };
    }
    return this.#lighting;
  }

  /** @param {Texture} sampling */
  #sampler({ wrapU, wrapV, nearest, minFilter = "linearMipmapLinear" }) {
    const gl = this.#gl;
    const key = `${wrapU} ${wrapV} ${nearest} ${minFilter}`;
    let sampler = this.#samplers.get(key);
    if (!sampler) {
      sampler = gl.createSampler();
      gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, gl[WRAP_MODES[wrapU]]);
      gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, gl[WRAP_MODES[wrapV]]);
      gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, nearest ? gl.NEAREST : gl.LINEAR);
      const filter = /** @type {"LINEAR"} */ (minFilter.replace(/[A-Z]/g, "_$&").toUpperCase());
      gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl[filter]);
      this.#samplers.set(key, sampler);
    }
    return sampler;
  }
}
