import { arrange, html } from "../pages/dom.js";
import { recall, remember } from "../pages/preferences.js";
import { writtenPart } from "../scene-api.js";
import {
  checkField,
  choiceField,
  colorField,
  jsonField,
  numberField,
  tableField,
  tagsField,
  textField,
  vectorField,
} from "./fields.js";
import { PoseFields } from "./pose-fields.js";

/** @import { SceneNode } from "../scene-api.js" */

const COLOR_BY = ["rgb", "intensity", "height", "classification"];
const INHERITED = "inherited";
const ROLES = ["solid", "visual", "collision", "helper"];
/** These have fields of their own. All else that a node has is shown as JSON. */
const IN_FIELDS = "id parent name tags visible role hollow position rotation scale matrix data".split(" ");

/** The fields of one node. A form never changes its node, so text that is typed cannot land on another. */
export class NodeForm {
  #node;
  #editor;
  /** @type {((node: SceneNode) => void)[]} */
  #showers = [];
  /** @type {Map<string, {row: HTMLElement, show(value: unknown): void}>} by the component's name */
  #components = new Map();
  #componentRows = html("div");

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
      section("Components", true, [this.#componentRows]),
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
    this.#showComponents(node);
  }

  /** Whether it holds text that has not been written. */
  get hasDraft() {
    return this.element.querySelector("[data-draft]") !== null;
  }

  #identity() {
    const [editor, { id, placedBy }] = [this.#editor, this.#node];
    /** @type {import("./draft-field.js").Writer<string | null | undefined>} */
    const reparent = editor && placedBy === undefined ? (to) => editor.reparent(id, to ?? null) : null;
    return [
      this.#row("Id", textField("Id", null), (node) => node.id),
      this.#row(
        "Name",
        textField(
          "Name",
          this.#writer("the name", (name) => ({ name })),
        ),
        (node) => node.name,
      ),
      this.#row("Parent", textField("Parent", reparent, "none"), (node) => node.parent),
      this.#row("Tags", tagsField("Tags", this.#merger("tags")), (node) => node.tags),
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
    const [editor, { id }, pose] = [this.#editor, this.#node, new PoseFields(up)];
    /** @type {(label: string, patchOf: PoseFields["place"]) => import("./draft-field.js").Field<number[]>} */
    const field = (label, patchOf) =>
      vectorField(
        label,
        editor &&
          ((axis, value) => editor.patch(id, `the ${label.toLowerCase()}`, (node) => patchOf(node, axis, value))),
      );
    return [
      this.#row("Position", field("Position", pose.place), (node) => pose.position(node)),
      this.#row("Rotation °", field("Rotation", pose.turn), (node) => pose.angles(node)),
      this.#row("Scale", field("Scale", pose.stretch), (node) => pose.scale(node)),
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
      rowOf((label, write, unset) => choiceField(label, write, unset, COLOR_BY))(["Colour by", "colorBy"]),
    ];
  }

  #label() {
    const text = this.#writer("the label", (text) => ({ label: text ? { text } : null }));
    const color = this.#writer("the label", (color) => ({ label: { color } }));
    return [
      this.#row("Text", textField("Label", text), (node) => node.label?.text),
      this.#row("Colour", colorField("Label colour", color, "default"), (node) => node.label?.color),
    ];
  }

  #data() {
    return [this.#row("", jsonField("Data", this.#merger("data")), (node) => node.data)];
  }

  /** @param {SceneNode} node */
  #showComponents(node) {
    /** @type {Record<string, unknown>} */
    const written = writtenPart(node);
    for (const name of Object.keys(written).filter(
      (name) => !IN_FIELDS.includes(name) && !this.#components.has(name),
    )) {
      const { element, show } = jsonField(`Component ${name}`, this.#merger(name));
      this.#components.set(name, { row: html("label", { class: "component" }, html("span", {}, name), element), show });
    }
    for (const [name, { row, show }] of this.#components) {
      show(written[name]);
      row.hidden = !(name in written) && !row.querySelector("[data-draft]");
    }
    const rows = [...this.#components.values()].map(({ row }) => row);
    arrange(this.#componentRows, rows);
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
    return editor && ((/** @type {unknown} */ value) => editor.patch(this.#node.id, what, patchOf(value)));
  }

  /**
   * For a field of many values, so that those which others write meanwhile stay.
   *
   * @param {string} name
   * @returns {import("./draft-field.js").Writer<any>}
   */
  #merger(name) {
    const editor = this.#editor;
    return editor && ((value, seen) => editor.merge(this.#node.id, `the ${name}`, { [name]: seen }, { [name]: value }));
  }

  /**
   * @template T
   * @param {string} label
   * @param {import("./draft-field.js").Field<T>} field
   * @param {(node: SceneNode) => T} read
   */
  #row(label, field, read) {
    this.#showers.push((node) => field.show(read(node)));
    const tag = field.element.matches("input, textarea") ? "label" : "div";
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
