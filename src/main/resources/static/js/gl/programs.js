import { ROOT } from "../api.js";
import { link } from "./link.js";
import { SAMPLERS } from "./units.js";

/** @typedef {Record<string, string>} ShaderSources by the name of the file */
/** @typedef {{program: WebGLProgram, location: WebGLUniformLocation | null, finish?: Float32Array}} Linked */

const INCLUDE = /^#include "(.+)"/m;
const STAGES = [
  "triangles.vert",
  "quads.vert",
  "particles.vert",
  "surface.frag",
  "peel.frag",
  "shadow.frag",
  "sky.vert",
  "sky.frag",
  "eye-dome.frag",
];

/**
 * Fetches the GLSL files that the server also uses.
 *
 * @returns {Promise<ShaderSources>}
 */
export async function loadShaders() {
  /** @type {Map<string, Promise<string>>} */
  const files = new Map();

  /** @param {string} name */
  function source(name) {
    const text = files.get(name) ?? expand(name);
    files.set(name, text);
    return text;
  }

  /**
   * @param {string} name
   * @returns {Promise<string>}
   */
  async function expand(name) {
    const response = await fetch(new URL(`shaders/${name}`, ROOT));
    if (!response.ok) {
      throw new Error(`The shader ${name} could not be fetched: ${response.status}.`);
    }
    // Splitting leaves the included names at the odd places.
    const pieces = (await response.text()).split(INCLUDE);
    return (await Promise.all(pieces.map((piece, i) => (i % 2 === 1 ? source(piece) : piece)))).join("");
  }

  return Object.fromEntries(await Promise.all(STAGES.map(async (name) => [name, await source(name)])));
}

/** A variant of the shaders for each set of features, compiled when first needed. */
export class Programs {
  #gl;
  #sources;
  /** @type {Map<string, Linked>} */
  #linked = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {ShaderSources} sources
   */
  constructor(gl, sources) {
    this.#gl = gl;
    this.#sources = sources;
  }

  /**
   * @param {import("./draw-state.js").DrawState} state
   * @param {import("./draw-state.js").Shading["pass"]} pass
   * @param {string} defines
   */
  use({ vertexShader, finish }, pass, defines) {
    const linked = this.#linked.get(defines) ?? this.#link(defines, `${vertexShader}.vert`, `${pass}.frag`);
    this.#gl.useProgram(linked.program);
    if (linked.finish !== finish) {
      linked.finish = finish;
      this.#gl.uniform4fv(linked.location, finish);
    }
  }

  /** @param {string} fragmentFile one for a triangle over the whole viewport */
  useFill(fragmentFile) {
    const comment = `// ${fragmentFile}\n`;
    this.#gl.useProgram((this.#linked.get(comment) ?? this.#link(comment, "sky.vert", fragmentFile)).program);
  }

  /**
   * @param {string} defines
   * @param {string} vertexFile
   * @param {string} fragmentFile
   */
  #link(defines, vertexFile, fragmentFile) {
    const gl = this.#gl;
    const program = link(gl, defines + this.#sources[vertexFile], defines + this.#sources[fragmentFile]);
    // The uniform block keeps its default binding, 0.
    for (const [unit, sampler] of SAMPLERS.entries()) {
      gl.uniform1i(gl.getUniformLocation(program, sampler), unit);
    }
    /** @type {Linked} */
    const linked = { program, location: gl.getUniformLocation(program, "finish") };
    this.#linked.set(defines, linked);
    return linked;
  }
}
