import { counted, find, instantiate, setText } from "./dom.js";
import { showFirstCommand } from "./first-command.js";

/** @import { Viewer, ViewerStatus } from "../viewer.js" */

const CONNECTIONS = { connecting: "Connecting…", live: "Live", reconnecting: "Reconnecting…" };
const VACANCIES = { missing: "This scene does not exist yet", empty: "This scene has nothing to draw" };

/** The little that lies over the canvas: the scene's name, the state of things, and two buttons. */
export class Hud {
  #root;

  /** @param {string} scene */
  constructor(scene) {
    document.body.append(instantiate("#hud"));
    this.#root = find(document, ".hud", HTMLElement);
    this.#part(".scene-name").textContent = scene;
    showFirstCommand(this.#root, scene);
  }

  /** @param {Viewer} viewer */
  control(viewer) {
    this.#part(".frame").addEventListener("click", () => viewer.frame());
    this.#part(".projection").addEventListener("click", () => viewer.rig.toggleProjection());
  }

  /** @param {ViewerStatus} status */
  show({ connection, vacancy, problem, loading, orthographic, items, truncated }) {
    this.#part(".connection").dataset.state = connection;
    setText(this.#part(".connection"), CONNECTIONS[connection]);
    const notes = [`${counted(items, "item")} in view`, truncated && "cut short by maxItems", loading && "loading…"];
    setText(this.#part(".count"), notes.filter(Boolean).join(" · "));
    this.#part(".projection").setAttribute("aria-pressed", String(orthographic));
    this.#part(".vacancy").hidden = vacancy === null;
    setText(this.#part(".vacancy h2"), vacancy ? VACANCIES[vacancy] : "");
    this.#part(".problem").hidden = problem === null;
    setText(this.#part(".problem"), problem ?? "");
  }

  /** @param {string} selector */
  #part(selector) {
    return find(this.#root, selector, HTMLElement);
  }
}
