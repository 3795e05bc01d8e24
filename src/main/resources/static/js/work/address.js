import { queryText } from "../api.js";
import { distanceOf, heightOf, lensOf } from "../camera/orbit.js";
import { PLACEMENT } from "../camera/rig.js";
import { clamp } from "../math.js";

/** Browsers refuse an address that changes many times a second. */
const GAP_MS = 400;
/** Positions are written to this share of the picture's height, far less than a pixel. */
const GRAIN = 1e-5;

/** Keeps what is on the screen in the page's address, so that a link or a reload shows the same. */
export class Address {
  #scene;
  #selection;
  #timer = 0;

  /**
   * @param {import("./live-scene.js").LiveScene} scene
   * @param {import("./selection.js").Selection} selection
   */
  constructor(scene, selection) {
    this.#scene = scene;
    this.#selection = selection;
    const query = new URLSearchParams(location.search);
    selection.select(query.get("select"));
    scene.viewer.follow(query.get("follow"));
    scene.updated.on(() => {
      this.#timer ||= setTimeout(() => this.write(), GAP_MS);
    });
  }

  write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const { rig, moment, extras, followed } = this.#scene.viewer;
    const { revision, at, time } = moment;
    const own = { revision, at, time, show: extras.show, select: this.#selection.id, follow: followed };
    const replaced = [...Object.keys(own), ...(rig.wasMoved ? PLACEMENT : [])];
    const kept = [...new URLSearchParams(location.search)].filter(([name]) => !replaced.includes(name));
    const parts = [rig.wasMoved ? placementOf(rig) : {}, ...kept.map(([name, text]) => ({ [name]: text })), own];
    const url = new URL(location.href);
    url.search = parts.map(queryText).filter(Boolean).join("&");
    if (url.href !== location.href) {
      history.replaceState(null, "", url);
    }
  }
}

/** @param {import("../camera/rig.js").Rig} rig */
function placementOf({ camera, pose }) {
  if (camera !== undefined || !pose) {
    return { camera };
  }
  const digits = Math.ceil(-Math.log10(GRAIN * Math.min(heightOf(pose), distanceOf(pose))));
  /** @type {(vector: Iterable<number>, digits: number) => number[]} */
  const short = (vector, digits) => [...vector].map((part) => Number(part.toFixed(clamp(digits, 0, 100))));
  const lens = Object.entries(lensOf(pose, 1)).map(([name, value]) => [name, Number(value.toPrecision(7))]);
  return {
    eye: short(pose.eye, digits),
    target: short(pose.target, digits),
    up: short(pose.up, 5),
    ...Object.fromEntries(lens),
  };
}
