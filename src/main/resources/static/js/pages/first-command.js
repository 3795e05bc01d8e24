import { sceneUrl } from "../api.js";
import { curlLine } from "../curl.js";
import { copyText } from "./clipboard.js";
import { find } from "./dom.js";

const CRATE = { id: "crate", mesh: { shape: "box" }, position: [0, 0.5, 0] };
const COPIED_FOR_MS = 1500;

/**
 * Fills a `.command` element with the curl line that puts a box into a scene, and makes its button copy that.
 *
 * @param {ParentNode} parent
 * @param {string} scene
 */
export function showFirstCommand(parent, scene) {
  const button = find(parent, ".command button", HTMLButtonElement);
  const command = curlLine("POST", sceneUrl(scene, "nodes"), CRATE);
  find(parent, ".command code", HTMLElement).textContent = command;
  button.addEventListener("click", async () => {
    await copyText(command);
    button.textContent = "Copied";
    setTimeout(() => {
      button.textContent = "Copy";
    }, COPIED_FOR_MS);
  });
}
