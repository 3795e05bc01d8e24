// The texture unit of each sampler. The server's counterpart is TextureUnits.java.

/** The maps of a material, in the order of finish.glsl. Each has the unit of its index. */
export const SLOTS = [
  "color",
  "metallicRoughness",
  "normal",
  "occlusion",
  "emissive",
  "clearcoat",
  "clearcoatRoughness",
  "clearcoatNormal",
  "transmission",
  "specular",
  "specularColor",
  "sheenColor",
  "anisotropy",
  "thickness",
];

const OTHERS = /** @type {const} */ ([
  "environment",
  "shadowMaps",
  "lamps",
  "behind",
  "nearerLayer",
  "thisLayer",
  "fartherLayer",
  "rig",
  "pose",
  "positions",
  "normals",
  "colors",
  "uvs",
  "sizes",
]);

/** The samplers' names in the GLSL, by unit. */
export const SAMPLERS = [...SLOTS.map((slot) => `${slot}Map`), ...OTHERS];

/** @param {string} sampler */
export function unitOf(sampler) {
  return SAMPLERS.indexOf(sampler);
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {number} unit
 * @param {WebGLTexture} texture
 */
export function bindTexture(gl, unit, texture) {
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
}

/**
 * Makes and binds a texture that will have no mipmaps and does not repeat.
 *
 * @param {WebGL2RenderingContext} gl
 * @param {number} unit
 * @param {GLenum} filter
 */
export function newTexture(gl, unit, filter) {
  const texture = gl.createTexture();
  bindTexture(gl, unit, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}
