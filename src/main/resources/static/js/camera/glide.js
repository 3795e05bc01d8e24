import { between, separation, shifted } from "./orbit.js";

/** @import { Pose } from "./orbit.js" */

/** How long it takes to cover two thirds of what is left, in milliseconds. */
export const PACE = { instant: 0, hand: 40, flight: 110 };

/** Less than a pixel, in heights of the picture. */
const ARRIVED = 5e-4;
/** The round trip that is planned for. */
const LEAD_MS = 100;
const MOTION_MEMORY_MS = 200;
const LESS_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** A camera that eases towards its goal, at the same speed whatever the frame rate. */
export class Glide {
  /** About how far the picture has lately moved, in its own heights. */
  motion = 0;
  #pace = PACE.instant;
  #advancedAt = 0;

  /** @param {Pose} pose */
  constructor(pose) {
    this.goal = pose;
    this.shown = pose;
  }

  get hasArrived() {
    return this.shown === this.goal;
  }

  /** Where the camera will be when the answer to a request sent now arrives. */
  get ahead() {
    return this.#after(LEAD_MS);
  }

  /**
   * @param {Pose} goal
   * @param {number} pace
   */
  aimAt(goal, pace) {
    if (this.hasArrived) {
      this.#advancedAt = performance.now();
    }
    this.goal = goal;
    this.#pace = LESS_MOTION.matches ? PACE.instant : pace;
  }

  /**
   * Carries the camera along, with no easing.
   *
   * @param {import("../math.js").Vec3} offset
   */
  carry(offset) {
    const goal = shifted(this.goal, offset);
    this.shown = this.hasArrived ? goal : shifted(this.shown, offset);
    this.goal = goal;
  }

  advance() {
    const elapsed = performance.now() - this.#advancedAt;
    const next = this.#after(elapsed);
    this.#advancedAt += elapsed;
    this.motion = this.motion * Math.exp(-elapsed / MOTION_MEMORY_MS) + separation(this.shown, next);
    this.shown = next;
  }

  /** @param {number} ms */
  #after(ms) {
    if (this.hasArrived || this.#pace === PACE.instant) {
      return this.goal;
    }
    const next = between(this.shown, this.goal, 1 - Math.exp(-ms / this.#pace));
    // Far from the origin, rounding may keep the camera from ever coming that close.
    const left = separation(next, this.goal);
    return left < ARRIVED || (ms > 1 && left >= separation(this.shown, this.goal)) ? this.goal : next;
  }
}
