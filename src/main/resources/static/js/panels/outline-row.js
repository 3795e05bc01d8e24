import { html, setAttributes, setText } from "../pages/dom.js";
import { changeIcon, icon, iconButton } from "../pages/icons.js";
import { complain } from "../pages/notices.js";

/** @typedef {{select(): void, fold(): void, setVisible(visible: boolean): void, frame(): Promise<void>}} RowActions */

/** Deeper rows are set in no further, so that their names stay on the screen. */
const DEEPEST_INDENT = 10;
const KINDS = /** @type {const} */ (["camera", "light", "model", "mesh", "group"]);

let made = 0;

/** One node in the outliner. */
export class OutlineRow {
  #kind = icon("group");
  #name = html("bdi", { class: "name" });
  #children = html("span", { class: "aside" });
  #fold;
  #eye;
  #visible = true;

  /**
   * @param {string} id
   * @param {RowActions} actions
   */
  constructor(id, actions) {
    this.#fold = iconButton("fold", "Unfold", actions.fold);
    this.#eye = iconButton("shown", "Hide", () => actions.setVisible(!this.#visible));
    setAttributes(this.#fold, { class: "fold", tabindex: -1, title: null });
    setAttributes(this.#eye, { class: "eye", tabindex: -1 });
    const parts = [this.#fold, this.#kind, this.#name, this.#children, this.#eye];
    this.element = html("div", { id: `row-${++made}`, role: "treeitem", "data-id": id }, ...parts);
    /** @param {Event} event */
    const isOnButton = ({ target }) => target instanceof Element && target.closest("button") !== null;
    this.element.addEventListener("click", (event) => isOnButton(event) || actions.select());
    this.element.addEventListener("dblclick", (event) => isOnButton(event) || actions.frame().catch(complain));
  }

  /**
   * @param {import("../scene-api.js").Row} row
   * @param {{y: number, depth: number, fold: boolean | null, selected: boolean, mayEdit: boolean}} state
   */
  show({ id, name, kind, childCount, visible, hidden, placedBy }, { y, depth, fold, selected, mayEdit }) {
    this.#visible = visible;
    setAttributes(this.element, {
      class: hidden ? "row is-hidden" : "row",
      style: `top:${y}px;--depth:${Math.min(depth, DEEPEST_INDENT)}`,
      title: name ? `${name} (${id})` : id,
      draggable: String(mayEdit && placedBy === undefined),
      "aria-label": name || id,
      "aria-level": depth + 1,
      "aria-selected": String(selected),
      "aria-expanded": fold === null ? null : String(fold),
    });
    setText(this.#name, name || id);
    setText(this.#children, childCount > 0 ? childCount.toLocaleString("en") : "");
    changeIcon(this.#kind, KINDS.find((known) => known === kind) ?? "group");
    changeIcon(this.#eye, visible ? "shown" : "hidden");
    const change = visible ? "Hide" : "Show";
    setAttributes(this.#eye, { hidden: !mayEdit, "aria-label": change, title: change, "data-off": !visible });
    setAttributes(this.#fold, { "aria-label": fold ? "Fold" : "Unfold" });
  }
}
