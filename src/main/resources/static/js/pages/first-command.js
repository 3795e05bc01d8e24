import { sceneUrl } from "../api.js";
import { find } from "./dom.js";
import { isTokenRequired } from "./sign-in.js";

const CRATE = { id: "crate", mesh: { shape: "box" }, position: [0, 0.5, 0] };
const COPIED_FOR_MS = 1500;

/**
 * Fills a `.command` element with the curl line that puts a box into a scene, and makes its button copy that.
 *
 * @param {ParentNode} parent
 * @param {string} scene
 */
export function showFirstCommand(parent, scene) {
  const code = find(parent, ".command code", HTMLElement);
  const button = find(parent, ".command button", HTMLButtonElement);
  const header = isTokenRequired() ? ' -H "Authorization: Bearer $DIORAMA_TOKEN"' : "";
  const command = `curl ${shellWord(sceneUrl(scene, "nodes").href)} -d ${shellWord(JSON.stringify(CRATE))}${header}`;
  code.textContent = command;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = "Copied";
      setTimeout(() => {
        button.textContent = "Copy";
      }, COPIED_FOR_MS);
    } catch {
      // A page that is served over plain HTTP to another machine has no clipboard.
      getSelection()?.selectAllChildren(code);
    }
  });
}

/** @param {string} text */
function shellWord(text) {
  return /^[\w%./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
