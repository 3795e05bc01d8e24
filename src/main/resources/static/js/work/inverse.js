// What takes an edit back. It touches only what the edit touched, so that the writes of others stay.

import { writtenPart } from "../scene-api.js";

/** @import { Operation, SceneNode } from "../scene-api.js" */

const POSE_FIELDS = ["position", "rotation", "scale", "matrix", "eulerDeg", "keep"];
/** These name other nodes, which must be there first. */
const REFERRING_FIELDS = ["controllers", "switch", "portal"];

/**
 * @param {SceneNode} node as it was before the patch
 * @param {Record<string, any>} patch
 */
export function inversePatch(node, patch) {
  const names = Object.keys(patch).map((name) => (name === "eulerDeg" ? "rotation" : name));
  const posed = names.filter((name) => POSE_FIELDS.includes(name));
  const others = Object.fromEntries(Object.entries(patch).filter(([name]) => !POSE_FIELDS.includes(name)));
  const isWholePose = posed.includes("keep") || posed.includes("matrix");
  const { position, rotation, scale, matrix } = node;
  const parts = Object.entries({ position, rotation, scale }).filter(([name]) => isWholePose || posed.includes(name));
  const pose = matrix && posed.length > 0 ? { matrix } : Object.fromEntries(parts);
  return { ...inverseMerge(node, others), ...pose };
}

/**
 * The operations that bring back a deleted subtree. A model's own nodes return with it, and then get their edits.
 *
 * @param {SceneNode[]} nodes parents first
 * @returns {Operation[]}
 */
export function recreation(nodes) {
  /** @type {Operation[]} */
  const made = [];
  /** @type {Operation[]} */
  const joined = [];
  for (const node of nodes) {
    const fields = Object.entries(writtenPart(node));
    const plain = fields.filter(([name]) => !REFERRING_FIELDS.includes(name));
    const referring = fields.filter(([name]) => REFERRING_FIELDS.includes(name));
    made.push({ op: node.placedBy === undefined ? "create" : "put", id: node.id, node: Object.fromEntries(plain) });
    if (referring.length > 0) {
      joined.push({ op: "patch", id: node.id, node: Object.fromEntries(referring) });
    }
  }
  return [...made, ...joined];
}

/**
 * @param {Record<string, any>} before
 * @param {Record<string, any>} patch
 * @returns {Record<string, any>}
 */
function inverseMerge(before, patch) {
  return Object.fromEntries(
    Object.entries(patch).map(([name, value]) => [
      name,
      isObject(value) && isObject(before[name]) ? inverseMerge(before[name], value) : (before[name] ?? null),
    ]),
  );
}

/** @param {unknown} value */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
