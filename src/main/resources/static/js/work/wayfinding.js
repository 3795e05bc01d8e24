import { call, sceneUrl } from "../api.js";
import { pathSketches } from "../overlay/path.js";
import { complain, tell } from "../pages/notices.js";
import { PointPair } from "./point-pair.js";

/** @import { Sketch } from "../overlay/sketch-pass.js" */

/** @typedef {{complete: boolean, reason?: keyof typeof REASONS, length: number, points: number[][]}} Path */

const PATH_GAP_MS = 250;
const REASONS = {
  noGroundAtStart: "There is no room to stand at the start.",
  noGroundAtEnd: "There is no room to stand at the end. The path goes as near as it can.",
  noWay: "There is no way through. The path goes as near as it can.",
};

/** The path between two clicked points, found again when the scene changes. */
export class Wayfinding {
  /** @type {Sketch[]} */
  sketches = [];

  #scene;
  #reader;
  #ends;
  /** Whether the user has yet to hear how the last click came out. */
  #isUntold = false;

  /** @param {import("./live-scene.js").LiveScene} scene */
  constructor(scene) {
    this.#scene = scene;
    this.#ends = new PointPair(scene.viewer);
    this.#reader = scene.reader(() => this.#find(), PATH_GAP_MS);
    // Animation moves obstacles without any write.
    let seen = "";
    scene.updated.on(() => {
      const time = scene.summary?.animated && scene.status.picture?.list.time;
      const now = JSON.stringify([scene.status.revision, scene.viewer.moment, time]);
      if (now !== seen && this.#ends.points.length === 2) {
        this.#reader.soon();
      }
      seen = now;
    });
  }

  get caption() {
    return this.#ends.points.length === 1 ? "Click where the path ends" : "Click where a path starts";
  }

  clear() {
    this.#ends.clear();
    this.#show(null);
  }

  /** @param {import("../camera/screen.js").Spot} spot */
  async clicked(spot) {
    if (await this.#ends.add(spot)) {
      this.#isUntold = true;
      this.#show(null);
      this.#reader.now();
    }
  }

  async #find() {
    const ends = this.#ends.points;
    if (ends.length < 2) {
      return;
    }
    const { api, viewer } = this.#scene;
    const url = sceneUrl(api.id, "path", { ...viewer.moment, time: viewer.shownView.time });
    /** @type {Path | Error} */
    const path = await call("POST", url, { from: ends[0], to: ends[1] }).catch((error) => error);
    if (ends !== this.#ends.points) {
      return;
    }
    this.#show(path instanceof Error ? null : path);
    if (this.#isUntold) {
      this.#isUntold = false;
      if (path instanceof Error) {
        complain(path);
      } else {
        tell(path.reason ? REASONS[path.reason] : `The path is ${path.length.toFixed(2)} m long.`);
      }
    }
  }

  /** @param {Path | null} path */
  #show(path) {
    const { viewer } = this.#scene;
    const { points } = this.#ends;
    this.sketches = points.length === 0 ? [] : pathSketches(points, path, viewer.rig.world.up);
    viewer.refresh();
  }
}
