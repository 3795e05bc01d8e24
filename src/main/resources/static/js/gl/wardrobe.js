import { sceneUrl } from "../api.js";
import { ContentCache } from "../stream/content.js";
import { decodeMesh } from "../stream/mesh.js";
import { DeviceImage, decodeImage } from "./device-image.js";
import { DeviceMesh } from "./device-mesh.js";
import { drawState } from "./draw-state.js";
import { isSrgb, mapsOf } from "./finish.js";

/** @import { Content } from "../stream/content.js" */
/** @import { Look, Texture } from "../stream/wire.js" */

/** @typedef {{changed(): void, unusable(error: unknown): void}} ContentListener */

/** Ends the cache's name for an image that is read as colours: the GPU holds those in another form than plain numbers. */
const SRGB = " sRGB";

/** A look with the content that it needs, which may still be on its way. */
export class Outfit {
  wearers = 0;
  /** @type {import("./draw-state.js").DrawState[]} plain and mirrored, at rest and deformed */
  #states = [];

  /**
   * @param {Look} look
   * @param {Content<DeviceMesh>} mesh
   * @param {{slot: string, sampling: Texture, image: Content<DeviceImage>}[]} maps
   */
  constructor(look, mesh, maps) {
    this.look = look;
    this.mesh = mesh;
    this.maps = maps;
  }

  get isReady() {
    return this.mesh.state === "done" && this.maps.every(({ image }) => image.state === "done");
  }

  get isStalled() {
    return this.mesh.state === "retrying" || this.maps.some(({ image }) => image.state === "retrying");
  }

  /**
   * How to draw it once it is ready; null if there is nothing to draw.
   *
   * @param {import("../stream/draw-list.js").Item} item
   */
  state({ key, mirrored, pose }) {
    const mesh = this.mesh.value;
    if (!mesh?.mesh.indices.length) {
      return null;
    }
    const deformed = pose !== null && mesh.mesh.rig !== null;
    const variant = Number(mirrored) + 2 * Number(deformed);
    this.#states[variant] ??= drawState(
      this.look,
      mesh,
      this.maps.flatMap((map) => (map.image.value ? [{ ...map, image: map.image.value }] : [])),
      { mirrored, deformed },
    );
    const state = this.#states[variant];
    // A pose belongs to one item, which is therefore a call of its own.
    return deformed ? { ...state, key: `${state.key} ${key}` } : state;
  }
}

/** Lends out a scene's looks with their meshes and images, which it fetches and puts on the GPU. */
export class Wardrobe {
  #meshes;
  #images;
  /** @type {Map<Look, Outfit>} */
  #lent = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} scene
   * @param {ContentListener} listener
   */
  constructor(gl, scene, listener) {
    const largestSide = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    this.#meshes = new ContentCache({
      ...listener,
      url: (hash) => sceneUrl(scene, `content/meshes/${hash}?format=binary`),
      decode: (bytes) => new DeviceMesh(gl, decodeMesh(bytes)),
    });
    this.#images = new ContentCache({
      ...listener,
      url: (name) => sceneUrl(scene, `content/images/${name.replace(SRGB, "")}`),
      decode: async (bytes, name) => new DeviceImage(gl, await decodeImage(bytes, largestSide), name.endsWith(SRGB)),
    });
  }

  /** @param {Look} look */
  hasReady(look) {
    return (
      this.#lent.get(look)?.isReady ??
      (this.#meshes.has(look.mesh) && imagesOf(look).every(({ name }) => this.#images.has(name)))
    );
  }

  /** @param {Look} look */
  borrow(look) {
    let outfit = this.#lent.get(look);
    if (!outfit) {
      const mesh = this.#meshes.hold(look.mesh);
      const maps = imagesOf(look).map(({ name, ...map }) => ({ ...map, image: this.#images.hold(name) }));
      outfit = new Outfit(look, mesh, maps);
      this.#lent.set(look, outfit);
    }
    outfit.wearers++;
    return outfit;
  }

  /** @param {Outfit} outfit */
  giveBack(outfit) {
    if (--outfit.wearers === 0) {
      this.#lent.delete(outfit.look);
      this.#meshes.release(outfit.mesh);
      for (const { image } of outfit.maps) {
        this.#images.release(image);
      }
    }
  }

  abandon() {
    this.#meshes.abandon();
    this.#images.abandon();
  }
}

/**
 * The images that a look is drawn with. What only casts a shadow needs none, unless one cuts holes in it.
 *
 * @param {Look} look
 */
function imagesOf({ material, shadowOnly }) {
  return mapsOf(material)
    .filter(([slot]) => !shadowOnly || (slot === "color" && material.alphaMode !== "opaque"))
    .map(([slot, sampling]) => ({ slot, sampling, name: sampling.image + (isSrgb(slot) ? SRGB : "") }));
}
