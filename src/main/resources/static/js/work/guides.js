import { boxSketch, frustumSketches } from "../overlay/boxes.js";
import { Grid } from "../overlay/grid.js";
import { recall, remember } from "../pages/preferences.js";

/** @import { Sketch } from "../overlay/sketch-pass.js" */
/** @import { Setup } from "../stream/wire.js" */

const BOXES_GAP_MS = 150;
const MOST_BOXES = 2000;
const VERDICT_COLORS = { inside: [0.37, 0.82, 0.55], crossing: [0.98, 0.75, 0.25], outside: [1, 0.42, 0.38] };
/** The server's own groups of neighbours are many and large, and would drown the nodes. */
const ALPHA = { node: 0.85, group: 0.3 };
const EXTENT = [0.6, 0.65, 0.72, 0.6];
const SELECTED = [1, 0.65, 0.15, 1];

/** The lines that are drawn into the picture: the grid, the frozen frustum, and boxes. */
export class Guides {
  grid = new Grid();
  showsGrid = recall("grid") !== "false";
  showsBounds = false;
  /** Whether the finest boxes are left out. */
  boxesAreCut = false;

  #viewer;
  #boxesReader;
  /** @type {Sketch[]} */
  #boxes = [];
  /** @type {Sketch[]} */
  #selected = [];
  /** @type {Sketch[]} shows how far the scene reaches, while a budget leaves parts of it out */
  #extent = [];
  /** @type {{setup: Setup | null, sketches: Sketch[]}} */
  #frustum = { setup: null, sketches: [] };

  /**
   * @param {import("./live-scene.js").LiveScene} scene
   * @param {import("./selection.js").Selection} selection
   */
  constructor(scene, selection) {
    this.#viewer = scene.viewer;
    this.#boxesReader = scene.reader(() => this.#readBoxes(), BOXES_GAP_MS);
    let judged = "";
    scene.updated.on(() => {
      const now = this.showsBounds ? JSON.stringify([this.#culledView(), scene.status.revision]) : "";
      if (now !== judged) {
        judged = now;
        this.#boxesReader.soon();
      }
    });
    let extent = "";
    scene.updated.on(() => {
      const bounds = (scene.status.picture?.list.truncated && scene.summary?.bounds) || null;
      if (JSON.stringify(bounds) !== extent) {
        extent = JSON.stringify(bounds);
        this.#extent = bounds ? [boxSketch([{ ...bounds, color: EXTENT }], bounds.min)] : [];
        this.#viewer.refresh();
      }
    });
    selection.changed.on(() => {
      const bounds = selection.isLarge && selection.node?.world.bounds;
      this.#selected = bounds ? [boxSketch([{ ...bounds, color: SELECTED }], bounds.min)] : [];
      this.#viewer.refresh();
    });
  }

  toggleGrid() {
    this.showsGrid = !this.showsGrid;
    remember("grid", String(this.showsGrid));
  }

  /** @param {Setup} setup */
  sketches(setup) {
    const { pose, isFrozen } = this.#viewer.rig;
    if (isFrozen && this.#frustum.setup !== setup) {
      this.#frustum = { setup, sketches: frustumSketches(setup) };
    }
    return [
      ...(this.showsGrid && pose ? [this.grid.sketch(pose, setup.settings)] : []),
      ...(this.showsBounds && this.#viewer.hasScene ? this.#boxes : []),
      ...this.#extent,
      ...this.#selected,
      ...(isFrozen ? this.#frustum.sketches : []),
    ];
  }

  #culledView() {
    const { rig, size, shownView, moment } = this.#viewer;
    return rig.isFrozen
      ? { ...rig.request(size), ...moment, time: shownView.time, show: shownView.show, clip: shownView.clip }
      : shownView;
  }

  async #readBoxes() {
    const found = this.showsBounds ? await this.#viewer.api.bounds({ ...this.#culledView(), limit: MOST_BOXES }) : null;
    const boxes = found?.boxes.map((box) => ({
      ...box,
      color: [...VERDICT_COLORS[box.verdict], box.node === undefined ? ALPHA.group : ALPHA.node],
    }));
    this.#boxes = boxes ? [boxSketch(boxes, this.#viewer.rig.pose?.target ?? [0, 0, 0])] : [];
    this.boxesAreCut = found?.truncated ?? false;
    this.#viewer.refresh();
  }
}
