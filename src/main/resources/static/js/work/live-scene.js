import { mayWrite } from "../pages/sign-in.js";
import { Refresher } from "../refresher.js";
import { isPast } from "../scene-api.js";
import { Signal } from "../signal.js";

/** @import { Viewer, ViewerStatus } from "../viewer.js" */

const SUMMARY_GAP_MS = 500;

/** What the panels know of the scene that a viewer shows. They keep no copy of it, and read again when it changes. */
export class LiveScene {
  /** The viewer has drawn, or its status is new. */
  updated = new Signal();
  /** What a read would answer may have changed. */
  changed = new Signal();
  /** The summary is new. */
  described = new Signal();
  /** @type {import("../api.js").SceneSummary | null} */
  summary = null;
  /** @type {ViewerStatus} */
  status = {
    connection: "connecting",
    emptyReason: null,
    problem: null,
    loading: false,
    cramped: false,
    revision: null,
    picture: null,
  };

  #version = "";
  #describedAt = 0;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.api = viewer.api;
    const summary = this.reader(() => this.#describe(), SUMMARY_GAP_MS);
    this.changed.on(() => summary.soon());
    viewer.adjust({ everyRevision: true });
  }

  get isLive() {
    return !isPast(this.viewer.moment);
  }

  get mayEdit() {
    return mayWrite() && this.isLive;
  }

  /** The time on the scene's own clock. */
  get clockTime() {
    const { time = 0, speed = 0 } = this.summary?.clock ?? {};
    return time + (speed * (performance.now() - this.#describedAt)) / 1000;
  }

  /**
   * A read that is passed over while there is no scene to ask.
   *
   * @param {() => Promise<void>} read
   * @param {number} gapMs
   */
  reader(read, gapMs) {
    return new Refresher(async () => (this.viewer.hasScene ? read() : undefined), gapMs);
  }

  /** @param {ViewerStatus} status */
  take(status) {
    this.status = status;
    if (status.emptyReason === "missing" && !this.isLive) {
      this.viewer.visit({});
    }
    const version = JSON.stringify([status.revision, this.viewer.moment, status.emptyReason === "missing"]);
    if (version !== this.#version) {
      this.#version = version;
      this.changed.emit();
    }
    this.updated.emit();
  }

  /** @param {{time?: number, speed?: number}} clock */
  setClock(clock) {
    return this.configure({ clock });
  }

  /** @param {object} settings */
  async configure(settings) {
    await this.api.configure(settings);
    await this.#describe();
  }

  async #describe() {
    this.summary = await this.api.summary({ ...this.viewer.moment, time: undefined });
    this.#describedAt = performance.now();
    this.described.emit();
  }
}
