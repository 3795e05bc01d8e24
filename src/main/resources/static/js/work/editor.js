import { ApiError } from "../api.js";
import { ask } from "../pages/dialog.js";
import { counted, html } from "../pages/dom.js";
import { complain, tell } from "../pages/notices.js";
import { writtenPart } from "../scene-api.js";
import { Signal } from "../signal.js";
import { inversePatch, isObject, recreation } from "./inverse.js";
import { notePlace } from "./lod-place.js";

/** @typedef {{label: string, redo(): Promise<unknown>, undo(): Promise<unknown>}} Edit */

const MOST_EDITS = 200;
/** A deletion is taken back from a copy that the page keeps, and this is as many nodes as it will copy. */
const MOST_KEPT_NODES = 20_000;

/** Makes the user's edits, one after the other, and can take them back. A refusal is shown, not thrown. */
export class Editor {
  /** An edit has ended, well or not. */
  changed = new Signal();

  #api;
  /** @type {Edit[]} */
  #done = [];
  /** @type {Edit[]} */
  #undone = [];
  #queue = Promise.resolve();

  /** @param {import("./live-scene.js").LiveScene} scene */
  constructor(scene) {
    this.#api = scene.api;
    scene.changed.on(() => {
      if (scene.status.emptyReason === "missing") {
        this.#done = [];
        this.#undone = [];
      }
    });
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  undo() {
    return this.inTurn(() => this.#step(this.#done, this.#undone, "undo"));
  }

  redo() {
    return this.inTurn(() => this.#step(this.#undone, this.#done, "redo"));
  }

  /**
   * @param {string} id
   * @param {string} what such as "the position"
   * @param {Record<string, unknown>} patch
   */
  patch(id, what, patch) {
    return this.inTurn(async () => {
      await this.#make(this.#patching(await this.existing(id), what, patch));
    });
  }

  /**
   * @param {string} id
   * @param {boolean} visible
   */
  setVisible(id, visible) {
    return this.patch(id, visible ? "the showing" : "the hiding", { visible });
  }

  /**
   * The node stays where it is in the world.
   *
   * @param {string} id
   * @param {string | null} parent
   */
  reparent(id, parent) {
    return this.inTurn(async () => {
      const node = await this.existing(id);
      if (node.parent !== parent) {
        const edit = this.#patching(node, "the reparenting", { parent, keep: "world" });
        const backInPlace = await notePlace(this.#api, node);
        await this.#make({ ...edit, undo: () => edit.undo().then(backInPlace) });
      }
    });
  }

  /**
   * Notes a patch that has been made already.
   *
   * @param {import("../scene-api.js").SceneNode} before
   * @param {string} what
   * @param {Record<string, unknown>} patch
   */
  patched(before, what, patch) {
    this.#record(this.#patching(before, what, patch));
  }

  /**
   * @param {string} id
   * @param {unknown} data
   */
  setData(id, data) {
    return this.inTurn(async () => {
      const before = (await this.existing(id)).data;
      const label = `the data of ${id}`;
      await this.#make({ label, redo: () => this.#writeData(id, data), undo: () => this.#writeData(id, before) });
    });
  }

  /** @param {{id: string} & Record<string, unknown>} node */
  create(node) {
    return this.inTurn(async () => {
      const { id } = node;
      await this.#api.create(node);
      this.#record(reversed(this.#deletion(id, `the placing of ${id}`)));
    });
  }

  /** @param {string} id */
  delete(id) {
    return this.inTurn(async () => {
      const { total } = await this.#api.outline({ under: id, limit: 1 }, {});
      if (total < MOST_KEPT_NODES) {
        await this.#make(this.#deletion(id, `the deletion of ${id}`));
        tell(`Deleted ${id}.`);
        return;
      }
      const text = `It holds ${counted(total, "node")}. That is too many for Undo; the scene's history still has them.`;
      if (await ask({ title: `Delete ${id}?`, content: [html("p", {}, text)], accept: "Delete", kind: "danger" })) {
        await this.#api.batch([{ op: "delete", id }]);
      }
    });
  }

  /**
   * Runs a task after the edits that were asked for before it.
   *
   * @param {() => Promise<void>} task
   */
  inTurn(task) {
    this.#queue = this.#queue
      .then(task)
      .catch(complain)
      .then(() => this.changed.emit());
    return this.#queue;
  }

  /** @param {string} id */
  async existing(id) {
    const node = await this.#api.node(id);
    if (!node) {
      throw new ApiError(`There is no node '${id}' any more.`);
    }
    return node;
  }

  /**
   * @param {import("../scene-api.js").SceneNode} before
   * @param {string} what
   * @param {Record<string, unknown>} patch
   * @returns {Edit}
   */
  #patching(before, what, patch) {
    const { id } = before;
    const inverse = inversePatch(before, patch);
    return {
      label: `${what} of ${id}`,
      redo: () => this.#api.batch([{ op: "patch", id, node: patch }]),
      undo: () => this.#api.batch([{ op: "patch", id, node: inverse }]),
    };
  }

  /**
   * The copy is taken anew for each deletion, so that what others have added meanwhile comes back too.
   *
   * @param {string} id
   * @param {string} label
   * @returns {Edit}
   */
  #deletion(id, label) {
    /** @type {() => Promise<unknown>} */
    let bringBack = async () => {};
    return {
      label,
      redo: async () => {
        const nodes = await this.#api.subtree(id);
        const backInPlace = await notePlace(this.#api, nodes[0]);
        await this.#api.batch([{ op: "delete", id }]);
        bringBack = () => this.#api.batch(recreation(nodes)).then(backInPlace);
      },
      undo: () => bringBack(),
    };
  }

  /**
   * @param {string} id
   * @param {unknown} data
   */
  async #writeData(id, data = null) {
    // A patch would merge with the old data, and cannot write a null inside an object.
    await this.#api.batch(
      holdsNull(data)
        ? [{ op: "put", id, node: { ...writtenPart(await this.existing(id)), data } }]
        : [null, data].map((step) => ({ op: "patch", id, node: { data: step } })),
    );
  }

  /** @param {Edit} edit */
  async #make(edit) {
    await edit.redo();
    this.#record(edit);
  }

  /** @param {Edit} edit */
  #record(edit) {
    this.#done = [...this.#done, edit].slice(-MOST_EDITS);
    this.#undone = [];
  }

  /**
   * An edit that the scene refuses is dropped, so that it does not bar the way to the earlier ones.
   *
   * @param {Edit[]} from
   * @param {Edit[]} to
   * @param {"undo" | "redo"} way
   */
  async #step(from, to, way) {
    const edit = from.pop();
    if (!edit) {
      return;
    }
    try {
      await edit[way]();
    } catch (error) {
      if (error instanceof ApiError && error.mayPass) {
        from.push(edit);
      }
      throw error;
    }
    to.push(edit);
    tell(`${way === "undo" ? "Undid" : "Redid"} ${edit.label}.`);
  }
}

/**
 * @param {Edit} edit
 * @returns {Edit}
 */
function reversed({ label, redo, undo }) {
  return { label, redo: undo, undo: redo };
}

/**
 * @param {any} value
 * @returns {boolean}
 */
function holdsNull(value) {
  return isObject(value) && Object.values(value).some((part) => part === null || holdsNull(part));
}
