import { html, setAttributes } from "../pages/dom.js";
import { checkField, choiceField, numberField } from "./fields.js";
import { section } from "./node-form.js";

/** @import { Command } from "../work/commands.js" */
/** @import { WorkspaceState } from "../work/workspace-state.js" */
/** @import { CommandButtons } from "./command-buttons.js" */

/**
 * The inspector's fields for the selected node's body, with the commands that move it.
 *
 * @param {WorkspaceState} workspace
 * @param {HTMLElement[]} buttons
 */
export function bodyPanel({ selection, scene, editor }, buttons) {
  const holder = html("div");
  const panel = section("Physics", true, [holder, html("div", { class: "buttons" }, ...buttons)]);
  panel.classList.add("physics");
  /** @type {ReturnType<typeof bodyFields> | undefined} */
  let fields;
  let purpose = "";

  const show = () => {
    const { node } = selection;
    // Each node has its own, so that text which was typed for one cannot land on another.
    const wanted = JSON.stringify([node?.id, scene.mayEdit]);
    if (node && wanted !== purpose) {
      purpose = wanted;
      fields = bodyFields(scene.mayEdit ? editor : null, node.id);
      holder.replaceChildren(...fields.rows);
    }
    fields?.show(node?.body);
    setAttributes(panel, { hidden: !node || (!node.body && !scene.mayEdit) });
  };
  selection.changed.on(show);
  scene.changed.on(show);
  show();
  return panel;
}

/**
 * @param {WorkspaceState["editor"] | null} editor null to only show them
 * @param {string} id
 */
function bodyFields(editor, id) {
  /** @param {(value: unknown) => unknown} bodyOf */
  const writer = (bodyOf) =>
    editor && ((/** @type {unknown} */ value) => editor.patch(id, "the body", { body: bodyOf(value) }));
  /** @type {(label: string, field: {element: HTMLElement}) => HTMLElement} */
  const row = (label, field) => html("label", { class: "field" }, html("span", {}, label), field.element);

  const isBody = checkField(
    "Rigid body",
    writer((on) => on || null),
  );
  const mass = numberField(
    "Mass in kg",
    writer((mass) => ({ mass })),
    "as water",
  );
  const friction = numberField(
    "Friction",
    writer((friction) => ({ friction })),
    "default",
  );
  const restitution = numberField(
    "Restitution",
    writer((restitution) => ({ restitution })),
    "default",
  );
  const collider = choiceField(
    "Collider",
    writer((collider) => ({ collider })),
    "auto",
    ["hull"],
  );
  const details = html(
    "div",
    {},
    row("Mass, kg", mass),
    row("Friction", friction),
    row("Restitution", restitution),
    row("Collider", collider),
  );
  return {
    rows: [row("Rigid body", isBody), details],
    /** @param {import("../scene-api.js").SceneNode["body"]} body */
    show(body) {
      isBody.show(body !== undefined);
      mass.show(body?.mass);
      friction.show(body?.friction);
      restitution.show(body?.restitution);
      collider.show(body?.collider === "hull" ? "hull" : undefined);
      setAttributes(details, { hidden: !body });
    },
  };
}

/**
 * Says that physics is running, while it is, and offers to pause it.
 *
 * @param {WorkspaceState} workspace
 * @param {CommandButtons} commandButtons
 * @param {Command} toggle
 */
export function physicsBar({ scene }, commandButtons, toggle) {
  const pause = commandButtons.square({ ...toggle, label: "Pause physics", icon: "pause", pressed: undefined });
  const bar = html("div", { class: "physics bar panel", hidden: true }, pause, html("span", {}, "Physics is running"));
  scene.updated.on(() => setAttributes(bar, { hidden: !(scene.isLive && scene.summary?.physics.running) }));
  return bar;
}
