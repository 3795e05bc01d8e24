import { Address } from "./address.js";
import { Editor } from "./editor.js";
import { Gizmo } from "./gizmo.js";
import { Guides } from "./guides.js";
import { LiveScene } from "./live-scene.js";
import { Measure } from "./measure.js";
import { Robot } from "./robot.js";
import { Selection } from "./selection.js";
import { Wayfinding } from "./wayfinding.js";

/** @typedef {"outliner" | "culling" | "history"} PanelName */

/** On a screen this narrow, only one panel is open at a time. It is the style sheet's measure too. */
const NARROW = matchMedia("(max-width: 760px)");

/** The state of someone's work on a scene, which the commands change and the panels show. */
export class WorkspaceState {
  /** @type {Set<PanelName>} */
  #open = new Set(NARROW.matches ? [] : ["outliner"]);
  #hasHitBudget = false;
  /** @type {Measure | Wayfinding | null} */
  #pointTool = null;

  /** @param {import("../viewer.js").Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.scene = new LiveScene(viewer);
    this.selection = new Selection(this.scene);
    this.robot = new Robot(this.scene, this.selection);
    this.editor = new Editor(this.scene);
    this.gizmo = new Gizmo(this.scene, this.selection, this.editor);
    this.guides = new Guides(this.scene, this.selection);
    this.measure = new Measure(this.scene);
    this.wayfinding = new Wayfinding(this.scene);
    this.address = new Address(this.scene, this.selection);
    this.editor.changed.on(() => {
      this.selection.refresh();
      viewer.refresh();
    });
    this.scene.updated.on(() => this.#chooseMargin());
    NARROW.addEventListener("change", () => NARROW.matches && this.#open.clear());
  }

  get showsInspector() {
    return this.selection.id !== null && !(NARROW.matches && this.#open.size > 0);
  }

  /** What takes the clicks on the picture, in place of the selection. */
  get pointTool() {
    return this.#pointTool;
  }

  /** @param {Measure | Wayfinding | null} tool */
  use(tool) {
    this.#pointTool?.clear();
    this.#pointTool = tool;
  }

  /** @param {PanelName} panel */
  isOpen(panel) {
    return this.#open.has(panel);
  }

  /**
   * @param {PanelName} panel
   * @param {boolean} open
   */
  show(panel, open) {
    if (open && NARROW.matches) {
      this.#open.clear();
    }
    this.#open[open ? "add" : "delete"](panel);
    this.viewer.refresh();
  }

  /** A margin around the picture would spoil the culling panel's figures, and spend a budget on what is not seen. */
  #chooseMargin() {
    const list = this.scene.status.picture?.list;
    this.#hasHitBudget ||= list?.truncated === true && list.items.size >= (this.viewer.extras.maxItems ?? 0);
    this.viewer.rig.keepMargin(!this.isOpen("culling") && !this.#hasHitBudget);
  }
}
