import { decodeMesh } from "../stream/mesh.js";
import { isTile } from "../stream/tile-swaps.js";
import { decodeImage } from "./device-image.js";
import { DeviceMesh } from "./device-mesh.js";
import { isSrgb, mapsOf } from "./finish.js";
import { LoadedLook } from "./loaded-look.js";
import { levelsNear, withoutMaps } from "./stand-in.js";

/** @import { ContentCache, Kind } from "../stream/content.js" */
/** @import { Look } from "../stream/wire.js" */

/** Ends the cache's name for an image that is read as colours: the GPU holds those in another form than plain numbers. */
const SRGB = " sRGB";
/** Added to a distance, it puts an image behind every mesh. */
const AFTER_MESHES = 1e10;

/** Lends out a scene's looks with their meshes and images. */
export class LookCache {
  #cache;
  /** @type {Kind<DeviceMesh>} */
  #meshes;
  /** @type {Kind<import("./device-image.js").DeviceImage>} */
  #images;
  /** @type {Map<Look, LoadedLook>} */
  #lent = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {ContentCache} cache
   */
  constructor(gl, cache) {
    this.#cache = cache;
    this.#meshes = {
      shrinks: false,
      path: (name) => `meshes/${name}`,
      query: { format: "compact" },
      decode: (file, name) => {
        const mesh = new DeviceMesh(gl, decodeMesh(file), () => cache.recount(this.#meshes, name));
        return { bytes: mesh.bytes, store: async (most) => (mesh.bytes <= most ? mesh : null) };
      },
    };
    this.#images = {
      shrinks: true,
      path: (name) => `images/${name.replace(SRGB, "")}`,
      decode: (file, name) => decodeImage(gl, file, name.endsWith(SRGB)),
    };
  }

  /** @param {Look} look */
  hasReady(look) {
    return (
      this.#lent.get(look)?.isReady ??
      (this.#cache.has(this.#meshes, look.mesh) && this.#missingImages(look).length === 0)
    );
  }

  /** @param {Look} look */
  borrow(look) {
    let loadedLook = this.#lent.get(look);
    if (!loadedLook) {
      const mesh = this.#cache.hold(this.#meshes, look.mesh);
      const maps = imagesOf(look).map(({ name, ...map }) => ({ ...map, image: this.#cache.hold(this.#images, name) }));
      loadedLook = new LoadedLook(look, mesh, maps);
      this.#lent.set(look, loadedLook);
    }
    loadedLook.wearers++;
    return loadedLook;
  }

  /** @param {LoadedLook} loadedLook */
  giveBack(loadedLook) {
    if (--loadedLook.wearers === 0) {
      this.#lent.delete(loadedLook.look);
      for (const content of loadedLook.contents) {
        this.#cache.release(content);
      }
    }
  }

  /**
   * Near things are fetched before far ones, and shapes before their images. A tile shows only with its images.
   *
   * @param {LoadedLook} loadedLook
   * @param {number} distance
   */
  hurry({ look, mesh, maps }, distance) {
    this.#cache.hurry(mesh, distance);
    for (const { image } of maps) {
      this.#cache.hurry(image, isTile(look) ? distance : AFTER_MESHES + distance);
    }
  }

  /**
   * The most like a look that can be drawn now: another level of its mesh, or without the images that are missing.
   *
   * @param {Look} look
   * @returns {Look | null}
   */
  standInFor(look) {
    const mesh = levelsNear(look.mesh).find((level) => this.#cache.has(this.#meshes, level));
    const missing = this.#missingImages(look).map(({ slot }) => slot);
    const material = mesh && withoutMaps(look.material, missing);
    return mesh && material ? { ...look, mesh, material } : null;
  }

  /** @param {Look} look */
  #missingImages(look) {
    return imagesOf(look).filter(({ name }) => !this.#cache.has(this.#images, name));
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
