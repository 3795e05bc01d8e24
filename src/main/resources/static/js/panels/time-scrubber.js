import { html, setAttributes } from "../pages/dom.js";

const MINUTE = 60_000;
/** How far back from the newest write the slider reaches, in milliseconds. */
export const REACHES = {
  "1 minute": MINUTE,
  "10 minutes": 10 * MINUTE,
  "1 hour": 60 * MINUTE,
  "1 day": 24 * 60 * MINUTE,
  "All time": Infinity,
};

/** A slider and a field that go through the history by the wall clock. */
export class TimeScrubber {
  slider = html("input", { type: "range", step: "any", "aria-label": "Time of day" });
  field = html("input", { type: "datetime-local", step: 0.001, "aria-label": "Instant" });

  #kept = { first: 0, last: 0 };
  #start = 0;

  /** @param {(at: string) => void} visit */
  constructor(visit) {
    /** @type {(ms: number) => void} */
    const go = (ms) => visit(new Date(Math.max(this.#kept.first, Math.round(ms))).toISOString());
    // Seconds from the start, since a slider cannot hold all the digits of an instant.
    this.slider.addEventListener("input", () => go(this.#start + 1000 * this.slider.valueAsNumber));
    this.field.addEventListener("change", () => {
      const ms = new Date(this.field.value).getTime();
      if (!Number.isNaN(ms)) {
        go(ms);
      }
    });
  }

  /**
   * All in milliseconds.
   *
   * @param {{first: number, last: number}} kept when the oldest and the newest revision were committed
   * @param {number} reach
   * @param {number} shown
   */
  show(kept, reach, shown) {
    this.#kept = kept;
    this.#start = Math.max(kept.first, kept.last - reach);
    const text = localText(shown);
    setAttributes(this.slider, { min: 0, max: (kept.last - this.#start) / 1000, "aria-valuetext": text });
    this.slider.valueAsNumber = (shown - this.#start) / 1000;
    if (document.activeElement !== this.field) {
      this.field.value = text;
    }
  }
}

/** @param {number} ms */
function localText(ms) {
  return new Date(ms - new Date(ms).getTimezoneOffset() * MINUTE).toISOString().slice(0, -1);
}
