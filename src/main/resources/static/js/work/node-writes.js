// Writes that are worked out from a node as it is, and do not overwrite what came between the read and the write.

import { ApiError } from "../api.js";
import { writtenPart } from "../scene-api.js";
import { isObject, POSE_FIELDS, patchBetween, same } from "./merge.js";

/** @import { SceneApi, SceneNode } from "../scene-api.js" */
/** @import { Fields } from "./merge.js" */

/** @typedef {{patch: Fields, whole?: Fields}} NodeWrite `whole` is put where the patch cannot say the change */

const MOST_TRIES = 5;
const STALE = 412;
const MOVING_FIELDS = [...POSE_FIELDS, "joint", "body"];

/**
 * @param {SceneApi} api
 * @param {string} id
 * @param {(node: SceneNode) => NodeWrite} plan is asked again if the node is written meanwhile
 * @returns {Promise<{before: SceneNode, patch: Fields}>}
 */
export async function rewrite(api, id, plan) {
  /** @type {{before: SceneNode, write: NodeWrite} | null} */
  let last = null;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const { node: before, revision } = await api.existing(id);
    const write = plan(before);
    // A node that a program writes all the time would fail every condition. It needs none if that writer is busy elsewhere.
    const isSafe = last !== null && (same(write, last.write) || same(restOf(before), restOf(last.before)));
    try {
      if (Object.keys(write.patch).length > 0) {
        await api.write(id, write.whole ? "PUT" : "PATCH", write.whole ?? write.patch, isSafe ? null : revision);
      }
      return { before, patch: write.patch };
    } catch (error) {
      if (!(error instanceof ApiError && error.status === STALE)) {
        throw error;
      }
    }
    last = { before, write };
  }
  throw new ApiError(`Somebody else keeps changing that part of ${id}, so nothing was written.`);
}

/**
 * @param {SceneNode} node
 * @param {Fields} wanted all of it
 * @returns {NodeWrite}
 */
export function writeOf(node, wanted) {
  const patch = patchBetween(writtenPart(node), wanted);
  // A pose has no null: one form replaces the other.
  for (const name of POSE_FIELDS.filter((name) => patch[name] === null)) {
    delete patch[name];
  }
  if (node.matrix && !wanted.matrix) {
    return { patch, whole: wanted };
  }
  const { material: _material, data, ...components } = patch;
  const isPlain = !writesNull(data, wanted.data) && !Object.values(components).some(holdsNull);
  return isPlain ? { patch } : { patch, whole: wanted };
}

/** @param {SceneNode} node */
function restOf(node) {
  return Object.entries(writtenPart(node)).filter(([name]) => !MOVING_FIELDS.includes(name));
}

/**
 * @param {any} patch
 * @returns {boolean}
 */
function holdsNull(patch) {
  return isObject(patch) && Object.values(patch).some((part) => part === null || holdsNull(part));
}

/**
 * Whether a null in a patch is meant as a value, and not as a removal.
 *
 * @param {any} patch
 * @param {any} wanted
 * @returns {boolean}
 */
function writesNull(patch, wanted) {
  return (
    isObject(patch) && Object.keys(patch).some((key) => wanted[key] === null || writesNull(patch[key], wanted[key]))
  );
}
