import { arrange, html, setAttributes } from "../pages/dom.js";
import { JointDrag } from "../work/joint-drag.js";
import { numberField } from "./fields.js";
import { section } from "./node-form.js";
import { shortNumber } from "./numbers.js";

/** @import { Joint } from "../scene-api.js" */
/** @import { WorkspaceState } from "../work/workspace-state.js" */

const TURN = 2 * Math.PI;

/** The inspector's sliders for the joints of the selected robot. */
export class JointPanel {
  #list = html("div");
  #more = html("p", { class: "aside" }, "There are more. Select one robot to see its own.");
  element = section("Joints", true, [this.#list, this.#more]);

  #workspace;
  /** @type {Map<string, JointRow>} by all that a row is made for */
  #rows = new Map();

  /** @param {WorkspaceState} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    workspace.robot.changed.on(() => this.#show());
    workspace.scene.changed.on(() => this.#show(false));
    this.#show();
  }

  /** @param {boolean} isFresh whether the values have just been read */
  #show(isFresh = true) {
    const { robot, scene } = this.#workspace;
    const before = this.#rows;
    this.#rows = new Map(
      robot.joints.map((joint) => {
        const key = JSON.stringify([{ ...joint, value: null }, scene.mayEdit]);
        const row = before.get(key) ?? new JointRow(joint, this.#workspace);
        if (!before.delete(key) || isFresh) {
          row.show(joint.value);
        }
        return [key, row];
      }),
    );
    for (const row of before.values()) {
      row.element.remove();
    }
    arrange(
      this.#list,
      [...this.#rows.values()].map((row) => row.element),
    );
    setAttributes(this.element, { hidden: robot.joints.length === 0 });
    setAttributes(this.#more, { hidden: !robot.hasMore });
  }
}

class JointRow {
  #joint;
  #slider;
  #number;
  /** @type {JointDrag | null} */
  #drag = null;
  /** The moves whose writes are under way. Until they are through, a read would pull the thumb back. */
  #unfinished = 0;

  /**
   * @param {Joint} joint
   * @param {WorkspaceState} workspace
   */
  constructor(joint, { scene, editor }) {
    const { node, name, type, min, max, mimic } = joint;
    const isSettable = scene.mayEdit && !mimic;
    const unit = type === "prismatic" ? "m" : "rad";
    /** @param {number | null | undefined} value */
    const write = (value) => editor.patch(node, `the joint ${name}`, { joint: { value } });
    const ends = Object.entries({ min, max }).flatMap(([end, limit]) =>
      typeof limit === "number" ? `${end} ${shortNumber(limit)} ${unit}` : [],
    );
    this.#joint = joint;
    this.#number = numberField(`${name} in ${unit}`, isSettable ? write : null);
    this.#slider = html("input", {
      ...{ type: "range", step: "any", "aria-label": name, disabled: !isSettable },
      ...rangeOf(joint),
      title: ends.length > 0 ? ends.join(", ") : "No limits",
    });
    const follows = mimic ? [html("span", { class: "aside" }, " follows ", html("bdi", {}, mimic.joint))] : [];
    this.element = html(
      "div",
      { class: "joint" },
      html("span", { class: "name", title: node }, html("bdi", {}, name), ...follows),
      this.#slider,
      this.#number.element,
      html("span", { class: "aside" }, unit),
    );
    this.#slider.addEventListener("input", () => {
      this.#unfinished += this.#drag ? 0 : 1;
      this.#drag ??= new JointDrag(scene.api, editor, node);
      this.#drag.move(this.#slider.valueAsNumber);
      this.#showNumber(this.#slider.valueAsNumber);
    });
    // A thumb that is let go where it was picked up causes no change.
    for (const type of ["change", "pointerup", "pointercancel"]) {
      this.#slider.addEventListener(type, () => {
        this.#drag?.end(name).then(() => this.#unfinished--);
        this.#drag = null;
      });
    }
  }

  /** @param {number} value */
  show(value) {
    if (this.#unfinished === 0) {
      const turns = this.#joint.type === "continuous" && Math.abs(value) > Math.PI ? Math.round(value / TURN) : 0;
      this.#slider.valueAsNumber = value - turns * TURN;
      this.#showNumber(value);
    }
  }

  /** @param {number} value */
  #showNumber(value) {
    const { min, max } = this.#joint;
    const isPast = value < (min ?? -Infinity) || value > (max ?? Infinity);
    this.#number.show(value);
    this.element.classList.toggle("past-limit", isPast);
    setAttributes(this.#number.element, { title: isPast && "Past the joint's limit" });
  }
}

/**
 * An end with no limit lies a turn, or two metres, from the other.
 *
 * @param {Joint} joint
 */
function rangeOf({ type, min, max }) {
  const length = type === "prismatic" ? 2 : TURN;
  const from = min ?? (max ?? length / 2) - length;
  return { min: from, max: max ?? from + length };
}
