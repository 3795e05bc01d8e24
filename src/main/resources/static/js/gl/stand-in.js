// What an item is drawn with until its own mesh and images have arrived.

/** @import { Material } from "../stream/wire.js" */

/** No mesh has more simplified forms. */
const MOST_LEVELS = 16;
/** About the mean of a colour map. */
const GREY = 0.3;

/**
 * The names of a mesh in all levels of detail that it may have, from the nearest to its own.
 *
 * @param {string} name a hash, and for a simplified mesh a tilde and its level
 */
export function levelsNear(name) {
  const [hash, own = 0] = name.split("~");
  return Array.from({ length: MOST_LEVELS + 1 }, (_, level) => level)
    .sort((a, b) => Math.abs(a - Number(own)) - Math.abs(b - Number(own)))
    .map((level) => (level === 0 ? hash : `${hash}~${level}`));
}

/**
 * Null if the material would look like something else: leaves without their holes are squares.
 *
 * @param {Material} material
 * @param {string[]} slots
 * @returns {Material | null}
 */
export function withoutMaps(material, slots) {
  const { texture, maps = {}, color } = material;
  const colorless = slots.includes("color");
  if (colorless && material.alphaMode !== "opaque") {
    return null;
  }
  return {
    ...material,
    texture: colorless ? undefined : texture,
    maps: Object.fromEntries(Object.entries(maps).filter(([slot]) => !slots.includes(slot))),
    color: colorless ? color.map((channel, i) => (i < 3 ? GREY * channel : channel)) : color,
    // These factors are mostly 1 where a map decides.
    metallic: slots.includes("metallicRoughness") ? 0 : material.metallic,
    emissive: slots.includes("emissive") ? [0, 0, 0] : material.emissive,
  };
}
