import { call, sceneUrl } from "../api.js";

/**
 * @typedef {object} Write
 * @property {string} id
 * @property {unknown} value undefined presses a button
 * @property {boolean} durable
 * @property {(error: Error | null) => void} ended
 */

/** Sends what a person does, one request at a time, so that a program hears it in the order in which it was done. */
export class ControlWrites {
  /** @type {Write[]} the first is on its way */
  #queue = [];
  #scene;
  #whenEnded;

  /**
   * @param {string} scene
   * @param {() => void} whenEnded
   */
  constructor(scene, whenEnded) {
    this.#scene = scene;
    this.#whenEnded = whenEnded;
  }

  /** @param {string} id */
  isPending(id) {
    return this.#queue.some((write) => write.id === id);
  }

  /**
   * A value in the middle of a drag gives way to the next, unless it has been sent.
   *
   * @param {Write} write
   */
  add(write) {
    const last = this.#queue.at(-1);
    if (this.#queue.length > 1 && last?.id === write.id && !last.durable) {
      this.#queue.pop();
    }
    if (this.#queue.push(write) === 1) {
      this.#sendAll();
    }
  }

  async #sendAll() {
    while (this.#queue.length > 0) {
      const { id, value, durable, ended } = this.#queue[0];
      const path = `controls/${encodeURIComponent(id)}`;
      const request =
        value === undefined
          ? call("POST", sceneUrl(this.#scene, `${path}/press`))
          : call("PATCH", sceneUrl(this.#scene, path, { durable }), { value });
      ended(
        await request.then(
          () => null,
          (error) => error,
        ),
      );
      this.#queue.shift();
      this.#whenEnded();
    }
  }
}
