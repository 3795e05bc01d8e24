import { html, setText } from "../pages/dom.js";
import { iconButton } from "../pages/icons.js";
import { JointPanel } from "./joints.js";
import { NodeForm } from "./node-form.js";

/** The selected node's fields, and what can be done with it. */
export class Inspector {
  #title = html("bdi");
  #body = html("div", { class: "body" });
  #fields = html("div");
  #workspace;
  /** @type {NodeForm | null} */
  #form = null;
  /** What the form was made for. */
  #purpose = "";
  /** @type {Map<string, NodeForm>} by purpose: those that were left with text which has not been written */
  #unfinished = new Map();

  /**
   * @param {import("../work/workspace-state.js").WorkspaceState} workspace
   * @param {HTMLElement[]} buttons
   * @param {HTMLElement} physics
   */
  constructor(workspace, buttons, physics) {
    this.#workspace = workspace;
    this.#body.append(new JointPanel(workspace).element, this.#fields, physics);
    const close = iconButton("close", "Select nothing", () => workspace.selection.select(null));
    const header = html("header", {}, html("h2", {}, this.#title), ...buttons, close);
    this.element = html(
      "section",
      { class: "inspector panel", "aria-label": "Inspector", hidden: true },
      header,
      this.#body,
    );
    workspace.selection.changed.on(() => this.#show());
    workspace.scene.changed.on(() => this.#show());
    workspace.scene.updated.on(() => {
      this.element.hidden = !workspace.showsInspector;
    });
  }

  #show() {
    const { selection, scene, editor, viewer } = this.#workspace;
    const { node, id } = selection;
    const up = viewer.rig.world.up[2] === 1 ? "z" : "y";
    setText(this.#title, node?.name || (id ?? ""));
    // Until the next node has been read the old form stays, out of reach, so that the panel does not flicker.
    this.#body.inert = node === null;
    const purpose = node ? JSON.stringify([id, scene.mayEdit, up]) : selection.isAbsent ? "absent" : this.#purpose;
    if (purpose !== this.#purpose || id === null) {
      if (this.#form?.hasDraft) {
        this.#unfinished.set(this.#purpose, this.#form);
      }
      this.#purpose = id === null ? "" : purpose;
      this.#form = node && (this.#unfinished.get(purpose) ?? new NodeForm(node, scene.mayEdit ? editor : null, up));
      this.#unfinished.delete(this.#purpose);
      this.#fields.replaceChildren(
        this.#form?.element ?? html("p", {}, id === null ? "" : "This revision has no such node."),
      );
    }
    if (node) {
      this.#form?.show(node);
    }
  }
}
