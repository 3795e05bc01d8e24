/**
 * A node that comes back to a parent goes to the end of its children, which under a `lod` would make it another level.
 *
 * @param {import("../scene-api.js").SceneApi} api
 * @param {import("../scene-api.js").SceneNode} node before it leaves
 * @returns {Promise<() => Promise<unknown>>} what moves it back to its place, once it has returned
 */
export async function notePlace(api, { id, parent }) {
  if (parent === null || !(await api.node(parent))?.lod) {
    return async () => {};
  }
  const place = (await api.children(parent)).indexOf(id);
  return async () => {
    const later = (await api.children(parent)).filter((sibling) => sibling !== id).slice(place);
    // Each leaves and comes back, and so lines up behind the node.
    const moves = later.flatMap((sibling) => [id, parent].map((to) => ({ id: sibling, node: { parent: to } })));
    return later.length > 0 && api.batch(moves.map((move) => ({ op: "patch", ...move })));
  };
}
