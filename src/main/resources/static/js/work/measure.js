import { along, difference, vec3 } from "../math.js";
import { setAttributes, setText, svg } from "../pages/dom.js";
import { shortNumber } from "../panels/numbers.js";

/** @import { Vec3 } from "../math.js" */

/** The distance between two clicked points, and the line that shows it. */
export class Measure {
  #line = svg("path");
  #text = svg("text");
  element = svg("svg", { class: "measure", "aria-hidden": "true" }, this.#line, this.#text);

  /** @type {Vec3[] | null} null while clicks are not for measuring */
  #points = null;
  #scene;
  /** Picks may be answered out of order. */
  #picks = Promise.resolve();

  /** @param {import("./live-scene.js").LiveScene} scene */
  constructor(scene) {
    this.#scene = scene;
    scene.updated.on(() => this.#draw());
  }

  get caption() {
    const [from, to] = this.#points ?? [];
    if (!to) {
      return from ? "Click the second point" : "Click two points to measure between them";
    }
    const parts = [...difference(to, from)].map((part, axis) => `${"XYZ"[axis]} ${shortNumber(Math.abs(part))}`);
    return `${shortNumber(vec3.distance(from, to))} m (${parts.join(", ")})`;
  }

  /** @param {boolean} on */
  turn(on) {
    this.#points = on ? [] : null;
    this.#scene.viewer.refresh();
  }

  /**
   * A third point begins a new measurement.
   *
   * @param {import("../camera/screen.js").Spot} spot
   */
  clicked(spot) {
    const pick = this.#scene.viewer.pick(spot);
    const take = async () => {
      const hit = await pick;
      if (hit && this.#points) {
        this.#points = this.#points.length === 1 ? [...this.#points, hit.point] : [hit.point];
        this.#scene.viewer.refresh();
      }
    };
    this.#picks = this.#picks.then(take, take);
    return this.#picks;
  }

  #draw() {
    const screen = this.#scene.status.picture?.screen;
    const points = (this.#points ?? []).filter((point) => screen && screen.pixelSizeAt(point) > 0);
    const spots = points.map((point) => screen?.project(point));
    const dots = spots.map((spot) => `M${spot}m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0`);
    const [from, to] = points;
    const [x, y] = to && screen ? screen.project(along(from, difference(to, from), 0.5)) : [0, 0];
    setAttributes(this.#line, { d: dots.join("") + (to ? `M${spots[0]}L${spots[1]}` : "") });
    setAttributes(this.#text, { x, y: y - 8 });
    setText(this.#text, to ? `${shortNumber(vec3.distance(from, to))} m` : "");
  }
}
