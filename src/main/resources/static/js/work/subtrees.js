// Makes nodes again from the page's copy of them.

import { ApiError } from "../api.js";
import { writtenPart } from "../scene-api.js";

/** @import { Operation, SceneApi, SceneNode } from "../scene-api.js" */

const CONFLICT = 409;

/**
 * A model's own nodes return with it, and then get their edits.
 *
 * @param {SceneApi} api
 * @param {SceneNode[]} nodes parents first
 */
export async function recreate(api, nodes) {
  const inside = new Set(nodes.map(({ id }) => id));
  const outside = [...new Set(nodes.flatMap(targetsOf))].filter((id) => !inside.has(id));
  const found = await Promise.all(outside.map((id) => api.node(id)));
  // A node may go on naming one that was deleted, but no write may begin to. So that one is there for a moment.
  const standIns = outside.filter((_, i) => !found[i]);
  const parts = nodes.map(withReferencesApart);
  const ops = [
    ...standIns.map((id) => operation("create", id, {})),
    ...nodes.map(({ id, placedBy }, i) => operation(placedBy === undefined ? "create" : "put", id, parts[i].plain)),
    ...nodes.flatMap(({ id }, i) => (parts[i].referring ? operation("patch", id, parts[i].referring) : [])),
    ...standIns.map((id) => operation("delete", id)),
  ];
  await api.batch(ops).catch((error) => {
    // The service's own advice on a taken id is for programs.
    const taken = error.status === CONFLICT && ops.find((_, i) => error.pointer === `/ops/${i}/id`);
    throw taken ? new ApiError(`There is a node '${taken.id}' already.`) : error;
  });
}

/**
 * A copy of a subtree, whose nodes name each other as the originals do.
 *
 * @param {SceneNode[]} nodes parents first
 * @param {string} suffix for the ids
 * @returns {SceneNode[]}
 */
export function renamed(nodes, suffix) {
  /** @type {Map<string, string>} */
  const ids = new Map();
  for (const { id, placedBy } of nodes) {
    ids.set(id, placedBy === undefined ? id + suffix : ids.get(placedBy) + id.slice(placedBy.length));
  }
  /** @type {(id: any) => any} */
  const copyOf = (id) => ids.get(id) ?? id;
  // A joint with no name goes by its node's id.
  const unnamed = new Set(nodes.filter(({ joint }) => joint && joint.name === undefined).map(({ id }) => id));
  /** @param {SceneNode["joint"]} joint */
  const jointOfCopy = (joint) =>
    joint?.mimic && unnamed.has(joint.mimic.joint)
      ? { ...joint, mimic: { ...joint.mimic, joint: copyOf(joint.mimic.joint) } }
      : joint;
  return nodes.map((node) => ({
    ...node,
    id: copyOf(node.id),
    parent: copyOf(node.parent),
    joint: jointOfCopy(node.joint),
    controllers: node.controllers?.map((controller) => ({ ...controller, target: copyOf(controller.target) })),
    switch: node.switch && { active: copyOf(node.switch.active) },
    portal: node.portal && { ...node.portal, cells: node.portal.cells.map(copyOf) },
  }));
}

/** @param {SceneNode} node */
function targetsOf({ controllers = [], portal }) {
  return [...controllers.map(({ target }) => target), ...(portal?.cells ?? [])].flatMap((id) => id ?? []);
}

/**
 * What names other nodes is written once they are all there. But a switch may name any child while it has none.
 *
 * @param {SceneNode} node
 */
function withReferencesApart(node) {
  const { controllers, portal, ...plain } = writtenPart(node);
  const choice = node.placedBy === undefined ? undefined : plain.switch;
  const mimic = plain.joint?.mimic;
  return {
    plain: {
      ...plain,
      ...(choice && { switch: undefined }),
      ...(mimic && { joint: { ...plain.joint, mimic: undefined } }),
    },
    referring: (controllers || portal || choice || mimic) && {
      ...{ controllers, portal, switch: choice },
      joint: mimic ? { mimic } : undefined,
    },
  };
}

/**
 * @param {Operation["op"]} op
 * @param {string} id
 * @param {object} [node]
 * @returns {Operation}
 */
function operation(op, id, node) {
  return { op, id, node };
}
