import { mat4 } from "../../math.js";
import { unitOf } from "../units.js";
import { CasterCulling } from "./caster-culling.js";
import { SHADOW_SIZE } from "./shadow-atlas.js";

/** The depths that the lights see, in the layers of a texture that stays bound. The server's counterpart is ShadowMaps.java. */
export class ShadowMaps {
  #gl;
  #framebuffer;
  /** @type {WebGLTexture | null} */
  #texture = null;
  /** @type {string[]} for each layer, all that decided what it holds */
  #drawn = [];

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.drawBuffers([gl.NONE]);
  }

  /**
   * Draws each layer, unless it already holds just this: most outlast a move of the camera.
   *
   * @param {import("../drawer.js").Drawer} drawer
   * @param {import("../batches.js").DrawCall[]} calls
   * @param {import("../drawer.js").Lighting} lighting
   * @param {{anchor: import("../../math.js").Vec3, origin: import("../../math.js").Vec3, inputs: unknown[]}} picture
   */
  update(drawer, calls, { atlas, lights }, { anchor, origin, inputs }) {
    const gl = this.#gl;
    const all = [...atlas.cascades, ...atlas.ofLamps];
    const layers = Math.max(...all.map(({ layer }) => layer + 1));
    this.#makeRoom(layers);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    gl.depthMask(true);
    for (let layer = 0; layer < layers; layer++) {
      const cells = all.filter((cell) => cell.layer === layer);
      const drawn = JSON.stringify([inputs, cells, cells.map(({ light }) => lights[light].range)]);
      if (drawn === this.#drawn[layer]) {
        continue;
      }
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, this.#texture, 0, layer);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      for (const { projection, light, x, y, side } of cells) {
        drawer.setView(mat4.translate(mat4.create(), projection, anchor), { x, y, width: side, height: side });
        const culling = new CasterCulling(mat4.translate(mat4.create(), projection, origin), lights[light], origin);
        for (const call of calls) {
          culling.draw(drawer, call);
        }
      }
      this.#drawn[layer] = drawn;
    }
  }

  /** @param {number} layers */
  #makeRoom(layers) {
    if (layers <= this.#drawn.length) {
      return;
    }
    const gl = this.#gl;
    const target = gl.TEXTURE_2D_ARRAY;
    gl.deleteTexture(this.#texture);
    this.#texture = gl.createTexture();
    this.#drawn = Array(layers).fill("");
    gl.activeTexture(gl.TEXTURE0 + unitOf("shadowMaps"));
    gl.bindTexture(target, this.#texture);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(target, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(target, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.texParameteri(target, gl.TEXTURE_COMPARE_FUNC, gl.GEQUAL);
    gl.texStorage3D(target, 1, gl.DEPTH_COMPONENT32F, SHADOW_SIZE, SHADOW_SIZE, layers);
  }
}
