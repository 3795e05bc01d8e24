import { UNIT_AXES, vec3 } from "../math.js";
import { html, setAttributes } from "../pages/dom.js";
import { numberField } from "./fields.js";

/** Of the scene's size. A face that lies in the plane is speckled, so the slider's ends keep clear of the outermost. */
const MARGIN = 1e-3;

/** Cuts this viewer's picture with a plane, which is the last of the view's `clip` planes. */
export class SectionBar {
  /** @type {import("../work/commands.js").Command} */
  toggle = {
    label: "Section plane",
    keys: ["Z"],
    pressed: () => this.#plane !== undefined,
    run: () => (this.#plane ? this.#scene.viewer.adjust({ clip: undefined }) : this.#halve(this.#upAxis)),
  };

  #scene;
  #axis = html(
    "select",
    { "aria-label": "Section axis" },
    ...[..."XYZ"].map((name, value) => html("option", { value }, name)),
  );
  #slider = html("input", { type: "range", step: "any", "aria-label": "Section position" });
  #number = numberField("Section at", async (place) => {
    this.#moveTo(place ?? 0);
    return true;
  });

  /**
   * @param {import("../work/live-scene.js").LiveScene} scene
   * @param {import("./command-buttons.js").CommandButtons} commandButtons
   */
  constructor(scene, commandButtons) {
    this.#scene = scene;
    const flip = commandButtons.labelled({
      label: "Flip",
      run: () => this.#set((this.#plane ?? []).map((part) => 0 - part)),
    });
    const close = commandButtons.square({ label: "Remove the section", icon: "close", run: this.toggle.run });
    const parts = [this.#axis, this.#slider, this.#number.element, html("span", { class: "aside" }, "m"), flip, close];
    this.element = html(
      "div",
      { class: "section bar panel", role: "group", "aria-label": "Section", hidden: true },
      ...parts,
    );
    this.#axis.addEventListener("change", () => this.#halve(Number(this.#axis.value)));
    this.#slider.addEventListener("input", () => this.#moveTo(this.#slider.valueAsNumber));
    scene.updated.on(() => this.#show());
  }

  get #plane() {
    const plane = this.#scene.viewer.extras.clip?.at(-1);
    return Array.isArray(plane) && plane.length === 4 ? plane : undefined;
  }

  get #upAxis() {
    return [...this.#scene.viewer.rig.world.up].indexOf(1);
  }

  get #bounds() {
    const { min, max } = this.#scene.summary?.bounds ?? { min: [-1, -1, -1], max: [1, 1, 1] };
    const margin = MARGIN * vec3.distance(min, max);
    return { min: min.map((end) => end - margin), max: max.map((end) => end + margin), margin };
  }

  /** The axis nearest to the plane's normal, and what a place along the normal is multiplied by for the plane's offset. */
  get #facing() {
    const normal = this.#plane?.slice(0, 3) ?? [0, 1, 0];
    const sizes = normal.map(Math.abs);
    const axis = sizes.indexOf(Math.max(...sizes));
    return { normal, axis, factor: Math.sign(normal[axis]) * vec3.length(normal) };
  }

  /** @param {number} axis the half that is nearer to the eye goes */
  #halve(axis) {
    const { min, max, margin } = this.#bounds;
    const middle = (min[axis] + max[axis]) / 2;
    const sign = (this.#scene.viewer.rig.pose?.eye[axis] ?? middle) >= middle ? -1 : 1;
    const isFlat = max[axis] - min[axis] < 3 * margin;
    this.#set([...UNIT_AXES[axis], isFlat ? middle - sign * margin : middle].map((part) => sign * part + 0));
  }

  /** @param {number} place */
  #moveTo(place) {
    const { normal, factor } = this.#facing;
    this.#set([...normal, factor * place]);
  }

  /** @param {number[]} plane */
  #set(plane) {
    const { viewer } = this.#scene;
    viewer.adjust({ clip: [...(viewer.extras.clip?.slice(0, -1) ?? []), plane] });
  }

  #show() {
    const plane = this.#plane;
    setAttributes(this.element, { hidden: !plane });
    if (plane) {
      const { normal, axis, factor } = this.#facing;
      const { min, max } = this.#bounds;
      const ends = normal.map((part, i) => [min[i], max[i]].map((end) => (end * part) / factor));
      /** @param {typeof Math.min} extreme */
      const reach = (extreme) => ends.reduce((sum, pair) => sum + extreme(...pair), 0);
      if (this.#axis.value !== String(axis)) {
        this.#axis.value = String(axis);
      }
      setAttributes(this.#slider, { min: reach(Math.min), max: reach(Math.max) });
      this.#slider.valueAsNumber = plane[3] / factor;
      this.#number.show(plane[3] / factor);
    }
  }
}
