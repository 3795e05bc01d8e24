import { ApiError } from "./api.js";

/** The server is left alone for this many times as long as it took to answer. */
const REST_PER_WORK = 2;

/** Runs a read again when asked, one at a time. A read that fails is dropped, since the next one replaces it. */
export class Refresher {
  #read;
  #gapMs;
  #running = false;
  /** @type {"no" | "soon" | "now"} */
  #wanted = "no";
  #notBefore = 0;
  #timer = 0;

  /**
   * @param {() => Promise<void>} read
   * @param {number} gapMs the least time between two reads that are in no hurry
   */
  constructor(read, gapMs) {
    this.#read = read;
    this.#gapMs = gapMs;
  }

  /** For what a program did, which may happen many times a second. */
  soon() {
    if (this.#wanted === "no") {
      this.#wanted = "soon";
      this.#plan();
    }
  }

  /** For what the user did. */
  now() {
    this.#wanted = "now";
    this.#plan();
  }

  #plan() {
    clearTimeout(this.#timer);
    if (!this.#running && this.#wanted !== "no") {
      this.#timer = setTimeout(() => this.#run(), this.#wanted === "now" ? 0 : this.#notBefore - performance.now());
    }
  }

  async #run() {
    const start = performance.now();
    this.#running = true;
    this.#wanted = "no";
    await this.#read().catch(ignoreRefusal);
    const end = performance.now();
    this.#running = false;
    this.#notBefore = end + Math.max(this.#gapMs, Math.min(REST_PER_WORK * (end - start), 10 * this.#gapMs));
    this.#plan();
  }
}

/**
 * Lets only faults of the page itself reach the console.
 *
 * @param {unknown} error
 */
export function ignoreRefusal(error) {
  if (!(error instanceof ApiError)) {
    reportError(error);
  }
}
