import { mat4 } from "../math.js";

/** In metres: the most that the rasteriser's own depth may be off. */
const TOLERANCE = 0.002;
/** The grids that corners are moved to, as shares of a pixel. Browsers do not tell the true figure. */
const GRID = { gpu: 1 / 256, swiftShader: 1 / 16 };
const FLOAT_STEP = 2 ** -23;
const REVERSAL = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.5, 0, 0, 0, 0.5, 1];

/**
 * A matrix to OpenGL's usual clip space, as one with depths from 1 at the near plane to 0 at the far one.
 *
 * @param {import("../math.js").Mat4} toClip
 */
export function reversed(toClip) {
  return mat4.multiply(mat4.create(), REVERSAL, toClip);
}

/** Sets a context up for reversed depth, and tells which views need depth.glsl's. The server's counterpart is DepthPrecision.java. */
export class DepthPrecision {
  #grid;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    const control = gl.getExtension("EXT_clip_control");
    control?.clipControlEXT(control.LOWER_LEFT_EXT, control.ZERO_TO_ONE_EXT);
    this.hasClipControl = control !== null;
    // Only browsers with clip control fall back on SwiftShader, and Firefox warns of the question.
    const info = control && gl.getExtension("WEBGL_debug_renderer_info");
    const isSwiftShader = info && String(gl.getParameter(info.UNMASKED_RENDERER_WEBGL)).includes("SwiftShader");
    this.#grid = isSwiftShader ? GRID.swiftShader : GRID.gpu;
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.GEQUAL);
    gl.clearDepth(0);
  }

  /**
   * @param {import("../camera/view.js").View} view
   * @param {number} height in device pixels
   */
  needsExactDepth({ heightAtUnitW, orthographic, near, far }, height) {
    const farthestPixel = (heightAtUnitW / height) * (orthographic ? 1 : far);
    const rounding = this.hasClipControl || orthographic ? 0 : (FLOAT_STEP * far * far) / near;
    return this.#grid * farthestPixel + rounding > TOLERANCE;
  }
}
