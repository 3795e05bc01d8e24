/** @import { Vec3 } from "../math.js" */

/** The two points that a tool is given by clicks. A third begins a new pair. */
export class PointPair {
  /** @type {Vec3[]} a new array after each change */
  points = [];
  #viewer;
  #lastPick = Promise.resolve(false);
  #clearings = 0;

  /** @param {import("../viewer.js").Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
  }

  /** Also drops the clicks whose picks have not been answered. */
  clear() {
    this.points = [];
    this.#clearings++;
  }

  /**
   * Points are added in the order of the clicks, whichever pick is answered first.
   * @param {import("../camera/screen.js").Spot} spot
   * @returns {Promise<boolean>} whether the click has added one
   */
  add(spot) {
    const [pick, clearings] = [this.#viewer.pick(spot), this.#clearings];
    this.#lastPick = Promise.allSettled([this.#lastPick, pick]).then(async () => {
      const hit = await pick;
      if (!hit || clearings !== this.#clearings) {
        return false;
      }
      this.points = this.points.length === 1 ? [...this.points, hit.point] : [hit.point];
      return true;
    });
    return this.#lastPick;
  }
}
