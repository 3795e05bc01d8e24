import { SLOTS } from "./units.js";

/** @import { Material, Texture } from "../stream/wire.js" */

/** The factors in the order of finish.glsl, with their defaults. */
const FACTORS = {
  normalScale: 1,
  occlusionStrength: 1,
  ior: 1.5,
  specular: 1,
  clearcoat: 0,
  clearcoatRoughness: 0,
  clearcoatNormalScale: 1,
  transmission: 0,
  anisotropy: 0,
  anisotropyRotation: 0,
  iridescence: 0,
  iridescenceIor: 1.3,
  iridescenceThickness: 400,
  sheenRoughness: 0,
  thickness: 0,
  attenuationDistance: 0,
};
const FIRST_COLOR = 16;
const FIRST_MAP = 28;
const MOST_TAPS = 16;

/**
 * All of a material's textures, each with its slot.
 *
 * @param {Material} material
 * @returns {[string, Texture][]}
 */
export function mapsOf({ texture, maps }) {
  return Object.entries({ ...(texture && { color: texture }), ...maps }).filter(([slot]) => SLOTS.includes(slot));
}

/** @param {string} slot */
export function isSrgb(slot) {
  return ["color", "emissive", "specularColor", "sheenColor"].includes(slot);
}

/**
 * The values of the uniform in finish.glsl. The server's counterpart is Finish.java.
 *
 * @param {Material} material
 */
export function finishUniforms(material) {
  const { factors, specularColor = [1, 1, 1], sheenColor = [0, 0, 0], attenuationColor = [1, 1, 1] } = material;
  const values = new Float32Array(FIRST_MAP + 8 * SLOTS.length);
  values.set(Object.entries(FACTORS).map(([name, byDefault]) => factors?.[name] ?? byDefault));
  values.set([...specularColor, 0, ...sheenColor, 0, ...attenuationColor], FIRST_COLOR);
  for (const [slot, { uvSet, minFilter, transform = [1, 0, 0, 0, 1, 0] }] of mapsOf(material)) {
    const taps = minFilter === "nearest" || minFilter === "linear" ? 1 : MOST_TAPS;
    values.set([...transform.slice(0, 3), uvSet, ...transform.slice(3), taps], FIRST_MAP + 8 * SLOTS.indexOf(slot));
  }
  return values;
}
