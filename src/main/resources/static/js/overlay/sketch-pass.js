import { reversed } from "../gl/depth-precision.js";
import { link } from "../gl/link.js";
import { difference, mat4 } from "../math.js";

/** @import { View } from "../camera/view.js" */
/** @import { Vec3 } from "../math.js" */

/**
 * Lines or faces that are drawn into the scene's picture but are no part of the scene. A sketch never changes.
 *
 * @typedef {object} Sketch
 * @property {Vec3} origin
 * @property {Float32Array} vertices x, y and z from the origin, then sRGB red, green, blue and alpha
 * @property {boolean} [faces] triangles, and not lines
 * @property {number} [ghost] how strongly it shows through what hides it
 * @property {number} [fadeRadius] how far from the origin it has faded away
 * @property {Vec3} [sink] the way that it is moved by a pixel, so that a surface in the same plane hides it
 */

const STRIDE = 7;

// The scene's near and far planes are fitted to the scene, so depth is clamped to them and nothing is clipped by them.
const VERTEX = `
uniform mat4 toClip;
uniform vec4 sink;
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
out vec3 place;
out vec4 tint;
out vec2 depth;
void main() {
  vec4 clip = toClip * vec4(position, 1.0);
  clip += sink * clip.w;
  place = position;
  tint = color;
  depth = clip.zw;
  gl_Position = vec4(clip.xy, 0.0, clip.w);
}`;

const FRAGMENT = `
uniform float strength;
uniform float fadePerMetre;
in vec3 place;
in vec4 tint;
in vec2 depth;
out vec4 color;
void main() {
  float alpha = strength * tint.a * (1.0 - smoothstep(0.25, 1.0, length(place * fadePerMetre)));
  color = vec4(tint.rgb * alpha, alpha);
  gl_FragDepth = clamp(depth.x / depth.y, 0.0, 1.0);
}`;

/** Draws sketches over a finished picture, against its depth. It lives as long as its context does. */
export class SketchPass {
  #gl;
  /** @type {WebGLProgram | null} */
  #program = null;
  /** @type {Map<Sketch, {buffer: WebGLBuffer, array: WebGLVertexArrayObject}>} */
  #uploaded = new Map();
  #version = 0;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
  }

  /**
   * Takes the sketches of the next picture, and frees the others.
   *
   * @param {Sketch[]} sketches
   * @param {View} view
   * @returns {import("../gl/painter.js").Overlay}
   */
  prepare(sketches, view) {
    for (const [sketch, { buffer, array }] of this.#uploaded) {
      if (!sketches.includes(sketch)) {
        this.#gl.deleteVertexArray(array);
        this.#gl.deleteBuffer(buffer);
        this.#uploaded.delete(sketch);
        this.#version++;
      }
    }
    for (const sketch of sketches.filter((sketch) => !this.#uploaded.has(sketch))) {
      this.#uploaded.set(sketch, this.#upload(sketch));
      this.#version++;
    }
    return { version: this.#version, draw: () => this.#draw(sketches, view) };
  }

  /** @param {Sketch} sketch */
  #upload({ vertices }) {
    const gl = this.#gl;
    const [buffer, array] = [gl.createBuffer(), gl.createVertexArray()];
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 4 * STRIDE, 0);
    gl.enableVertexAttribArray(1);
    gl.vertexAttribPointer(1, 4, gl.FLOAT, false, 4 * STRIDE, 12);
    gl.bindVertexArray(null);
    return { buffer, array };
  }

  /**
   * @param {Sketch[]} sketches
   * @param {View} view
   */
  #draw(sketches, view) {
    if (sketches.length === 0) {
      return;
    }
    const gl = this.#gl;
    this.#program ??= link(gl, VERTEX, FRAGMENT);
    const program = this.#program;
    const uniform = (/** @type {string} */ name) => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    gl.enable(gl.BLEND);
    gl.disable(gl.CULL_FACE);
    gl.depthMask(false);
    for (const sketch of sketches) {
      const { origin, vertices, faces, ghost, fadeRadius = Infinity, sink = [0, 0, 0] } = sketch;
      const m = mat4.translate(mat4.create(), reversed(view.viewProjection), difference(origin, view.anchor));
      const pixel = (view.lens?.picture[3] ?? view.heightAtUnitW) / gl.drawingBufferHeight;
      gl.bindVertexArray(this.#uploaded.get(sketch)?.array ?? null);
      gl.uniformMatrix4fv(uniform("toClip"), false, m);
      gl.uniform4fv(
        uniform("sink"),
        [0, 1, 2, 3].map((row) => pixel * (m[row] * sink[0] + m[4 + row] * sink[1] + m[8 + row] * sink[2])),
      );
      gl.uniform1f(uniform("fadePerMetre"), 1 / fadeRadius);
      for (const [test, strength] of [...(ghost ? [[gl.LESS, ghost]] : []), [gl.GEQUAL, 1]]) {
        gl.depthFunc(test);
        gl.uniform1f(uniform("strength"), strength);
        gl.drawArrays(faces ? gl.TRIANGLES : gl.LINES, 0, vertices.length / STRIDE);
      }
    }
    gl.bindVertexArray(null);
  }
}
