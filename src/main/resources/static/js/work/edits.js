// The kinds of edit, and how each is taken back. None touches more than it changed, so the writes of others stay.

import { counted } from "../pages/dom.js";
import { writtenPart } from "../scene-api.js";
import { notePlace } from "./lod-place.js";
import { outcomeOf, POSE_FIELDS, rebased, same } from "./merge.js";
import { rewrite, writeOf } from "./node-writes.js";
import { recreate } from "./subtrees.js";

/** @import { SceneApi, SceneNode } from "../scene-api.js" */
/** @import { Fields } from "./merge.js" */

/** @typedef {() => Promise<string | void>} Step may answer with a remark on what others have done since */
/** @typedef {{label: string, redo: Step, undo: Step}} Edit */

const LIST = new Intl.ListFormat("en");

/**
 * A change to a node's fields that has just been written; null if it changed nothing.
 *
 * @param {SceneApi} api
 * @param {string} what such as "the position"
 * @param {{before: SceneNode, patch: Fields}} written
 * @returns {Promise<Edit | null>}
 */
export async function fieldEdit(api, what, { before, patch }) {
  const { id } = before;
  const old = writtenPart(before);
  const made = outcomeOf(old, writtenPart((await api.existing(id)).node), patch);
  const step = old.parent === made.parent ? changeFields : changeParent;
  const label = `${what} of ${id}`;
  return same(old, made) ? null : { label, redo: () => step(api, old, made), undo: () => step(api, made, old) };
}

/**
 * @param {SceneApi} api
 * @param {Fields} from
 * @param {Fields} to
 */
async function changeFields(api, from, to) {
  /** @type {string[]} */
  let clashes = [];
  await rewrite(api, from.id, (node) => {
    const result = rebased(from, to, writtenPart(node), "yield");
    clashes = result.clashes;
    return writeOf(node, result.merged);
  });
  return clashes.length > 0 ? `Somebody has changed ${LIST.format(clashes)} since, so that stays.` : undefined;
}

/**
 * A pose means something only under its parent, so one that somebody has written since is kept in the world.
 *
 * @param {SceneApi} api
 * @param {Fields} from
 * @param {Fields} to
 */
async function changeParent(api, from, to) {
  /** @type {string | undefined} */
  let remark;
  await rewrite(api, from.id, (node) => {
    if (node.parent !== from.parent) {
      remark = "Somebody has given it another parent since, so that stays.";
      return { patch: {} };
    }
    if (POSE_FIELDS.some((name) => !same(Reflect.get(node, name), from[name]))) {
      remark = "Somebody has moved it since, so it stays where it is in the world.";
      return { patch: { parent: to.parent, keep: "world" } };
    }
    return writeOf(node, rebased(from, to, writtenPart(node), "yield").merged);
  });
  return remark;
}

/**
 * The going and coming of a subtree. It is copied anew each time it goes, so it comes back with what was written to it.
 *
 * @param {SceneApi} api
 * @param {SceneNode[]} nodes as they are now, parents first
 * @returns {{remove(current?: SceneNode[]): Promise<string>, restore: Step}} `current` spares reading the subtree
 */
export function subtreeSteps(api, nodes) {
  const [{ id }] = nodes;
  let copy = nodes;
  /** @type {() => Promise<unknown>} */
  let backInPlace = async () => {};
  return {
    async restore() {
      await recreate(api, copy);
      await backInPlace();
    },
    async remove(current) {
      const known = new Map(copy.map((node) => [node.id, writtenPart(node)]));
      const { ours, guests } = sortedOut(current ?? (await api.subtree(id)), known);
      backInPlace = await notePlace(api, ours[0]);
      const node = { parent: ours[0].parent, keep: "world" };
      await api.batch([
        ...guests.map((id) => ({ op: /** @type {const} */ ("patch"), id, node })),
        { op: "delete", id },
      ]);
      copy = ours;
      const remarks = [
        guests.length > 0 && `Somebody had put ${counted(guests.length, "node")} under it, now moved up.`,
        ours.some((node) => known.has(node.id) && !same(writtenPart(node), known.get(node.id))) &&
          "Somebody had changed it; those changes come back with it.",
      ];
      return remarks.filter(Boolean).join(" ");
    },
  };
}

/**
 * @param {SceneNode[]} subtree
 * @param {Map<string, unknown>} known by id
 * @returns {{ours: SceneNode[], guests: string[]}} the guests are the tops of what else has come below the known nodes
 */
function sortedOut([top, ...below], known) {
  const ours = new Map([[top.id, top]]);
  const guests = [];
  for (const node of below) {
    if (ours.has(node.parent ?? "")) {
      // A model that has been upgraded since may have new nodes of its own.
      if (known.has(node.id) || ours.has(node.placedBy ?? "")) {
        ours.set(node.id, node);
      } else {
        guests.push(node.id);
      }
    }
  }
  return { ours: [...ours.values()], guests };
}
