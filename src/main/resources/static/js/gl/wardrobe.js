import { sceneUrl } from "../api.js";
import { ContentCache } from "../stream/content.js";
import { decodeMesh } from "../stream/mesh.js";
import { DeviceImage, decodeImage } from "./device-image.js";
import { DeviceMesh } from "./device-mesh.js";
import { drawState } from "./draw-state.js";

/** @import { Content } from "../stream/content.js" */
/** @import { Look } from "../stream/wire.js" */

/** @typedef {{changed(): void, unusable(error: unknown): void}} ContentListener */

/** A look with the content that it needs, which may still be on its way. */
export class Outfit {
  wearers = 0;
  /** @type {import("./draw-state.js").DrawState[]} plain and mirrored */
  #states = [];

  /**
   * @param {Look} look
   * @param {Content<DeviceMesh>} mesh
   * @param {Content<DeviceImage> | null} image
   */
  constructor(look, mesh, image) {
    this.look = look;
    this.mesh = mesh;
    this.image = image;
  }

  get isReady() {
    return this.mesh.state === "done" && (this.image?.state ?? "done") === "done";
  }

  get isStalled() {
    return this.mesh.state === "retrying" || this.image?.state === "retrying";
  }

  /**
   * How to draw it once it is ready; null if there is nothing to draw.
   *
   * @param {boolean} mirrored
   */
  state(mirrored) {
    const mesh = this.mesh.value;
    if (!mesh?.mesh.indices.length) {
      return null;
    }
    this.#states[Number(mirrored)] ??= drawState(this.look, mesh, this.image?.value ?? null, mirrored);
    return this.#states[Number(mirrored)];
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
      url: (hash) => sceneUrl(scene, `content/images/${hash}`),
      decode: async (bytes) => new DeviceImage(gl, await decodeImage(bytes, largestSide)),
    });
  }

  /** @param {Look} look */
  hasReady({ mesh, material: { texture } }) {
    return this.#meshes.has(mesh) && (!texture || this.#images.has(texture.image));
  }

  /** @param {Look} look */
  borrow(look) {
    let outfit = this.#lent.get(look);
    if (!outfit) {
      const { texture } = look.material;
      outfit = new Outfit(look, this.#meshes.hold(look.mesh), texture ? this.#images.hold(texture.image) : null);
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
      if (outfit.image) {
        this.#images.release(outfit.image);
      }
    }
  }

  abandon() {
    this.#meshes.abandon();
    this.#images.abandon();
  }
}
