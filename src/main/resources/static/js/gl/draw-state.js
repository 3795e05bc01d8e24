import { finishUniforms } from "./finish.js";

/** @import { Look, Material, Texture } from "../stream/wire.js" */
/** @import { DeviceImage } from "./device-image.js" */
/** @import { DeviceMesh } from "./device-mesh.js" */

/** What the fragment shaders read beside a material's maps. */
const LIGHTING_SAMPLERS = 3;
const LAYER_SAMPLERS = 3;

/** @typedef {{slot: string, image: DeviceImage, sampling: Texture}} BoundMap */

/**
 * What one pass draws a state with.
 *
 * @typedef {object} Shading
 * @property {"surface" | "peel" | "shadow"} pass
 * @property {string} defines the macros that choose a variant of the shaders
 * @property {BoundMap[]} maps
 * @property {boolean} lit
 * @property {boolean} cullsBackFaces
 */

/**
 * All that items must share to be drawn in one call; the rest of a material travels with each instance. The server's
 * counterpart is DrawState.java.
 *
 * @typedef {object} DrawState
 * @property {string} key equal for equal states, and ordered by mesh as the server's calls are
 * @property {DeviceMesh} mesh
 * @property {import("../stream/mesh.js").Primitive} drawnAs the mesh's own primitive, or lines for a wireframe
 * @property {"triangles" | "quads" | "particles"} vertexShader
 * @property {Float32Array} finish
 * @property {boolean} blended
 * @property {boolean} glass
 * @property {boolean} eyeDome
 * @property {boolean} clockwise
 * @property {boolean} cullsBackFaces
 * @property {Shading | null} surface null for what only casts a shadow
 * @property {Shading | null} peel for what is blended
 * @property {Shading | null} shadow
 */

/**
 * @param {Look} look
 * @param {DeviceMesh} mesh
 * @param {BoundMap[]} arrived those of the material's maps that have an image
 * @param {{mirrored: boolean, deformed: boolean}} item
 * @returns {DrawState}
 */
export function drawState({ mesh: hash, material, shadowOnly }, mesh, arrived, { mirrored, deformed }) {
  const { primitive, normals, colors, uvs, secondUvs, tangents, sizes } = mesh.mesh;
  const drawnAs = material.wireframe && primitive === "triangles" ? "lines" : primitive;
  const solid = drawnAs === "triangles";
  const particles = drawnAs === "points" && sizes !== null;
  const lit = !material.unlit && (primitive === "triangles" ? solid : normals !== null);
  const blended = material.alphaMode === "blend" || (!material.unlit && Boolean(material.factors?.transmission));
  const layers = layersOf(material, lit && solid, uvs !== null);
  // In glTF a volume's surface has one side, whatever the material says.
  const cullsBackFaces =
    solid && (!material.doubleSided || (layers.TRANSMISSION && Boolean(material.factors?.thickness)));
  const maps = arrived
    .filter(
      ({ slot, sampling }) =>
        shows(slot, material, layers, lit && solid) && (sampling.uvSet === 0 ? particles || uvs : solid && secondUvs),
    )
    .slice(0, mesh.mostSamplers - LIGHTING_SAMPLERS - (blended ? LAYER_SAMPLERS : 0) - Number(layers.TRANSMISSION));
  const oriented = layers.ANISOTROPY || maps.some(({ slot }) => slot === "normal" || slot === "clearcoatNormal");

  const outline = {
    POINTS: drawnAs === "points" && !particles,
    SPLATS: material.splatSize !== undefined,
    LINES: drawnAs === "lines",
    PARTICLES: particles,
    DEFORMED: deformed,
    MASK: material.alphaMode === "mask",
    BLEND: material.alphaMode === "blend",
  };
  const surface = shading("surface", maps, cullsBackFaces, {
    ...outline,
    ...layers,
    COLORS: colors,
    LIT: lit,
    SPECULAR: lit && (material.specularColor || ["ior", "specular"].some((name) => name in (material.factors ?? {}))),
    NORMALS: lit && normals,
    TANGENTS: oriented && normals && tangents,
    UVS: oriented,
    LAYERED: blended,
  });
  const holed = outline.MASK || outline.BLEND;
  const holeMaps = maps.filter(({ slot }) => holed && slot === "color");
  const holes = { ...outline, COLORS: holed && colors };
  const finish = finishUniforms(material);
  const clockwise = solid && mirrored;
  const shared = [shadowOnly, clockwise, cullsBackFaces, blended, surface.defines, maps.map((map) => map.sampling)];
  return {
    key: `${hash} ${JSON.stringify([...shared, material.factors, material.specularColor, material.sheenColor, material.attenuationColor])}`,
    mesh,
    drawnAs,
    vertexShader: solid ? "triangles" : particles ? "particles" : "quads",
    finish,
    blended,
    glass: layers.TRANSMISSION,
    eyeDome: outline.SPLATS && !blended,
    clockwise,
    cullsBackFaces,
    surface: shadowOnly ? null : surface,
    peel: blended && !shadowOnly ? shading("peel", holeMaps, cullsBackFaces, holes) : null,
    shadow: solid && lit && !layers.TRANSMISSION ? shading("shadow", holeMaps, false, holes) : null,
  };
}

/**
 * @param {Material} material
 * @param {boolean} shaded
 * @param {boolean} hasUvs
 */
function layersOf({ factors = {}, sheenColor = [] }, shaded, hasUvs) {
  return {
    CLEARCOAT: shaded && factors.clearcoat > 0,
    TRANSMISSION: shaded && factors.transmission > 0,
    ANISOTROPY: shaded && hasUvs && factors.anisotropy > 0,
    IRIDESCENCE: shaded && factors.iridescence > 0,
    SHEEN: shaded && sheenColor.some((channel) => channel > 0),
  };
}

/**
 * @param {string} slot
 * @param {Material} material
 * @param {ReturnType<typeof layersOf>} layers
 * @param {boolean} shaded
 */
function shows(slot, material, layers, shaded) {
  /** @type {Record<string, boolean>} */
  const special = {
    color: true,
    emissive: !material.unlit,
    clearcoat: layers.CLEARCOAT,
    clearcoatRoughness: layers.CLEARCOAT,
    clearcoatNormal: layers.CLEARCOAT,
    transmission: layers.TRANSMISSION,
    thickness: layers.TRANSMISSION,
    sheenColor: layers.SHEEN,
    anisotropy: layers.ANISOTROPY,
  };
  return special[slot] ?? shaded;
}

/**
 * @param {Shading["pass"]} pass
 * @param {BoundMap[]} maps
 * @param {boolean} cullsBackFaces
 * @param {Record<string, unknown>} features
 * @returns {Shading}
 */
function shading(pass, maps, cullsBackFaces, features) {
  const all = {
    ...features,
    UVS: features.UVS || maps.length > 0,
    SECOND_UVS: maps.some(({ sampling }) => sampling.uvSet === 1),
  };
  const ofMaps = maps.map(({ slot }) => [`${slot.replace(/[A-Z]/g, "_$&")}_MAP`, true]);
  const defines = macros({ [`${pass}_PASS`]: true, ...all, ...Object.fromEntries(ofMaps) });
  return {
    pass,
    defines,
    maps,
    lit: Boolean(features.LIT),
    cullsBackFaces,
  };
}

/**
 * GLSL that defines those that are on.
 *
 * @param {Record<string, unknown>} features
 */
export function macros(features) {
  return Object.entries(features)
    .map(([name, on]) => (on ? `#define ${name.toUpperCase()}\n` : ""))
    .join("");
}
