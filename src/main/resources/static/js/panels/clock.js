import { html, setAttributes } from "../pages/dom.js";
import { changeIcon } from "../pages/icons.js";
import { complain } from "../pages/notices.js";
import { numberField } from "./fields.js";

/** Where the clock has no end, the slider grows in steps of this many seconds. */
const SPAN = 30;
/** A clock that is past this has not counted up from 0, and the slider stays near its time. */
const DAY = 86_400;
const SPEEDS = [-1, 0.25, 0.5, 1, 2, 4];
const TICK_MS = 100;

/**
 * Plays, pauses and seeks an animated scene. Someone who may edit sets the scene's clock, for all who watch. Anyone else
 * holds only their own view at a time, and Play takes them back to the clock.
 */
export class ClockBar {
  /** @type {import("../work/commands.js").Command} */
  playOrPause = {
    label: "Play or pause",
    icon: "pause",
    keys: ["Space"],
    offered: () => !this.element.hidden && this.#scene.isLive,
    enabled: () => this.#scene.mayEdit || this.#held !== undefined || this.#speed !== 0,
    run: () => (this.#isPlaying ? this.#pause() : this.#play()),
  };

  #scene;
  #button;
  #slider = html("input", { type: "range", step: "any", "aria-label": "Scene time" });
  #speeds = html("select", { "aria-label": "Speed" });
  #time = numberField("Seconds", (time) =>
    this.#seek(time ?? 0).then(
      () => true,
      (error) => {
        complain(error);
        return false;
      },
    ),
  );
  #lastSpeed = 1;
  #isSliding = false;
  #timer = 0;

  /**
   * @param {import("../work/live-scene.js").LiveScene} scene
   * @param {import("./command-buttons.js").CommandButtons} commandButtons
   */
  constructor(scene, commandButtons) {
    this.#scene = scene;
    this.#button = commandButtons.square(this.playOrPause);
    const parts = [this.#button, this.#slider, this.#time.element, html("span", { class: "aside" }, "s"), this.#speeds];
    this.element = html(
      "div",
      { class: "clock bar panel", role: "group", "aria-label": "Clock", hidden: true },
      ...parts,
    );
    this.#slider.addEventListener("input", () => {
      this.#isSliding = true;
      this.#hold(this.#slider.valueAsNumber);
    });
    // A thumb that is let go where it was picked up causes no change.
    for (const type of ["change", "pointerup", "pointercancel"]) {
      this.#slider.addEventListener(type, () => {
        if (this.#isSliding) {
          this.#isSliding = false;
          this.#seek(this.#slider.valueAsNumber).catch(complain);
        }
      });
    }
    this.#speeds.addEventListener("change", () => {
      this.#lastSpeed = Number(this.#speeds.value);
      if (this.#speed !== 0) {
        scene.setClock({ speed: this.#lastSpeed }).catch(complain);
      }
    });
    scene.described.on(() => {
      this.#lastSpeed = this.#speed || this.#lastSpeed;
      this.#listSpeeds();
      scene.viewer.refresh();
    });
    scene.updated.on(() => this.#show());
  }

  get #held() {
    return this.#scene.viewer.moment.time;
  }

  get #speed() {
    return this.#scene.summary?.clock.speed ?? 0;
  }

  get #isPlaying() {
    return this.#scene.isLive && this.#held === undefined && this.#speed !== 0;
  }

  get #now() {
    return this.#held ?? (this.#scene.isLive ? this.#scene.clockTime : (this.#scene.status.picture?.list.time ?? 0));
  }

  /** @param {number | undefined} time */
  #hold(time) {
    this.#scene.viewer.visit({ ...this.#scene.viewer.moment, time });
  }

  async #pause() {
    return this.#scene.mayEdit ? this.#scene.setClock({ speed: 0 }) : this.#hold(Number(this.#now.toFixed(2)));
  }

  async #play() {
    if (this.#scene.mayEdit && this.#speed === 0) {
      await this.#scene.setClock({ speed: this.#lastSpeed });
    }
    this.#hold(undefined);
  }

  /** @param {number} time */
  async #seek(time) {
    this.#hold(time);
    if (this.#scene.mayEdit) {
      await this.#scene.setClock({ time });
      if (this.#held === time) {
        this.#hold(undefined);
      }
    }
  }

  #listSpeeds() {
    if (this.#speeds.value !== String(this.#lastSpeed)) {
      const speeds = [...new Set([...SPEEDS, this.#lastSpeed])].sort((a, b) => a - b);
      const options = speeds.map((value) =>
        html("option", { value, selected: value === this.#lastSpeed }, `${value}×`),
      );
      this.#speeds.replaceChildren(...options);
    }
  }

  #show() {
    const { summary, mayEdit, status } = this.#scene;
    const time = this.#now;
    setAttributes(this.element, {
      hidden: !(summary?.animated || summary?.clock.end !== undefined) || status.revision === null,
    });
    setAttributes(this.#speeds, { hidden: !mayEdit });
    changeIcon(this.#button, this.#isPlaying ? "pause" : "play");
    setAttributes(this.#button, { "aria-label": this.#isPlaying ? "Pause" : "Play" });
    this.#time.show(Number(time.toFixed(this.#isPlaying ? 1 : 2)));
    if (!this.#isSliding) {
      setAttributes(this.#slider, rangeOf(summary?.clock ?? {}, time));
      this.#slider.valueAsNumber = time;
    }
    // What moves may all be out of view, and then no frame comes to move the slider.
    clearTimeout(this.#timer);
    this.#timer = this.#isPlaying && !this.element.hidden ? setTimeout(() => this.#show(), TICK_MS) : 0;
  }
}

/**
 * @param {{start?: number, end?: number}} span
 * @param {number} time
 */
function rangeOf({ start, end }, time) {
  if (end !== undefined) {
    return { min: start ?? end - SPAN, max: end };
  }
  const first = start ?? 0;
  const step = first + SPAN * Math.floor((time - first) / SPAN);
  return { min: start ?? (time >= 0 && time < DAY ? 0 : step - SPAN), max: Math.max(step, start ?? step) + SPAN };
}
