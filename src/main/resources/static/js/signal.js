/** Tells its listeners that something has happened. They look for themselves what it was. */
export class Signal {
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {() => void} listener */
  on(listener) {
    this.#listeners.push(listener);
  }

  emit() {
    for (const listener of this.#listeners) {
      listener();
    }
  }
}
