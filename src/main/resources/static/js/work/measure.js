import { along, difference, vec3 } from "../math.js";
import { setAttributes, setText, svg } from "../pages/dom.js";
import { shortNumber } from "../panels/numbers.js";

import { PointPair } from "./point-pair.js";

/** The distance between two clicked points, and the line that shows it. */
export class Measure {
  #line = svg("path");
  #text = svg("text");
  element = svg("svg", { class: "measure", "aria-hidden": "true" }, this.#line, this.#text);

  #ends;
  #scene;

  /** @param {import("./live-scene.js").LiveScene} scene */
  constructor(scene) {
    this.#scene = scene;
    this.#ends = new PointPair(scene.viewer);
    scene.updated.on(() => this.#draw());
  }

  get caption() {
    const [from, to] = this.#ends.points;
    if (!to) {
      return from ? "Click the second point" : "Click two points to measure between them";
    }
    const parts = [...difference(to, from)].map((part, axis) => `${"XYZ"[axis]} ${shortNumber(Math.abs(part))}`);
    return `${shortNumber(vec3.distance(from, to))} m (${parts.join(", ")})`;
  }

  clear() {
    this.#ends.clear();
    this.#scene.viewer.refresh();
  }

  /** @param {import("../camera/screen.js").Spot} spot */
  async clicked(spot) {
    await this.#ends.add(spot);
    this.#scene.viewer.refresh();
  }

  #draw() {
    const screen = this.#scene.status.picture?.screen;
    const points = this.#ends.points.filter((point) => screen && screen.pixelSizeAt(point) > 0);
    const spots = points.map((point) => screen?.project(point));
    const dots = spots.map((spot) => `M${spot}m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0`);
    const [from, to] = points;
    const [x, y] = to && screen ? screen.project(along(from, difference(to, from), 0.5)) : [0, 0];
    setAttributes(this.#line, { d: dots.join("") + (to ? `M${spots[0]}L${spots[1]}` : "") });
    setAttributes(this.#text, { x, y: y - 8 });
    setText(this.#text, to ? `${shortNumber(vec3.distance(from, to))} m` : "");
  }
}
