import { sceneUrl } from "../api.js";
import { Downloads } from "./downloads.js";

/** @import { Download } from "./downloads.js" */

/**
 * What a file is made into on the GPU.
 *
 * @typedef {object} Stored
 * @property {number} bytes
 * @property {() => void} dispose
 */

/**
 * @template {Stored} T
 * @typedef {object} Content
 * @property {string} name
 * @property {Kind<T>} kind
 * @property {"loading" | "retrying" | "crowded out" | "done"} state
 * @property {T | null} value null until it is done, and afterwards if it could not be used
 * @property {number} holders
 * @property {boolean} [isFromHistory] whether it is asked of its revision although the scene is live
 * @property {number} counted the value's bytes when they were last added up
 */

/**
 * A file that has been read, but takes no GPU memory yet.
 *
 * @template {Stored} T
 * @typedef {object} Decoded
 * @property {number} bytes what it takes in full
 * @property {(most: number, old: T | null) => Promise<T | null>} store null if it cannot do with so few bytes
 */

/**
 * @template {Stored} T
 * @typedef {object} Kind
 * @property {boolean} shrinks whether it can be stored smaller than it is
 * @property {(name: string) => string} path under the scene's `content/`
 * @property {import("../api.js").Query} [query]
 * @property {(file: ArrayBuffer, name: string) => Decoded<T> | Promise<Decoded<T>>} decode
 */

/** @typedef {{changed(): void, unusable(error: unknown): void}} ContentListener */
/** @typedef {Content<any>} AnyContent */
/** @typedef {() => {scene: string, revision: number, isPast: boolean}} Source that of the newest frame */

const MOST_IDLE_BYTES = 256 << 20;
const IDLE_MS = 60_000;

/**
 * A scene's meshes, images and environments, within a budget of GPU memory. Each is fetched once, and kept while it is
 * held and for a while after, since what leaves the view often comes back.
 *
 * Once half the budget is held, further images are stored smaller. A mesh that does not fit is left out. Both are
 * fetched again when there is room.
 */
export class ContentCache {
  /** The bytes of all that is stored, held or not. */
  bytes = 0;
  #source;
  #budget;
  #listener;
  #downloads = new Downloads();
  /** @type {Map<string, AnyContent>} */
  #known = new Map();
  /** @type {Map<AnyContent, Download>} */
  #arriving = new Map();
  /** @type {Map<AnyContent, number>} what is not stored in full, with the bytes that this would take */
  #cramped = new Map();
  /** @type {Map<AnyContent, number>} what nobody holds, and since when; oldest first */
  #idle = new Map();
  #idleBytes = 0;
  /** Files are stored one by one, so that each sees the room that the last has left. */
  #storing = Promise.resolve();
  #sweeper = setInterval(() => this.#trim(0), IDLE_MS / 4);

  /**
   * @param {Source} source
   * @param {number} budget in bytes
   * @param {ContentListener} listener
   */
  constructor(source, budget, listener) {
    this.#source = source;
    this.#budget = budget;
    this.#listener = listener;
  }

  get isLoading() {
    return this.#arriving.size > 0;
  }

  /** Whether something that is held is left out or shrunk. */
  get isCramped() {
    return [...this.#cramped.keys()].some((content) => content.holders > 0);
  }

  /**
   * @template {Stored} T
   * @param {Kind<T>} kind
   * @param {string} name
   */
  has(kind, name) {
    return this.#known.get(keyOf(kind, name))?.state === "done";
  }

  /**
   * Keeps the content until it is released. If it is new, the next `update` fetches it.
   *
   * @template {Stored} T
   * @param {Kind<T>} kind
   * @param {string} name
   * @returns {Content<T>}
   */
  hold(kind, name) {
    let content = this.#known.get(keyOf(kind, name));
    if (!content) {
      content = { name, kind, state: "loading", value: null, holders: 0, counted: 0 };
      this.#known.set(keyOf(kind, name), content);
      this.#request(content);
    }
    content.holders++;
    this.#leaveIdle(content);
    return content;
  }

  /** @param {AnyContent} content */
  release(content) {
    if (--content.holders === 0) {
      this.#idle.set(content, performance.now());
      this.#idleBytes += content.counted;
    }
  }

  /**
   * @param {AnyContent} content
   * @param {number} rank the lowest is fetched first
   */
  hurry(content, rank) {
    const download = this.#arriving.get(content);
    if (download) {
      this.#downloads.hurry(download, rank);
    }
  }

  /**
   * Takes in that a value has changed its size.
   *
   * @template {Stored} T
   * @param {Kind<T>} kind
   * @param {string} name
   */
  recount(kind, name) {
    const content = this.#known.get(keyOf(kind, name));
    if (content) {
      this.#recount(content);
    }
  }

  /** @param {AnyContent} content */
  #recount(content) {
    const more = (content.value?.bytes ?? 0) - content.counted;
    content.counted += more;
    this.bytes += more;
    this.#idleBytes += this.#idle.has(content) ? more : 0;
  }

  /**
   * Acts on what has been held and released. It waits for this call, since a reset frame releases everything just
   * before it holds most of it again.
   */
  update() {
    for (const content of [...this.#arriving.keys(), ...this.#cramped.keys()]) {
      if (content.holders === 0 && (content.state !== "done" || this.#arriving.has(content))) {
        this.#forget(content);
      }
    }
    this.#trim(0);
    if (!this.isLoading) {
      this.#requestWhatNowFits();
    }
    this.#downloads.start();
  }

  /** Stops fetching. For a lost context, which has taken the values with it. */
  abandon() {
    clearInterval(this.#sweeper);
    for (const content of this.#arriving.keys()) {
      this.#stopRequest(content);
    }
  }

  get #heldBytes() {
    return this.bytes - this.#idleBytes;
  }

  #requestWhatNowFits() {
    let held = this.#heldBytes;
    for (const [content, full] of this.#cramped) {
      const more = full - content.counted;
      if (content.holders > 0 && held + more <= this.#budget / (content.kind.shrinks ? 2 : 1)) {
        held += more;
        this.#request(content);
      }
    }
  }

  /** @param {AnyContent} content */
  #request(content) {
    const { kind, name } = content;
    let { revision } = this.#source();
    /** @type {Download} */
    const download = {
      rank: Number.MAX_VALUE,
      url: () => {
        const { scene, isPast } = this.#source();
        const query = { ...kind.query, revision: isPast || content.isFromHistory ? revision : undefined };
        return sceneUrl(scene, `content/${kind.path(name)}`, query);
      },
      arrived: (file) => this.#arrived(content, download, file),
      failed: () => {
        ({ revision } = this.#source());
        content.state = content.state === "done" ? "done" : "retrying";
        this.#listener.changed();
      },
    };
    this.#arriving.set(content, download);
    this.#downloads.add(download);
  }

  /** @param {AnyContent} content */
  #stopRequest(content) {
    const download = this.#arriving.get(content);
    if (download) {
      this.#downloads.cancel(download);
      this.#arriving.delete(content);
    }
  }

  /**
   * @param {AnyContent} content
   * @param {Download} download
   * @param {ArrayBuffer} file
   */
  async #arrived(content, download, file) {
    const isWanted = () => this.#arriving.get(content) === download;
    try {
      const decoded = await content.kind.decode(file, content.name);
      const turn = this.#storing.then(() => (isWanted() ? this.#store(content, decoded, isWanted) : undefined));
      this.#storing = turn.catch(() => {});
      await turn;
    } catch (error) {
      content.state = "done";
      this.#cramped.delete(content);
      this.#listener.unusable(error);
    }
    if (isWanted()) {
      this.#arriving.delete(content);
      this.#listener.changed();
    }
  }

  /**
   * @param {AnyContent} content
   * @param {Decoded<Stored>} decoded
   * @param {() => boolean} isWanted
   */
  async #store(content, decoded, isWanted) {
    const room = this.#budget - this.#heldBytes + content.counted;
    const isAmple = !content.kind.shrinks || room - decoded.bytes >= this.#budget / 2;
    // A share for each file that is still to come, and one for those that are not known yet.
    const most = Math.min(decoded.bytes, isAmple ? room : room / (this.#arriving.size + 1));
    this.#trim(most - content.counted);
    const value = await decoded.store(most, content.value);
    if (!isWanted()) {
      value?.dispose();
      return;
    }
    content.value = value;
    content.state = value ? "done" : "crowded out";
    this.#recount(content);
    if (most < decoded.bytes) {
      this.#cramped.set(content, decoded.bytes);
    } else {
      this.#cramped.delete(content);
    }
  }

  /** @param {AnyContent} content */
  #leaveIdle(content) {
    if (this.#idle.delete(content)) {
      this.#idleBytes -= content.counted;
    }
  }

  /** @param {number} wanted how many bytes of the budget are to be free */
  #trim(wanted) {
    for (const [content, since] of this.#idle) {
      const isInTheWay = this.#idleBytes > MOST_IDLE_BYTES || this.bytes + wanted > this.#budget;
      if (!isInTheWay && performance.now() - since < IDLE_MS) {
        return;
      }
      this.#forget(content);
    }
  }

  /** @param {AnyContent} content */
  #forget(content) {
    this.#stopRequest(content);
    this.#leaveIdle(content);
    this.#cramped.delete(content);
    this.#known.delete(keyOf(content.kind, content.name));
    content.value?.dispose();
    content.value = null;
    this.#recount(content);
  }
}

/**
 * @param {{path(name: string): string}} kind
 * @param {string} name may say more than the path does
 */
function keyOf(kind, name) {
  return `${kind.path(name)} ${name}`;
}
