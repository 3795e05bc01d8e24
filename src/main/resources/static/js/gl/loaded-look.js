import { drawState } from "./draw-state.js";

/** @import { Content } from "../stream/content.js" */
/** @import { Look, Texture } from "../stream/wire.js" */
/** @import { DeviceImage } from "./device-image.js" */
/** @import { DeviceMesh } from "./device-mesh.js" */

/** A look with the content that it needs, which may still be on its way. */
export class LoadedLook {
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
    this.contents = [mesh, ...maps.map(({ image }) => image)];
  }

  get isReady() {
    return this.contents.every(({ state }) => state === "done");
  }

  get hasFailed() {
    return this.contents.some(({ state }) => state === "retrying");
  }

  get isStalled() {
    return this.contents.some(({ state }) => state === "retrying" || state === "crowded out");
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
