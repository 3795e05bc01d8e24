import { LONGEST_PAGE } from "../scene-api.js";
import { Signal } from "../signal.js";

/** @import { SceneNode } from "../scene-api.js" */

const NODE_GAP_MS = 120;
const MEMBERS_GAP_MS = 600;

/** The one selected node, kept up to date. */
export class Selection {
  /** Another node, or none, has been chosen. */
  chosen = new Signal();
  /** `node` or `outlined` is new. */
  changed = new Signal();
  /** @type {string | null} */
  id = null;
  /** @type {SceneNode | null} null until it has been read, and while it is not in the revision shown */
  node = null;
  /** Whether the revision that is shown lacks the node. */
  isAbsent = false;
  /** @type {Set<string>} the node and all below it; none if they are too many to list */
  outlined = new Set();
  isLarge = false;

  #scene;
  #nodeReader;
  #membersReader;
  /** @type {number[] | undefined} */
  #world;

  /** @param {import("./live-scene.js").LiveScene} scene */
  constructor(scene) {
    this.#scene = scene;
    this.#nodeReader = scene.reader(() => this.#readNode(), NODE_GAP_MS);
    this.#membersReader = scene.reader(() => this.#readMembers(), MEMBERS_GAP_MS);
    scene.changed.on(() => {
      if (scene.status.emptyReason === "missing") {
        this.select(null);
      }
      this.#nodeReader.soon();
      this.#membersReader.soon();
    });
    // Animation moves a node without any write.
    scene.updated.on(() => {
      if (this.world !== this.#world) {
        this.#world = this.world;
        this.#nodeReader.soon();
      }
    });
  }

  /** The node's world matrix in the picture that is on the screen. */
  get world() {
    return this.id === null ? undefined : this.#scene.viewer.worldOf(this.id);
  }

  /** @param {string | null} id */
  select(id) {
    if (id === this.id) {
      return;
    }
    this.id = id;
    this.node = null;
    this.isAbsent = false;
    this.outlined = new Set(id === null ? [] : [id]);
    this.isLarge = false;
    this.#scene.viewer.watch(id);
    this.#nodeReader.now();
    this.#membersReader.now();
    this.chosen.emit();
    this.changed.emit();
  }

  /**
   * A part of a model stands for the whole of it, until that is selected.
   *
   * @param {string | null} id of what was clicked in the picture
   */
  async selectClicked(id) {
    const { api, viewer } = this.#scene;
    const before = this.id;
    const model = id === null ? undefined : (await api.node(id, viewer.moment))?.placedBy;
    if (this.id === before) {
      this.select(model === undefined || model === before || model === this.node?.placedBy ? id : model);
    }
  }

  /** For after one's own edit. */
  refresh() {
    this.#nodeReader.now();
  }

  async #readNode() {
    const { id } = this;
    const { api, viewer, isLive } = this.#scene;
    const node = id === null ? null : await api.node(id, viewer.moment);
    if (id === null || id !== this.id) {
      return;
    }
    if (node || !isLive) {
      this.node = node;
      this.isAbsent = node === null;
      this.changed.emit();
    } else {
      this.select(null);
    }
  }

  async #readMembers() {
    const { id } = this;
    const { api, viewer } = this.#scene;
    const below = id === null ? null : await api.outline({ under: id, limit: LONGEST_PAGE }, viewer.moment);
    if (id !== null && id === this.id && below) {
      this.isLarge = below.total > below.rows.length;
      this.outlined = new Set(this.isLarge ? [] : [id, ...below.rows.map((row) => row.id)]);
      this.changed.emit();
    }
  }
}
