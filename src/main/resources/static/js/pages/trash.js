import { apiUrl, call, findScene } from "../api.js";
import { freeName } from "../upload/models.js";
import { ago } from "./ago.js";
import { ask } from "./dialog.js";
import { arrange, find, html, setText } from "./dom.js";
import { complain, tell } from "./notices.js";
import { mayWrite } from "./sign-in.js";

/** @typedef {{id: string, scene: string, deletedAt: string, bytes: number}} Entry */

const PAGE = 20;
const UNITS = ["kilobyte", "megabyte", "gigabyte"];

/** The deleted scenes on the home page. */
export class Trash {
  #section;
  #changed;
  #more;
  #limit = PAGE;
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();

  /**
   * @param {HTMLElement} section
   * @param {() => Promise<void>} changed
   */
  constructor(section, changed) {
    this.#section = section;
    this.#changed = changed;
    this.#more = find(section, ".more", HTMLButtonElement);
    this.#more.addEventListener("click", () => {
      this.#limit = Math.min(10 * this.#limit, 10_000);
      this.refresh().catch(complain);
    });
  }

  async refresh() {
    /** @type {{items: Entry[], next?: string}} */
    const { items, next } = mayWrite() ? await call("GET", apiUrl("trash", { limit: this.#limit })) : { items: [] };
    const rows = new Map(items.map((entry) => [entry.id, this.#update(entry)]));
    for (const [id, row] of this.#rows) {
      if (!rows.has(id)) {
        row.remove();
      }
    }
    this.#rows = rows;
    arrange(find(this.#section, "ul", HTMLElement), [...this.#rows.values()]);
    this.#more.hidden = !next;
    this.#section.hidden = items.length === 0;
  }

  /** @param {Entry} entry */
  #update(entry) {
    const row = this.#rows.get(entry.id) ?? this.#newRow(entry);
    setText(find(row, "time", HTMLElement), `deleted ${ago(new Date(entry.deletedAt))}`);
    return row;
  }

  /** @param {Entry} entry */
  #newRow(entry) {
    const time = html("time", { datetime: entry.deletedAt, title: new Date(entry.deletedAt).toLocaleString() });
    const facts = html("span", {}, html("span", { class: "count" }, size(entry.bytes)), time);
    const buttons = [this.#button("Restore", entry, restore), this.#button("Erase", entry, erase)];
    return html("li", {}, html("bdi", { title: entry.scene }, entry.scene), facts, ...buttons);
  }

  /**
   * @param {string} verb
   * @param {Entry} entry
   * @param {(entry: Entry) => Promise<void>} action
   */
  #button(verb, entry, action) {
    const button = html("button", { type: "button", "aria-label": `${verb} ${entry.scene}` }, verb);
    button.addEventListener("click", async () => {
      button.disabled = true;
      await action(entry).then(this.#changed).catch(complain);
      button.disabled = false;
    });
    return button;
  }
}

/** @param {Entry} entry */
async function restore({ id, scene }) {
  const name = (await findScene(scene)) ? await freeName(scene, findScene) : scene;
  await call("POST", apiUrl(`trash/${id}/restore`), { scene: name });
  tell(name === scene ? `${scene} is restored.` : `There is a new ${scene}, so this one is restored as ${name}.`);
}

/** @param {Entry} entry */
async function erase({ id, scene }) {
  const content = [html("p", {}, "Its nodes, meshes and history go for good.")];
  if (await ask({ title: `Erase ${scene}?`, content, accept: "Erase", kind: "danger" })) {
    await call("DELETE", apiUrl(`trash/${id}`));
  }
}

/** @param {number} bytes */
function size(bytes) {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log10(Math.max(1, bytes / 1000)) / 3));
  return (bytes / 1000 ** (power + 1)).toLocaleString("en", {
    style: "unit",
    unit: UNITS[power],
    maximumFractionDigits: 1,
  });
}
