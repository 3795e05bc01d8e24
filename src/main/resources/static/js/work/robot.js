import { Signal } from "../signal.js";

/** @import { Joint, SceneNode } from "../scene-api.js" */

const GAP_MS = 100;
const MOST_JOINTS = 100;
/** No chain of links is longer. */
const MOST_LINKS = 200;

/** The joints of the robot that is selected, or that the selected node is a part of, kept up to date. */
export class Robot {
  changed = new Signal();
  /** @type {Joint[]} */
  joints = [];
  /** Whether there are more than are listed. */
  hasMore = false;

  #scene;
  #selection;
  #reader;
  /** @type {{foundFor: string, id: string} | null} */
  #top = null;
  /** @type {number | undefined} */
  #time;

  /**
   * @param {import("./live-scene.js").LiveScene} scene
   * @param {import("./selection.js").Selection} selection
   */
  constructor(scene, selection) {
    this.#scene = scene;
    this.#selection = selection;
    this.#reader = scene.reader(() => this.#read(), GAP_MS);
    selection.changed.on(() => this.#reader.soon());
    // Keyframes move a joint without any write.
    scene.updated.on(() => {
      const time = scene.status.picture?.list.time;
      if (time !== this.#time && this.joints.length > 0 && scene.summary?.animated) {
        this.#time = time;
        this.#reader.soon();
      }
    });
  }

  async #read() {
    const { api, viewer } = this.#scene;
    const { node, id, isAbsent } = this.#selection;
    if (!node && id !== null && !isAbsent) {
      return;
    }
    const under = node && (await this.#topOf(node));
    const page = under === null ? null : await api.joints({ under, limit: MOST_JOINTS }, viewer.moment);
    if (id === this.#selection.id) {
      this.joints = page?.items ?? [];
      this.hasMore = Boolean(page?.next);
      this.changed.emit();
    }
  }

  /**
   * The node that places the robot, or else the highest of an unbroken chain of links.
   *
   * @param {SceneNode} node
   */
  async #topOf(node) {
    const { api, viewer } = this.#scene;
    const foundFor = JSON.stringify([node.id, node.parent, node.placedBy]);
    if (this.#top?.foundFor !== foundFor) {
      let top = node;
      // A placed model is a robot of its own, even where it is mounted on another.
      for (let left = MOST_LINKS; left > 0 && top.parent !== null && !top.placedBy && !top.model; left--) {
        const above = await api.node(top.parent, viewer.moment);
        if (!above?.joint && !above?.link) {
          break;
        }
        top = above;
      }
      this.#top = { foundFor, id: top.placedBy ?? top.id };
    }
    return this.#top.id;
  }
}
