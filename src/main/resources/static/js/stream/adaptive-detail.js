/** @import { DrawList } from "./draw-list.js" */
/** @import { ViewParameters } from "./wire.js" */

const MOVING = { maxErrorPx: 2, minSizePx: 1 };
const OPENING_ERROR_PX = 4;
/** Fewer items than this cost little to draw. */
const FEW_ITEMS = 2000;
/** During a move, the items are cut down when pictures take longer than `slow`, and let back below `quick`. */
const PICTURE_MS = { slow: 80, aim: 50, quick: 25 };
const REGROWTH = 1.1;

/** Asks for less detail while nobody can look closely: during a move, and until the first picture is up. */
export class AdaptiveDetail {
  #own;
  #isOpening;
  #minSizePx = MOVING.minSizePx;
  #maxItems = Infinity;
  #lastPictureMs = 0;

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
   * @param {boolean} isMoving
   * @param {number | undefined} maxItems the view's own
   */
  budget(isMoving, maxItems) {
    return isMoving && this.#maxItems < (maxItems ?? Infinity) ? Math.round(this.#maxItems) : maxItems;
  }

  /**
   * Learns how many items this device draws fluidly. One slow picture is no proof: it may have waited for an upload.
   *
   * @param {number} ms from one picture of a move to the next
   * @param {DrawList} list
   */
  timed(ms, { items, truncated }) {
    const proven = Math.min(ms, this.#lastPictureMs);
    this.#lastPictureMs = ms;
    if (proven > PICTURE_MS.slow && items.size > FEW_ITEMS) {
      this.#maxItems = Math.max(FEW_ITEMS, (items.size * PICTURE_MS.aim) / proven);
    } else if (ms < PICTURE_MS.quick && truncated) {
      this.#maxItems = Math.max(this.#maxItems, REGROWTH * items.size);
    }
  }

  /**
   * Whether a list has less in it than the address asks for.
   *
   * @param {DrawList} list
   */
  hasThinned({ simplified, removed, refining }) {
    return refining || (simplified > 0 && !this.#own.maxErrorPx) || (removed.size > 0 && !this.#own.minSizePx);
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
    const isDone = this.#isOpening && list.items.size > 0 && !list.refining && !isLoading;
    this.#isOpening &&= !isDone;
    return isDone;
  }
}
