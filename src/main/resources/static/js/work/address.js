import { queryText } from "../api.js";
import { distanceOf, heightOf, lensOf } from "../camera/orbit.js";
import { followAsLinked, viewParameters } from "../camera/query.js";
import { PLACEMENT } from "../camera/rig.js";
import { clamp } from "../math.js";

/** Browsers refuse an address that changes many times a second. */
const GAP_MS = 400;
/** Positions are written to this share of the picture's height, far less than a pixel. */
const GRAIN = 1e-5;
const OF_FROZEN_VIEW = [...PLACEMENT, "width", "height"];

/** Keeps what is on the screen in the page's address, so that a link or a reload shows the same. */
export class Address {
  #scene;
  #selection;
  #timer = 0;
  /** @type {string | null} the frozen view that the address names, until there is a picture */
  #toFreeze;

  /**
   * @param {import("./live-scene.js").LiveScene} scene
   * @param {import("./selection.js").Selection} selection
   */
  constructor(scene, selection) {
    this.#scene = scene;
    this.#selection = selection;
    const query = new URLSearchParams(location.search);
    this.#toFreeze = query.get("frozen");
    selection.select(query.get("select"));
    followAsLinked(scene.viewer, query);
    scene.updated.on(() => {
      if (this.#toFreeze !== null && scene.status.picture) {
        scene.viewer.rig.refreeze(viewParameters(new URLSearchParams(this.#toFreeze)));
        this.#toFreeze = null;
      }
      this.#timer ||= setTimeout(() => this.#write(), GAP_MS);
    });
  }

  /** A link to what is on the screen. Unlike the page's own address, it names a camera that has only framed the scene. */
  get link() {
    const { rig } = this.#scene.viewer;
    return this.#url(rig.wasMoved || (rig.pose !== null && this.#scene.status.emptyReason === null));
  }

  #write() {
    this.#timer = 0;
    const url = this.#url(this.#scene.viewer.rig.wasMoved);
    if (url.href !== location.href) {
      history.replaceState(null, "", url);
    }
  }

  /** @param {boolean} namesCamera */
  #url(namesCamera) {
    const { rig, moment, extras, followed, followedAt } = this.#scene.viewer;
    const { revision, at, time } = moment;
    const frozen = Object.entries(rig.frozenView ?? {}).filter(([name]) => OF_FROZEN_VIEW.includes(name));
    const own = {
      ...{ revision, at, time, show: extras.show, clip: extras.clip, select: this.#selection.id },
      ...{ follow: followed, followAt: namesCamera ? followedAt : null },
      frozen: this.#toFreeze ?? (queryText(Object.fromEntries(frozen)) || null),
    };
    const replaced = [...Object.keys(own), ...(namesCamera ? PLACEMENT : [])];
    const kept = [...new URLSearchParams(location.search)].filter(([name]) => !replaced.includes(name));
    const parts = [namesCamera ? placementOf(rig) : {}, ...kept.map(([name, text]) => ({ [name]: text })), own];
    const url = new URL(location.href);
    url.search = parts.map(queryText).filter(Boolean).join("&");
    return url;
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
