import { ROOT } from "../api.js";
import { ATTRIBUTES } from "./device-mesh.js";

/** @typedef {{triangles: string, quads: string, surface: string}} ShaderSources */

const INCLUDE = /^#include "(.+)"/m;
const PRECISION = "precision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";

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

  const [triangles, quads, surface] = await Promise.all(["triangles.vert", "quads.vert", "surface.frag"].map(source));
  return { triangles, quads, surface };
}

/** A variant of the shaders for each set of features, compiled when first needed. */
export class Programs {
  #gl;
  #sources;
  /** @type {Map<string, WebGLProgram>} */
  #linked = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {ShaderSources} sources
   */
  constructor(gl, sources) {
    this.#gl = gl;
    this.#sources = sources;
  }

  /** @param {import("./draw-state.js").DrawState} state */
  use({ defines, drawnAs }) {
    const { triangles, quads } = this.#sources;
    const program = this.#linked.get(defines) ?? this.#link(defines, drawnAs === "triangles" ? triangles : quads);
    this.#gl.useProgram(program);
  }

  /**
   * @param {string} defines
   * @param {string} vertexSource
   */
  #link(defines, vertexSource) {
    const gl = this.#gl;
    const program = gl.createProgram();
    const shaders = [
      this.#attach(program, gl.VERTEX_SHADER, defines + vertexSource),
      this.#attach(program, gl.FRAGMENT_SHADER, defines + this.#sources.surface),
    ];
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      const logs = [...shaders.map((shader) => shader && gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
      throw new Error(`The shaders did not compile. ${logs.join(" ")}`);
    }
    // The uniform block and the base colour keep their default, binding and unit 0.
    gl.useProgram(program);
    for (const { name, textureUnit } of ATTRIBUTES) {
      gl.uniform1i(gl.getUniformLocation(program, name), textureUnit);
    }
    this.#linked.set(defines, program);
    return program;
  }

  /**
   * @param {WebGLProgram} program
   * @param {GLenum} stage
   * @param {string} source
   */
  #attach(program, stage, source) {
    const gl = this.#gl;
    const shader = gl.createShader(stage);
    if (shader) {
      gl.shaderSource(shader, `#version 300 es\n${PRECISION}${source}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    return shader;
  }
}
