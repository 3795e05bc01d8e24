import { backOffMs, TaskQueue } from "../timing.js";

/** @typedef {{readonly bytes: number, dispose(): void}} Disposable */

/**
 * @template T
 * @typedef {object} Content
 * @property {string} hash
 * @property {"loading" | "retrying" | "done"} state
 * @property {T | null} value null until it is done, and afterwards if it could not be used
 * @property {number} holders
 */

/**
 * @template T
 * @typedef {object} ContentSource
 * @property {(hash: string) => URL} url
 * @property {(bytes: ArrayBuffer, hash: string) => T | Promise<T>} decode
 * @property {() => void} changed called when a fetch has ended, well or not
 * @property {(error: unknown) => void} unusable
 */

const FETCHES_AT_ONCE = 8;
const IDLE_BYTES = 128 << 20;
const IDLE_MS = 60_000;

/**
 * Meshes or images by hash. Each is fetched once, and kept while it is held and for a while after, since what leaves the
 * view often comes back.
 *
 * @template {Disposable} T
 */
export class ContentCache {
  #source;
  #fetches = new TaskQueue(FETCHES_AT_ONCE);
  /** @type {Map<string, Content<T>>} */
  #known = new Map();
  /** @type {Map<Content<T>, {since: number, bytes: number}>} oldest first */
  #idle = new Map();
  #idleBytes = 0;
  #sweeper = setInterval(() => this.#trim(), IDLE_MS / 4);

  /** @param {ContentSource<T>} source */
  constructor(source) {
    this.#source = source;
  }

  /** @param {string} hash */
  has(hash) {
    return this.#known.get(hash)?.state === "done";
  }

  /**
   * Keeps the content until it is released, and starts to fetch it if it is new.
   *
   * @param {string} hash
   */
  hold(hash) {
    let content = this.#known.get(hash);
    if (content) {
      content.holders++;
      this.#leaveIdle(content);
    } else {
      content = { hash, state: "loading", value: null, holders: 1 };
      this.#known.set(hash, content);
      this.#enqueue(content, 0);
    }
    return content;
  }

  /** @param {Content<T>} content */
  release(content) {
    content.holders--;
    this.#idleIfUnheld(content);
  }

  /** Stops fetching. For a lost context, which has taken the values with it. */
  abandon() {
    clearInterval(this.#sweeper);
    for (const content of this.#known.values()) {
      content.holders = 0;
    }
  }

  /**
   * @param {Content<T>} content
   * @param {number} failures
   */
  #enqueue(content, failures) {
    this.#fetches.add(async () => {
      if (content.holders === 0) {
        this.#known.delete(content.hash);
        return;
      }
      const bytes = await download(this.#source.url(content.hash));
      if (bytes) {
        await this.#finish(content, bytes);
      } else {
        // Even a 404 is tried again for as long as somebody waits: the scene may come back to this content.
        content.state = "retrying";
        setTimeout(() => this.#enqueue(content, failures + 1), backOffMs(failures + 1));
      }
      this.#source.changed();
    });
  }

  /**
   * @param {Content<T>} content
   * @param {ArrayBuffer} bytes
   */
  async #finish(content, bytes) {
    try {
      content.value = await this.#source.decode(bytes, content.hash);
    } catch (error) {
      this.#source.unusable(error);
    }
    content.state = "done";
    this.#idleIfUnheld(content);
  }

  /** @param {Content<T>} content */
  #idleIfUnheld(content) {
    if (content.holders === 0 && content.state === "done") {
      const bytes = content.value?.bytes ?? 0;
      this.#idle.set(content, { since: performance.now(), bytes });
      this.#idleBytes += bytes;
      // Not at once: a reset frame releases everything just before it holds most of it again.
      queueMicrotask(() => this.#trim());
    }
  }

  /** @param {Content<T>} content */
  #leaveIdle(content) {
    this.#idleBytes -= this.#idle.get(content)?.bytes ?? 0;
    this.#idle.delete(content);
  }

  #trim() {
    for (const [content, { since }] of this.#idle) {
      if (this.#idleBytes <= IDLE_BYTES && performance.now() - since < IDLE_MS) {
        return;
      }
      this.#leaveIdle(content);
      this.#known.delete(content.hash);
      content.value?.dispose();
    }
  }
}

/** @param {URL} url */
async function download(url) {
  try {
    const response = await fetch(url);
    return response.ok ? await response.arrayBuffer() : null;
  } catch {
    return null;
  }
}
