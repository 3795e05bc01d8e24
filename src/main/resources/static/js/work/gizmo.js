import { SLOP } from "../camera/gestures.js";
import { mat4, UNIT_AXES, unit, vec3 } from "../math.js";
import { decomposed, moved, track } from "../overlay/gizmo-drag.js";
import { handlesOf } from "../overlay/gizmo-shape.js";
import { setAttributes, svg } from "../pages/dom.js";
import { complain } from "../pages/notices.js";
import { ignoreRefusal } from "../refresher.js";
import { reportClick } from "./clicks.js";

/** @import { LocalPose, Motion, Tracker } from "../overlay/gizmo-drag.js" */
/** @import { Frame, Handle, Tool } from "../overlay/gizmo-shape.js" */

/**
 * @typedef {object} Drag
 * @property {Tracker} tracker
 * @property {PointerEvent | null} press until the pointer has strayed too far for a click
 * @property {Motion | null} motion the newest, until it is being written
 * @property {"dragging" | "dropped" | "cancelled"} state
 * @property {() => void} wake
 */

const EDITED = { move: "the position", rotate: "the rotation", scale: "the scale" };

/** The handles on the selected node. Dragging one writes the node's pose, and tells the scene's listeners. */
export class Gizmo {
  element = svg("svg", { class: "gizmo", "aria-hidden": "true" });
  /** @type {Tool | null} */
  tool = "move";
  /** Whether moves and turns go by the node's own axes. Scaling always does. */
  isLocal = false;

  #scene;
  #selection;
  #editor;
  /** @type {Map<string, {handle: Handle, group: SVGGElement}>} */
  #shown = new Map();
  /** @type {Drag | null} */
  #drag = null;

  /**
   * @param {import("./live-scene.js").LiveScene} scene
   * @param {import("./selection.js").Selection} selection
   * @param {import("./editor.js").Editor} editor
   */
  constructor(scene, selection, editor) {
    this.#scene = scene;
    this.#selection = selection;
    this.#editor = editor;
    scene.updated.on(() => this.#draw());
    this.element.addEventListener("pointermove", (event) => {
      const press = this.#drag?.press;
      if (this.#drag && !(press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) <= SLOP)) {
        this.#drag.press = null;
        // A camera that followed the node would run away with the pointer.
        scene.viewer.follow(null);
        this.#drag.motion = this.#drag.tracker(event, event.shiftKey) ?? this.#drag.motion;
        this.#drag.wake();
      }
    });
    this.element.addEventListener("pointerup", (event) => {
      if (this.#drag?.press) {
        // Beside the node a handle covers only the background, and a click there is not meant to deselect.
        const select = async (/** @type {string | null} */ id) => void (id && (await selection.selectClicked(id)));
        reportClick(scene.viewer, event, select).catch(complain);
      }
      this.#end("dropped");
    });
    this.element.addEventListener("pointercancel", () => this.cancel());
  }

  get isDragging() {
    return this.#drag !== null;
  }

  /** Puts the dragged node back. */
  cancel() {
    this.#end("cancelled");
  }

  /** @returns {Frame | null} */
  #frame() {
    const { world } = this.#selection;
    if (!world || !this.#scene.mayEdit) {
      return null;
    }
    const { rotation = [0, 0, 0, 1] } = decomposed({ matrix: world });
    const own = UNIT_AXES.map((axis) => unit(vec3.transformQuat(vec3.create(), axis, rotation)));
    return { origin: world.slice(12, 15), axes: this.isLocal || this.tool === "scale" ? own : UNIT_AXES };
  }

  #draw() {
    const [frame, screen] = [this.#frame(), this.#scene.status.picture?.screen];
    const handles = this.tool && frame && screen ? handlesOf(this.tool, frame, screen) : [];
    const gone = this.#shown;
    this.#shown = new Map();
    for (const handle of handles) {
      const key = `${handle.kind} axis-${handle.axis}`;
      const group = gone.get(key)?.group ?? this.#add(key);
      const [reach, stroke, fill] = group.children;
      setAttributes(reach, { d: handle.stroke + handle.fill });
      setAttributes(stroke, { d: handle.stroke });
      setAttributes(fill, { d: handle.fill });
      gone.delete(key);
      this.#shown.set(key, { handle, group });
    }
    for (const { group } of gone.values()) {
      group.remove();
    }
  }

  /** @param {string} key */
  #add(key) {
    const group = svg("g", { class: key }, ...["reach", "stroke", "fill"].map((part) => svg("path", { class: part })));
    group.addEventListener("pointerdown", (event) => this.#start(key, event));
    this.element.append(group);
    return group;
  }

  /**
   * @param {string} key
   * @param {PointerEvent} event
   */
  #start(key, event) {
    const [shown, frame, screen] = [this.#shown.get(key), this.#frame(), this.#scene.status.picture?.screen];
    const [{ tool }, { id }] = [this, this.#selection];
    if (event.button !== 0 || this.#drag || !shown || !frame || !screen || !tool || id === null) {
      return;
    }
    this.element.setPointerCapture(event.pointerId);
    shown.group.classList.add("held");
    /** @type {Drag} */
    const drag = {
      tracker: track(tool, shown.handle, frame, screen, event),
      press: event,
      motion: null,
      state: "dragging",
      wake() {},
    };
    this.#drag = drag;
    this.#editor.inTurn(() => this.#write(id, tool, drag));
  }

  /** @param {Drag["state"]} state */
  #end(state) {
    if (this.#drag) {
      this.#drag.state = state;
      this.#drag.wake();
      this.#drag = null;
      this.element.querySelector(".held")?.classList.remove("held");
    }
  }

  /**
   * One write is under way at a time, and it is always the newest pose. The whole drag is one edit.
   *
   * @param {string} id
   * @param {Tool} tool
   * @param {Drag} drag
   */
  async #write(id, tool, drag) {
    const { api } = this.#scene;
    const node = await this.#editor.existing(id);
    const parent = node.parent === null || node.pinWorld ? null : await this.#editor.existing(node.parent);
    /** @type {LocalPose | null} */
    let written = null;
    /** @type {(phase: string) => Promise<void>} */
    const announce = (phase) =>
      api.announce({ type: "drag", node: id, phase, ...decomposed({ ...node, ...written }) }).catch(ignoreRefusal);
    try {
      for (let motion = await next(drag); motion; motion = await next(drag)) {
        const pose = moved(node, parent?.world.matrix ?? mat4.create(), motion);
        if (!written) {
          await announce("start");
        }
        await api.batch([{ op: "patch", id, node: pose }]);
        written = pose;
        await announce("move");
      }
      if (written && drag.state === "cancelled") {
        const back = Object.keys(written).map((name) => [name, Reflect.get(node, name)]);
        await api.batch([{ op: "patch", id, node: Object.fromEntries(back) }]);
        written = {};
      }
    } finally {
      if (written) {
        await announce("end");
      }
      if (written && Object.keys(written).length > 0) {
        await this.#editor.patched(node, EDITED[tool], written);
      }
    }
  }
}

/**
 * Waits for a motion that has not been written; null once the drag is over.
 *
 * @param {Drag} drag
 */
async function next(drag) {
  while (!drag.motion && drag.state === "dragging") {
    await new Promise((resolve) => {
      drag.wake = () => resolve(null);
    });
  }
  const motion = drag.state === "cancelled" ? null : drag.motion;
  drag.motion = null;
  return motion;
}
