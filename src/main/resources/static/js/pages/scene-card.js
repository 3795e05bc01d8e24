import { sceneUrl, viewerUrl } from "../api.js";
import { tokenHeaders } from "../credential.js";
import { ignoreRefusal } from "../refresher.js";
import { SceneApi } from "../scene-api.js";
import { backOffMs, sleep } from "../timing.js";
import { ago } from "./ago.js";
import { ask } from "./dialog.js";
import { counted, find, html, instantiate, setAttributes, setText } from "./dom.js";
import { iconButton } from "./icons.js";
import { complain } from "./notices.js";
import { mayWrite } from "./sign-in.js";

/** @import { SceneSummary } from "../api.js" */

const THUMBNAIL = "render.png?width=560&height=350";
/** A scene that changes all the time gets a new thumbnail this often. */
const FRESH_FOR_MS = 15_000;
const TRIES = 4;
const BUSY = 429;

/** One at a time, so that this page never fills the server's render queue. */
let thumbnails = Promise.resolve();

/** A scene in the list. Its thumbnail is fetched only while the card is on the screen. */
export class SceneCard {
  #id;
  #image;
  #watcher;
  #onScreen = false;
  #fetching = false;
  /** @type {number | null} the revision that needs a thumbnail */
  #wanted = null;
  #shown = { revision: -1, at: -Infinity };
  #deleteButton;
  #revision = -1;
  /** @type {{revision: number, at: Date | null}} */
  #change = { revision: -1, at: null };

  /**
   * @param {string} id
   * @param {() => Promise<void>} deleted
   */
  constructor(id, deleted) {
    this.#id = id;
    this.element = find(instantiate("#scene"), "li", HTMLElement);
    this.#image = find(this.element, "img", HTMLImageElement);
    Object.assign(find(this.element, "a", HTMLAnchorElement), { href: viewerUrl(id).href, title: id });
    find(this.element, ".scene-name", HTMLElement).textContent = id;
    this.#deleteButton = iconButton("trash", `Delete ${id}`, () => this.#delete().then(deleted).catch(complain));
    this.element.append(this.#deleteButton);
    this.#watcher = new IntersectionObserver((changes) => {
      this.#onScreen = changes.at(-1)?.isIntersecting ?? false;
      this.#refreshThumbnail();
      this.#refreshChange().catch(ignoreRefusal);
    });
    this.#watcher.observe(this.element);
  }

  /**
   * @param {SceneSummary} scene
   * @param {boolean} canRender
   */
  update({ nodeCount, revision, bounds }, canRender) {
    setText(find(this.element, ".count", HTMLElement), counted(nodeCount, "node"));
    setText(find(this.element, ".placeholder", HTMLElement), bounds ? "" : "Nothing to draw");
    this.#image.hidden = !bounds || !this.#image.src;
    this.#wanted = bounds && canRender ? revision : null;
    this.#refreshThumbnail();
    this.#deleteButton.hidden = !mayWrite();
    this.#revision = revision;
    this.#refreshChange().catch(ignoreRefusal);
  }

  remove() {
    this.#wanted = null;
    this.#watcher.disconnect();
    URL.revokeObjectURL(this.#image.src);
    this.element.remove();
  }

  async #delete() {
    const text = "It goes to the trash with its history, and can be restored from there. The uploaded assets stay.";
    if (await ask({ title: `Delete ${this.#id}?`, content: [html("p", {}, text)], accept: "Delete", kind: "danger" })) {
      await new SceneApi(this.#id).delete();
    }
  }

  async #refreshChange() {
    const revision = this.#revision;
    if (this.#onScreen && revision !== this.#change.revision) {
      const [last] = (await new SceneApi(this.#id).revisions({ limit: 1 })).items;
      this.#change = { revision, at: last ? new Date(last.committedAt) : null };
    }
    const [{ at }, element] = [this.#change, find(this.element, "time", HTMLElement)];
    setText(element, at ? `changed ${ago(at)}` : "");
    setAttributes(element, { datetime: at?.toISOString(), title: at?.toLocaleString() });
  }

  #refreshThumbnail() {
    const isStale = this.#wanted !== this.#shown.revision && performance.now() - this.#shown.at > FRESH_FOR_MS;
    if (this.#wanted === null || !isStale || !this.#onScreen || this.#fetching) {
      return;
    }
    this.#fetching = true;
    thumbnails = thumbnails.then(async () => {
      const revision = this.#wanted;
      const picture = revision === null ? null : await this.#fetchThumbnail().catch(() => null);
      this.#shown = { revision: picture && revision !== null ? revision : -1, at: performance.now() };
      this.#fetching = false;
      if (picture) {
        URL.revokeObjectURL(this.#image.src);
        this.#image.src = URL.createObjectURL(picture);
        this.#image.hidden = false;
      }
    });
  }

  async #fetchThumbnail() {
    for (let tries = 1; tries <= TRIES; tries++) {
      const response = await fetch(sceneUrl(this.#id, THUMBNAIL), { headers: tokenHeaders() });
      if (response.status !== BUSY) {
        return response.ok ? response.blob() : null;
      }
      await sleep(Math.max(1000 * (Number(response.headers.get("Retry-After")) || 0), backOffMs(tries)));
    }
    return null;
  }
}
