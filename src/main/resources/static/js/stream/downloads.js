import { lineSignal } from "../api.js";
import { tokenHeaders } from "../credential.js";
import { backOffMs } from "../timing.js";

/**
 * @typedef {object} Download
 * @property {number} rank the lowest starts first
 * @property {() => URL} url
 * @property {(bytes: ArrayBuffer) => Promise<void>} arrived
 * @property {() => void} failed it is tried again, until it is cancelled
 */

const AT_ONCE = 6;

/** Fetches files a few at a time, the most urgent first. */
export class Downloads {
  /** @type {Map<Download, {control: AbortController, failures: number}>} all that have not ended */
  #open = new Map();
  /** @type {Download[]} the next one last */
  #waiting = [];
  #isSorted = true;
  #running = 0;

  /**
   * Nothing starts before `start`, so that a whole frame's needs are ranked first.
   *
   * @param {Download} download
   */
  add(download) {
    this.#open.set(download, { control: new AbortController(), failures: 0 });
    this.#enqueue(download);
  }

  /**
   * @param {Download} download
   * @param {number} rank
   */
  hurry(download, rank) {
    if (rank < download.rank) {
      download.rank = rank;
      this.#isSorted = false;
    }
  }

  /** @param {Download} download */
  cancel(download) {
    this.#open.get(download)?.control.abort();
    this.#open.delete(download);
  }

  start() {
    if (!this.#isSorted) {
      this.#waiting = this.#waiting.filter((download) => this.#open.has(download)).sort((a, b) => b.rank - a.rank);
      this.#isSorted = true;
    }
    while (this.#running < AT_ONCE) {
      const download = this.#waiting.pop();
      if (!download) {
        return;
      }
      const attempt = this.#open.get(download);
      if (attempt) {
        this.#run(download, attempt);
      }
    }
  }

  /** @param {Download} download */
  #enqueue(download) {
    this.#waiting.push(download);
    this.#isSorted = false;
  }

  /**
   * @param {Download} download
   * @param {{control: AbortController, failures: number}} attempt
   */
  async #run(download, attempt) {
    const { signal } = attempt.control;
    this.#running++;
    const bytes = await fetch(download.url(), {
      signal: AbortSignal.any([signal, lineSignal()]),
      headers: tokenHeaders(),
    })
      .then((response) => (response.ok ? response.arrayBuffer() : null))
      .catch(() => null);
    if (bytes && !signal.aborted) {
      await download.arrived(bytes);
      this.#open.delete(download);
    } else if (!signal.aborted) {
      download.failed();
      // Even after a 404: the scene may come back to this content.
      setTimeout(
        () => {
          this.#enqueue(download);
          this.start();
        },
        backOffMs(++attempt.failures),
      );
    }
    this.#running--;
    this.start();
  }
}
