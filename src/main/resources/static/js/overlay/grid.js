import { heightOf } from "../camera/orbit.js";
import { isLight } from "../color.js";

/** @import { Sketch } from "./sketch-pass.js" */

/** How far the grid reaches, in heights of the picture. */
const REACH = 1.6;
/** The picture is from this many cells high, to ten times as many. */
const FEWEST_CELLS = 3;
const FAINT = 0.1;
const STRONG = 0.2;
const AXIS_COLORS = [
  [0.94, 0.36, 0.36, 0.6],
  [0.42, 0.76, 0.32, 0.6],
  [0.33, 0.58, 0.97, 0.6],
];

/** The ground plane, ruled in a power of ten that suits the view. Finer lines fade in as the camera comes closer. */
export class Grid {
  /** The side of a cell, in metres. */
  step = 1;
  /** @type {{key: string, sketch: Sketch} | null} */
  #last = null;

  /**
   * @param {import("../camera/orbit.js").Pose} pose
   * @param {import("../stream/wire.js").Settings} settings
   */
  sketch(pose, { up, background }) {
    const key = JSON.stringify([pose, up, background]);
    if (this.#last?.key !== key) {
      this.#last = { key, sketch: this.#rule(pose, up === "z" ? 2 : 1, isLight(background) ? [0, 0, 0] : [1, 1, 1]) };
    }
    return this.#last.sketch;
  }

  /**
   * @param {import("../camera/orbit.js").Pose} pose
   * @param {number} upAxis
   * @param {number[]} ink
   * @returns {Sketch}
   */
  #rule(pose, upAxis, ink) {
    const height = heightOf(pose);
    const level = Math.log10(height / FEWEST_CELLS);
    const step = 10 ** Math.floor(level);
    const closeness = 1 - (level - Math.floor(level));
    const radius = REACH * height;
    const origin = [...pose.target].with(upAxis, 0);
    const vertices = [];
    for (const across of [0, 3 - upAxis]) {
      const lengthwise = 3 - upAxis - across;
      const first = Math.ceil((origin[across] - radius) / step);
      for (let i = 0; i <= (2 * radius) / step; i++) {
        const line = first + i;
        const tens = line % 100 === 0 ? STRONG : FAINT + (STRONG - FAINT) * closeness;
        const color = line === 0 ? AXIS_COLORS[lengthwise] : [...ink, line % 10 === 0 ? tens : FAINT * closeness];
        const middle = [0, 0, 0].with(across, line * step - origin[across]);
        vertices.push(...middle.with(lengthwise, -radius), ...color, ...middle.with(lengthwise, radius), ...color);
      }
    }
    this.step = step;
    const sink = [0, 0, 0].with(upAxis, pose.eye[upAxis] < 0 ? 1 : -1);
    return { origin, vertices: new Float32Array(vertices), fadeRadius: radius, sink };
  }
}
