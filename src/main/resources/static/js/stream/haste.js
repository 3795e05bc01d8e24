/** @import { DrawList } from "./draw-list.js" */
/** @import { ViewParameters } from "./wire.js" */

const MOVING = { maxErrorPx: 2, minSizePx: 1 };
const OPENING_ERROR_PX = 4;
/** Fewer items than this cost little to draw. */
const FEW_ITEMS = 2000;

/** Asks for less detail while nobody can look closely: during a move, and until the first picture is up. */
export class Haste {
  #own;
  #isOpening;
  #minSizePx = MOVING.minSizePx;

  /**
   * @param {ViewParameters} parameters the address's, whose own thresholds are never undercut
   * @param {boolean} coarseFirst
   */
  constructor({ maxErrorPx, minSizePx }, coarseFirst) {
    this.#own = { maxErrorPx, minSizePx };
    this.#isOpening = coarseFirst;
  }

  /**
   * @param {boolean} isMoving
   * @param {number} widening a wider view of the same size has larger pixels
   */
  thresholds(isMoving, widening) {
    const wanted = isMoving
      ? { maxErrorPx: MOVING.maxErrorPx, minSizePx: this.#minSizePx }
      : { maxErrorPx: this.#isOpening ? OPENING_ERROR_PX : 0, minSizePx: 0 };
    const names = /** @type {const} */ (["maxErrorPx", "minSizePx"]);
    return Object.fromEntries(
      names.map((name) => {
        const own = this.#own[name] ?? 0;
        // What is no threshold goes to the server as it is, to be explained.
        return [name, typeof own === "number" && own >= 0 ? Math.max(own, wanted[name]) / widening || undefined : own];
      }),
    );
  }

  /**
   * Whether a list has less in it than the address asks for.
   *
   * @param {DrawList} list
   */
  hasThinned({ simplified, removed }) {
    return (simplified > 0 && !this.#own.maxErrorPx) || (removed.size > 0 && !this.#own.minSizePx);
  }

  /**
   * A scene that is made of specks would vanish during a move, so for it the least size comes down.
   *
   * @param {DrawList} list
   */
  received({ items, removed }) {
    if (items.size < FEW_ITEMS && removed.size > items.size) {
      this.#minSizePx /= 2;
    }
  }

  /**
   * @param {DrawList} list
   * @param {boolean} isLoading
   * @returns {boolean} whether the coarse first picture has just been drawn
   */
  drawn(list, isLoading) {
    const isDone = this.#isOpening && list.items.size > 0 && !isLoading;
    this.#isOpening &&= !isDone;
    return isDone;
  }
}
