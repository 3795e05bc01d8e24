import { ApiError } from "../api.js";
import { ask } from "../pages/dialog.js";
import { counted, html } from "../pages/dom.js";
import { complain, tell, warn } from "../pages/notices.js";
import { writtenPart } from "../scene-api.js";
import { Signal } from "../signal.js";
import { freeName } from "../upload/models.js";
import { fieldEdit, subtreeSteps } from "./edits.js";
import { notePlace } from "./lod-place.js";
import { rebased } from "./merge.js";
import { rewrite, writeOf } from "./node-writes.js";
import { recreate, renamed } from "./subtrees.js";

/** @import { SceneNode } from "../scene-api.js" */
/** @import { Edit } from "./edits.js" */
/** @import { Fields } from "./merge.js" */

const MOST_EDITS = 200;
/** A subtree is deleted or duplicated by way of a copy in the page, and this is as many nodes as it will copy. */
const MOST_COPIED_NODES = 20_000;

/**
 * Makes the user's edits, one after the other, and can take them back. A refusal is shown, not thrown: each edit answers
 * with whether it was made.
 */
export class Editor {
  /** An edit has ended, well or not. */
  changed = new Signal();

  #api;
  /** @type {Edit[]} */
  #done = [];
  /** @type {Edit[]} */
  #undone = [];
  #queue = Promise.resolve(true);
  #dismissRefusal = () => {};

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
    return this.#step("undo");
  }

  redo() {
    return this.#step("redo");
  }

  /**
   * @param {string} id
   * @param {string} what such as "the position"
   * @param {Fields | ((node: SceneNode) => Fields)} patch a function is given the node as it is when the edit's turn comes
   */
  patch(id, what, patch) {
    return this.#write(id, what, (node) => ({ patch: typeof patch === "function" ? patch(node) : patch }));
  }

  /**
   * Writes only the difference between some fields as the user saw them, and as the user wants them.
   *
   * @param {string} id
   * @param {string} what
   * @param {Fields} seen
   * @param {Fields} wanted
   */
  merge(id, what, seen, wanted) {
    return this.#write(id, what, (node) => writeOf(node, rebased(seen, wanted, writtenPart(node), "override").merged));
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
        const backInPlace = await notePlace(this.#api, node);
        const written = await rewrite(this.#api, id, () => ({ patch: { parent, keep: "world" } }));
        const edit = await fieldEdit(this.#api, "the reparenting", written);
        this.#record(edit && { ...edit, undo: () => edit.undo().then((remark) => backInPlace().then(() => remark)) });
      }
    });
  }

  /**
   * Notes a patch that a task has made in its turn.
   *
   * @param {SceneNode} before
   * @param {string} what
   * @param {Fields} patch
   */
  async patched(before, what, patch) {
    this.#record(await fieldEdit(this.#api, what, { before, patch }));
  }

  /**
   * @param {string} what such as "the placing"
   * @param {() => Promise<string>} make creates a subtree, and answers with its top's id
   */
  create(what, make) {
    return this.inTurn(async () => {
      const id = await make();
      const { remove, restore } = subtreeSteps(this.#api, await this.#api.subtree(id));
      this.#record({ label: `${what} of ${id}`, undo: remove, redo: restore });
    });
  }

  /**
   * @param {string} id
   * @returns {Promise<string | null>} the copy's id
   */
  async duplicate(id) {
    let copy = "";
    const isMade = await this.create("the making", async () => {
      if ((await this.#api.countBelow(id)) >= MOST_COPIED_NODES) {
        throw new ApiError(`${id} holds ${counted(MOST_COPIED_NODES, "node")} or more, too many to duplicate here.`);
      }
      copy = await freeName(`${id}-copy`, (name) => this.#api.node(name));
      await recreate(this.#api, renamed(await this.#api.subtree(id), copy.slice(id.length)));
      return copy;
    });
    return isMade ? copy : null;
  }

  /** @param {string} id */
  delete(id) {
    return this.inTurn(async () => {
      const total = await this.#api.countBelow(id);
      if (total < MOST_COPIED_NODES) {
        const nodes = await this.#api.subtree(id);
        const { remove, restore } = subtreeSteps(this.#api, nodes);
        await remove(nodes);
        tell(`Deleted ${id}.`);
        this.#record({ label: `the deletion of ${id}`, undo: restore, redo: remove });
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
   * @param {(error: unknown) => () => void} show tells of its failure, and answers with what takes that back
   */
  inTurn(task, show = complain) {
    this.#queue = this.#queue
      .then(task)
      .then(
        () => {
          this.#dismissRefusal();
          return true;
        },
        (error) => {
          this.#dismissRefusal = show(error);
          return false;
        },
      )
      .finally(() => this.changed.emit());
    return this.#queue;
  }

  /** @param {string} id */
  async existing(id) {
    return (await this.#api.existing(id)).node;
  }

  /**
   * @param {string} id
   * @param {string} what
   * @param {(node: SceneNode) => import("./node-writes.js").NodeWrite} plan
   */
  #write(id, what, plan) {
    return this.inTurn(async () => this.#record(await fieldEdit(this.#api, what, await rewrite(this.#api, id, plan))));
  }

  /** @param {Edit | null} edit */
  #record(edit) {
    if (edit) {
      this.#done = [...this.#done, edit].slice(-MOST_EDITS);
      this.#undone = [];
    }
  }

  /**
   * A step that the scene refuses stays, to be tried again. Only the user skips it.
   *
   * @param {"undo" | "redo"} way
   */
  #step(way) {
    /** @type {Edit | undefined} */
    let edit;
    const stacks = () => (way === "undo" ? [this.#done, this.#undone] : [this.#undone, this.#done]);
    const skip = () =>
      this.inTurn(async () => {
        const [from] = stacks();
        from.splice(from.at(-1) === edit ? -1 : from.length);
      });
    const take = async () => {
      const [from, to] = stacks();
      edit = from.at(-1);
      if (edit) {
        const remark = await edit[way]();
        to.push(...from.splice(-1));
        const text = `${way === "undo" ? "Undid" : "Redid"} ${edit.label}.`;
        remark ? warn(`${text} ${remark}`) : tell(text);
      }
    };
    return this.inTurn(take, (error) =>
      complain(error, `Could not ${way} ${edit?.label}.`, { label: "Skip it", run: skip }),
    );
  }
}
