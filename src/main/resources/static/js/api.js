/** Where the service is mounted. It is found from this file's own address, so a proxy may add any prefix. */
export const ROOT = new URL("../", import.meta.url);

/**
 * @typedef {object} SceneSummary
 * @property {string} id
 * @property {number} revision
 * @property {number} nodeCount
 * @property {{min: number[], max: number[]} | null} bounds null while the scene has no geometry
 */

/**
 * @param {string} scene
 * @param {string} path what follows the scene's id, such as `nodes`
 */
export function sceneUrl(scene, path) {
  return new URL(`api/v1/scenes/${encodeURIComponent(scene)}/${path}`, ROOT);
}

/** @param {string} scene */
export function viewerUrl(scene) {
  return new URL(`view/${encodeURIComponent(scene)}`, ROOT);
}

/** @returns {Promise<SceneSummary[]>} */
export async function listScenes() {
  const scenes = [];
  let page = await getJson("scenes");
  scenes.push(...page.items);
  while (page.next) {
    page = await getJson(`scenes?cursor=${encodeURIComponent(page.next)}`);
    scenes.push(...page.items);
  }
  return scenes;
}

/** @returns {Promise<{version: string, renderer: {available: boolean, name?: string, problem?: string}}>} */
export function getStatus() {
  return getJson("status");
}

/** @param {string} path */
async function getJson(path) {
  const response = await fetch(new URL(`api/v1/${path}`, ROOT));
  if (!response.ok) {
    throw new Error(`The server answered ${response.status}.`);
  }
  return response.json();
}
