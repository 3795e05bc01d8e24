import { decomposed } from "../overlay/gizmo-drag.js";
import { html } from "../pages/dom.js";
import { recall, remember } from "../pages/preferences.js";
import {
  checkField,
  choiceField,
  colorField,
  jsonField,
  numberField,
  tableField,
  textField,
  vectorField,
} from "./fields.js";
import { eulerDegOf } from "./numbers.js";

/** @import { SceneNode } from "../scene-api.js" */

const INHERITED = "inherited";
const ROLES = ["solid", "visual", "collision", "helper"];

/** The fields of one node. A form never changes its node, so text that is typed cannot land on another. */
export class NodeForm {
  #node;
  #editor;
  /** @type {((node: SceneNode) => void)[]} */
  #showers = [];

  /**
   * @param {SceneNode} node
   * @param {import("../work/editor.js").Editor | null} editor null to only show it
   * @param {"y" | "z"} up
   */
  constructor(node, editor, up) {
    this.#node = node;
    this.#editor = editor;
    this.element = html(
      "div",
      { class: "form" },
      section("Node", true, this.#identity()),
      section("Local pose", true, this.#pose(up)),
      section("Material", true, this.#material()),
      section("Label", false, this.#label()),
      section("Data", true, this.#data()),
      section("World", true, this.#world()),
    );
  }

  /** @param {SceneNode} node */
  show(node) {
    this.#node = node;
    for (const show of this.#showers) {
      show(node);
    }
  }

  #identity() {
    const [editor, { id, placedBy }] = [this.#editor, this.#node];
    /** @type {(text: string) => object} */
    const tags = (text) => ({ tags: text.split(",").flatMap((tag) => tag.trim() || []) });
    const reparent =
      editor && placedBy === undefined ? (/** @type {string} */ to) => void editor.reparent(id, to || null) : null;
    return [
      this.#row("Id", textField("Id", null), (node) => node.id),
      this.#row(
        "Name",
        textField(
          "Name",
          this.#writer("the name", (name) => ({ name: name || null })),
        ),
        (node) => node.name ?? "",
      ),
      this.#row("Parent", textField("Parent", reparent, { placeholder: "none" }), (node) => node.parent ?? ""),
      this.#row("Tags", textField("Tags", this.#writer("the tags", tags)), (node) => node.tags?.join(", ") ?? ""),
      this.#row(
        "Visible",
        checkField("Visible", editor && ((on) => editor.setVisible(id, on))),
        (node) => node.visible,
      ),
      this.#row(
        "Role",
        choiceField(
          "Role",
          this.#writer("the role", (role) => ({ role })),
          INHERITED,
          ROLES,
        ),
        (node) => node.role,
      ),
      this.#row(
        "Hollow",
        checkField(
          "Hollow",
          this.#writer("the hollowness", (on) => ({ hollow: on || null })),
        ),
        (node) => node.hollow ?? false,
      ),
    ];
  }

  /** @param {"y" | "z"} up */
  #pose(up) {
    // A matrix with shear cannot be taken apart, but it can be moved.
    const place = this.#writer("the position", (position) => {
      const { matrix } = this.#node;
      return matrix ? { matrix: matrix.toSpliced(12, 3, ...position) } : { position };
    });
    const turn = this.#writer("the rotation", (eulerDeg) => ({ eulerDeg }));
    const stretch = this.#writer("the scale", (scale) => ({ scale }));
    return [
      this.#row("Position", vectorField("Position", place), (node) => decomposed(node).position ?? [0, 0, 0]),
      this.#row("Rotation °", vectorField("Rotation", turn), (node) =>
        eulerDegOf(decomposed(node).rotation ?? [0, 0, 0, 1], up),
      ),
      this.#row("Scale", vectorField("Scale", stretch), (node) => decomposed(node).scale ?? [1, 1, 1]),
    ];
  }

  #material() {
    /** @type {(make: (label: string, write: any, unset: string) => any) => (pair: string[]) => HTMLElement} */
    const rowOf =
      (make) =>
      ([label, name]) => {
        const write = this.#writer("the material", (value) => ({ material: { [name]: value } }));
        return this.#row(label, make(label, write, INHERITED), (node) => node.material?.[name]);
      };
    /** @type {(labels: Record<string, string>) => string[][]} */
    const pairs = Object.entries;
    return [
      ...pairs({ Colour: "color", Emissive: "emissive" }).map(rowOf(colorField)),
      ...pairs({ Metallic: "metallic", Roughness: "roughness", Opacity: "opacity" }).map(rowOf(numberField)),
      ...pairs({ Unlit: "unlit", "Two-sided": "doubleSided", Wireframe: "wireframe" }).map(rowOf(checkField)),
    ];
  }

  #label() {
    const text = this.#writer("the label", (text) => ({ label: text ? { text } : null }));
    const color = this.#writer("the label", (color) => ({ label: { color } }));
    return [
      this.#row("Text", textField("Label", text), (node) => node.label?.text ?? ""),
      this.#row("Colour", colorField("Label colour", color, "default"), (node) => node.label?.color),
    ];
  }

  #data() {
    const [editor, { id }] = [this.#editor, this.#node];
    return [this.#row("", jsonField("Data", editor && ((data) => void editor.setData(id, data))), (node) => node.data)];
  }

  #world() {
    return [
      this.#row("Matrix", tableField("World matrix", 4), (node) => node.world.matrix),
      this.#row("Bounds min", tableField("Bounds min", 3), (node) => node.world.bounds?.min),
      this.#row("Bounds max", tableField("Bounds max", 3), (node) => node.world.bounds?.max),
    ];
  }

  /**
   * @param {string} what
   * @param {(value: any) => object} patchOf
   */
  #writer(what, patchOf) {
    const editor = this.#editor;
    return editor && ((/** @type {unknown} */ value) => void editor.patch(this.#node.id, what, { ...patchOf(value) }));
  }

  /**
   * @template T
   * @param {string} label
   * @param {import("./fields.js").Field<T>} field
   * @param {(node: SceneNode) => T} read
   */
  #row(label, field, read) {
    this.#showers.push((node) => field.show(read(node)));
    const tag = field.element instanceof HTMLInputElement ? "label" : "div";
    return label ? html(tag, { class: "field" }, html("span", {}, label), field.element) : field.element;
  }
}

/**
 * @param {string} title
 * @param {boolean} usuallyOpen
 * @param {HTMLElement[]} rows
 */
export function section(title, usuallyOpen, rows) {
  const preference = `section.${title}`;
  const open = (recall(preference) ?? String(usuallyOpen)) === "true";
  const details = html("details", { open }, html("summary", {}, title), ...rows);
  details.firstElementChild?.addEventListener("click", () => remember(preference, String(!details.open)));
  return details;
}
