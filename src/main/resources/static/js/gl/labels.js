import { distorted } from "../camera/distortion.js";
import { vec3 } from "../math.js";
import { drawPlate } from "./label-plate.js";
import { link } from "./link.js";
import { bindTexture, newTexture, SAMPLERS } from "./units.js";

/** @import { Label } from "../stream/wire.js" */

/** @typedef {{texture: WebGLTexture, width: number, height: number}} DevicePlate */

/** One that no material uses, so that no sampler is bound to it. */
const UNIT = SAMPLERS.length;

// A triangle that covers the viewport, which is set to the plate.
const VERTEX = `
out vec2 uv;
void main() {
  uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);
}`;

const FRAGMENT = `
uniform sampler2D plate;
in vec2 uv;
out vec4 color;
void main() {
  color = texture(plate, uv);
}`;

/** Lays labels over a finished picture. It lives as long as its context does. The server's counterpart is Labels.java. */
export class Labels {
  #gl;
  #pen = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  /** @type {WebGLProgram | null} */
  #program = null;
  /** @type {Map<string, DevicePlate>} those of the last picture */
  #plates = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
  }

  /**
   * @param {Label[]} labels
   * @param {import("../camera/view.js").View} view
   * @param {import("./painter.js").Surface} surface
   */
  draw(labels, view, surface) {
    const plates = this.#exchangePlates(labels, surface.pixelRatio);
    if (labels.length === 0) {
      return;
    }
    const gl = this.#gl;
    this.#program ??= link(gl, VERTEX, FRAGMENT);
    gl.useProgram(this.#program);
    gl.uniform1i(gl.getUniformLocation(this.#program, "plate"), UNIT);
    gl.bindVertexArray(null);
    gl.enable(gl.BLEND);
    gl.disable(gl.CULL_FACE);
    gl.disable(gl.DEPTH_TEST);
    const placed = labels.map((label, i) => ({ ...plates[i], ...place(label, view, surface) }));
    for (const { texture, width, height, x, y } of placed.filter((p) => p.inView).sort((a, b) => b.depth - a.depth)) {
      bindTexture(gl, UNIT, texture);
      gl.viewport(x - (width >> 1), surface.height - y, width, height);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
    gl.viewport(0, 0, surface.width, surface.height);
    gl.enable(gl.DEPTH_TEST);
  }

  /**
   * Gives each label its plate, and frees the plates that none has any more.
   *
   * @param {Label[]} labels
   * @param {number} pixelRatio
   */
  #exchangePlates(labels, pixelRatio) {
    const old = this.#plates;
    this.#plates = new Map();
    const plates = labels.map((label) => {
      const key = `${pixelRatio} ${label.color} ${label.text}`;
      const plate = this.#plates.get(key) ?? old.get(key) ?? this.#upload(label, pixelRatio);
      old.delete(key);
      this.#plates.set(key, plate);
      return plate;
    });
    for (const { texture } of old.values()) {
      this.#gl.deleteTexture(texture);
    }
    return plates;
  }

  /**
   * @param {Label} label
   * @param {number} pixelRatio
   * @returns {DevicePlate}
   */
  #upload(label, pixelRatio) {
    const gl = this.#gl;
    const { canvas } = this.#pen;
    drawPlate(this.#pen, label, pixelRatio);
    const texture = newTexture(gl, UNIT, gl.NEAREST);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    return { texture, width: canvas.width, height: canvas.height };
  }
}

/**
 * Where a label points, in whole device pixels from the top left.
 *
 * @param {Label} label
 * @param {import("../camera/view.js").View} view
 * @param {import("./painter.js").Surface} surface
 */
function place({ position }, { anchor, back, viewProjection: m, lens }, { width, height }) {
  const p = vec3.subtract(vec3.create(), position, anchor);
  const [x, y, w] = [0, 1, 3].map((row) => m[row] * p[0] + m[4 + row] * p[1] + m[8 + row] * p[2] + m[12 + row]);
  const [right, up] = distorted(lens, [x / w, y / w]);
  // The bias keeps rounding noise from deciding for a node at the middle of a picture with an odd side.
  const pixel = (/** @type {number} */ clip, /** @type {number} */ side) => Math.round(((clip + 1) / 2) * side + 1e-3);
  return {
    x: pixel(right, width),
    y: pixel(-up, height),
    depth: -vec3.dot(p, back),
    // While the page's camera is ahead of the server's, the list holds labels that it has left behind.
    inView: Math.max(Math.abs(x), Math.abs(y)) <= 1.001 * w,
  };
}
