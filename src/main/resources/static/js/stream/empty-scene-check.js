import { findScene } from "../api.js";

/** @typedef {"missing" | "empty" | null} EmptyReason why a scene shows nothing, unless the camera is to blame */

/** Long enough for a first frame to make the question needless. */
const PATIENCE_MS = 300;
/** Geometry that appears out of view causes no frame, so an empty scene is looked up again. */
const RECHECK_MS = 2000;

/**
 * Finds out why nothing is in view. The stream cannot tell: it is silent about a missing scene, and an empty list may
 * only mean that the camera looks away.
 */
export class EmptySceneCheck {
  #scene;
  #report;
  #timer = 0;
  #question = 0;

  /**
   * @param {string} scene
   * @param {(emptyReason: EmptyReason) => void} report
   */
  constructor(scene, report) {
    this.#scene = scene;
    this.#report = report;
  }

  /** Asks soon, and drops the answer to any earlier question. */
  ask() {
    this.cancel();
    this.#timer = setTimeout(() => this.#lookUp(), PATIENCE_MS);
  }

  cancel() {
    this.#question++;
    clearTimeout(this.#timer);
  }

  async #lookUp() {
    const question = this.#question;
    // If this fails, so has the stream, which asks again.
    const scene = await findScene(this.#scene).catch(() => undefined);
    if (scene !== undefined && question === this.#question) {
      const emptyReason = scene ? (scene.bounds ? null : "empty") : "missing";
      if (emptyReason === "empty") {
        this.#timer = setTimeout(() => this.#lookUp(), RECHECK_MS);
      }
      this.#report(emptyReason);
    }
  }
}
