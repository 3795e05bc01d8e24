// The JSON that the stream carries, as docs/stream.md describes it.

/**
 * @typedef {object} Texture
 * @property {string} image
 * @property {"repeat" | "clamp" | "mirror"} wrapU
 * @property {"repeat" | "clamp" | "mirror"} wrapV
 * @property {boolean} nearest
 * @property {string} [minFilter]
 * @property {number} uvSet
 * @property {number[]} [transform]
 */

/**
 * @typedef {object} Material
 * @property {number[]} color
 * @property {number} metallic
 * @property {number} roughness
 * @property {number[]} emissive
 * @property {number} opacity
 * @property {boolean} unlit
 * @property {boolean} doubleSided
 * @property {boolean} wireframe
 * @property {number} pointSize
 * @property {number} lineWidth
 * @property {number} [splatSize]
 * @property {"opaque" | "mask" | "blend"} alphaMode
 * @property {number} alphaCutoff
 * @property {Texture} [texture]
 * @property {Record<string, Texture>} [maps]
 * @property {Record<string, number>} [factors]
 * @property {number[]} [specularColor]
 * @property {number[]} [sheenColor]
 * @property {number[]} [attenuationColor]
 */

/** @typedef {{id: number, mesh: string, material: Material, lights?: number[], shadowOnly?: boolean}} Look */

/**
 * How an item's mesh is deformed.
 *
 * @typedef {object} MeshPose
 * @property {Float32Array} joints twelve numbers for each: the columns x, y, z and the translation
 * @property {Float32Array} weights
 * @property {number[]} center of the deformed mesh's bounds
 */

/**
 * @typedef {object} Camera
 * @property {number[]} eye
 * @property {number[]} target
 * @property {number[]} up
 * @property {number} near
 * @property {number} far
 * @property {number} width
 * @property {number} height
 * @property {number} [fovYDeg]
 * @property {number} [orthoHeight]
 * @property {{fx: number, fy: number, cx: number, cy: number, width: number, height: number, distortion?: number[]}} [intrinsics]
 * @property {Pinhole} [pinhole]
 */

/** @typedef {{width: number, height: number, pixelRatio: number, reach: number}} Pinhole what a distorted picture is made of */

/**
 * @typedef {object} Settings
 * @property {"y" | "z"} up
 * @property {number[]} background
 * @property {"neutral" | "none"} toneMapping
 * @property {number} exposure
 * @property {string} [environment]
 * @property {number} ambient
 * @property {{name: string, width: number, height: number}} [skybox]
 */

/**
 * @typedef {object} Light
 * @property {"directional" | "point" | "spot"} type
 * @property {number[]} color
 * @property {number} intensity
 * @property {number[]} position
 * @property {number[]} direction
 * @property {number} [range]
 * @property {number} [innerConeDeg]
 * @property {number} [outerConeDeg]
 * @property {boolean} [main]
 * @property {number[][]} [shadowMaps]
 */

/** @typedef {{node: string, text: string, color: number[], position: number[]}} Label */

/**
 * All of a picture but its items.
 *
 * @typedef {object} Setup
 * @property {number[]} view
 * @property {number[]} projection
 * @property {Camera} camera
 * @property {Settings} settings
 * @property {Light[]} lights
 * @property {Label[]} labels
 * @property {number[][]} clip
 * @property {{node: string, world: number[]}[]} [watched]
 */

/** @typedef {Record<string, unknown>} ViewParameters */

export {};
