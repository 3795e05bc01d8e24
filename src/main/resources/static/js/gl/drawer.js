import { DataTexture } from "./data-texture.js";
import { Programs } from "./programs.js";
import { storePose } from "./rig-textures.js";
import { SLOTS } from "./units.js";

/** @import { Setup, Texture } from "../stream/wire.js" */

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
  /** The macros that the picture adds to all variants, and those that it adds to lit ones. */
  #defines = { all: "", lit: "" };

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {import("./programs.js").ShaderSources} shaders
   */
  constructor(gl, shaders) {
    this.#gl = gl;
    this.#programs = new Programs(gl, shaders);
    this.#pose = new DataTexture(gl, "pose");
  }

  /** @param {Setup} setup */
  begin({ clip, lights }) {
    const shadow = lights.some((light) => light.shadow) ? "#define SHADOW\n" : "";
    const lamps = lights.some((light) => !light.main) ? "#define LAMPS\n" : "";
    this.#defines = { all: clip.length > 0 ? "#define CLIP\n" : "", lit: shadow + lamps };
    this.calls = 0;
  }

  /**
   * Blending and the depth mask are the caller's.
   *
   * @param {import("./batches.js").DrawCall} call
   * @param {import("./draw-state.js").Shading} shading
   */
  draw({ state, pose, buffer, first, count }, { pass, defines, maps, lit, cullsBackFaces, instancesPerItem }) {
    const gl = this.#gl;
    const form = state.mesh.form(state.drawnAs);
    form.bind();
    buffer.attach(first, instancesPerItem);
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
    this.#programs.use(state, pass, defines + this.#defines.all + (lit ? this.#defines.lit : ""));
    gl[cullsBackFaces ? "enable" : "disable"](gl.CULL_FACE);
    gl.frontFace(state.clockwise ? gl.CW : gl.CCW);
    form.draw(count * instancesPerItem);
    this.calls++;
  }

  /** @param {Texture} sampling */
  #sampler({ wrapU, wrapV, nearest }) {
    const gl = this.#gl;
    const key = `${wrapU} ${wrapV} ${nearest}`;
    let sampler = this.#samplers.get(key);
    if (!sampler) {
      sampler = gl.createSampler();
      gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, gl[WRAP_MODES[wrapU]]);
      gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, gl[WRAP_MODES[wrapV]]);
      gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, nearest ? gl.NEAREST : gl.LINEAR);
      gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
      this.#samplers.set(key, sampler);
    }
    return sampler;
  }
}
