import { clamp } from "../math.js";
import { arrange, counted, html, setAttributes, setText } from "../pages/dom.js";
import { OutlineRow } from "./outline-row.js";
import { attachReparenting } from "./reparenting.js";

/** @import { Outline, Row } from "../scene-api.js" */

/** The style sheet's height of a row. */
const ROW_PX = matchMedia("(pointer: coarse)").matches ? 44 : 26;
/** Browsers cannot make a taller element, so a longer list scrolls more than a pixel for each. */
const TALLEST_PX = 8_000_000;
const ROWS_A_READ = 400;
const GAP_MS = 300;

/** The hierarchy as a tree. The server lays out the rows, and only those on the screen exist here. */
export class Outliner {
  #search = html("input", { type: "search", placeholder: "Search id, name or tag", "aria-label": "Search the nodes" });
  #count = html("span", { class: "aside" });
  #rows = html("div", { class: "rows", role: "none" });
  #extent = html("div", { class: "extent", role: "none" }, this.#rows);
  #tree = html("div", { class: "tree", role: "tree", tabindex: 0, "aria-label": "Nodes" }, this.#extent);
  element = html(
    "section",
    { class: "outliner panel", "aria-label": "Outliner" },
    html("header", {}, html("h2", {}, "Outliner"), this.#count),
    this.#search,
    this.#tree,
  );

  #workspace;
  #reader;
  /** @type {Set<string>} */
  #open = new Set();
  /** @type {Outline} */
  #window = { total: 0, offset: 0, rows: [] };
  /** @type {Map<string, OutlineRow>} */
  #shown = new Map();
  /** @type {string | null} the node to unfold and scroll to */
  #reveal;
  #mayEdit = false;
  /** The search that the rows answer. */
  #found = "";
  /** Whether the first row is to be selected, once the rows answer what has been typed. */
  #takesFirst = false;

  /** @param {import("../work/workspace-state.js").WorkspaceState} workspace */
  constructor(workspace) {
    const { scene, selection, editor } = workspace;
    this.#workspace = workspace;
    this.#reveal = selection.id;
    this.#reader = scene.reader(() => this.#read(), GAP_MS);
    scene.changed.on(() => {
      if (scene.status.emptyReason === "missing") {
        this.#show({ total: 0, offset: 0, rows: [] });
      }
      this.#reader.soon();
    });
    scene.updated.on(() => this.#keepUp());
    scene.described.on(() => this.#draw());
    editor.changed.on(() => this.#reader.now());
    selection.chosen.on(() => this.#showSelection());
    this.#search.addEventListener("input", () => {
      this.#tree.scrollTop = 0;
      this.#takesFirst = false;
      this.#reveal = this.#sought ? null : selection.id;
      this.#reader.now();
    });
    this.#search.addEventListener("keydown", (event) => this.#pressInSearch(event));
    this.#tree.addEventListener("keydown", (event) => this.#press(event));
    this.#tree.addEventListener("scroll", () => this.#scrolled());
    new ResizeObserver(() => this.#scrolled()).observe(this.#tree);
    attachReparenting(this.#tree, (id, parent) => {
      this.#open.add(parent ?? "");
      editor.reparent(id, parent);
    });
  }

  focusSearch() {
    this.#keepUp();
    this.#search.select();
    this.#search.focus();
  }

  get #sought() {
    return this.#search.value.trim();
  }

  /** How many pixels the list moves for each that is scrolled. */
  get #gearing() {
    const [full, room] = [this.#window.total * ROW_PX, this.#tree.clientHeight];
    return full > TALLEST_PX ? (full - room) / (TALLEST_PX - room) : 1;
  }

  /** The rows that are on the screen, and how far down the list that begins. */
  get #range() {
    const top = Math.max(this.#tree.scrollTop, 0) * this.#gearing;
    const end = Math.min(Math.ceil((top + this.#tree.clientHeight) / ROW_PX), this.#window.total);
    return { top, first: Math.floor(top / ROW_PX), end };
  }

  #keepUp() {
    const [isOpen, { mayEdit }] = [this.#workspace.isOpen("outliner"), this.#workspace.scene];
    if (isOpen === this.element.hidden || mayEdit !== this.#mayEdit) {
      this.element.hidden = !isOpen;
      this.#mayEdit = mayEdit;
      this.#reveal ??= this.#workspace.selection.id;
      this.#reader.now();
    }
  }

  async #read() {
    if (this.element.hidden) {
      return;
    }
    const { api, moment } = this.#workspace.viewer;
    const [reveal, search] = [this.#reveal, this.#sought];
    const { first, end } = this.#range;
    const offset = Math.max(0, Math.floor((first + end - ROWS_A_READ) / 2));
    const window = { open: [...this.#open], offset, limit: ROWS_A_READ, reveal: reveal ?? undefined };
    const outline = await api.outline({ ...window, search: search || undefined }, moment);
    if (search !== this.#sought || reveal !== this.#reveal) {
      return;
    }
    this.#reveal = null;
    for (const ancestor of outline.revealed?.ancestors ?? []) {
      this.#open.add(ancestor);
    }
    this.#found = search;
    this.#show(outline);
    this.#takeFirst();
  }

  #takeFirst() {
    if (this.#takesFirst && this.#found === this.#sought) {
      this.#takesFirst = false;
      if (this.#window.offset === 0) {
        this.#workspace.selection.select(this.#window.rows[0]?.id ?? null);
        this.#tree.focus();
      }
    }
  }

  /** @param {Outline} outline */
  #show(outline) {
    this.#window = outline;
    this.#extent.style.height = `${Math.min(outline.total * ROW_PX, TALLEST_PX)}px`;
    if (outline.revealed) {
      this.#scrollTo(outline.revealed.row, this.#tree.clientHeight / 3);
    }
    this.#scrolled();
  }

  #scrolled() {
    const { first, end } = this.#range;
    const { offset, rows, total } = this.#window;
    const spare = ROWS_A_READ / 8;
    if (first < end && (Math.max(first - spare, 0) < offset || Math.min(end + spare, total) > offset + rows.length)) {
      this.#reader.now();
    }
    this.#draw();
  }

  /**
   * @param {number} index
   * @param {number} margin in pixels, if the row is not on the screen already
   */
  #scrollTo(index, margin) {
    const { top } = this.#range;
    const [highest, lowest] = [index * ROW_PX, (index + 1) * ROW_PX - this.#tree.clientHeight];
    if (top > highest || top < lowest) {
      this.#tree.scrollTop = clamp(top, lowest + margin, highest - margin) / this.#gearing;
    }
  }

  #draw() {
    const { selection, scene } = this.#workspace;
    const { top, first, end } = this.#range;
    const { offset, rows, total } = this.#window;
    const gone = this.#shown;
    this.#shown = new Map();
    for (let index = Math.max(first, offset); index < Math.min(end, offset + rows.length); index++) {
      const row = rows[index - offset];
      const view = gone.get(row.id) ?? this.#add(row.id);
      const fold = this.#sought || row.childCount === 0 ? null : this.#open.has(row.id);
      const depth = this.#sought ? 0 : row.depth;
      view.show(row, {
        y: index * ROW_PX - top,
        depth,
        fold,
        selected: row.id === selection.id,
        mayEdit: this.#mayEdit,
      });
      gone.delete(row.id);
      this.#shown.set(row.id, view);
    }
    for (const { element } of gone.values()) {
      element.remove();
    }
    // Screen readers go by the order of the elements.
    const elements = [...this.#shown.values()].map(({ element }) => element);
    arrange(this.#rows, elements);
    setAttributes(this.#tree, { "aria-activedescendant": this.#shown.get(selection.id ?? "")?.element.id });
    const nodes = total === 0 ? "" : counted(scene.summary?.nodeCount ?? total, "node");
    setText(this.#count, this.#sought ? `${total.toLocaleString("en")} found` : nodes);
  }

  /** @param {string} id */
  #add(id) {
    const { selection, editor, viewer } = this.#workspace;
    return new OutlineRow(id, {
      select: () => selection.select(id),
      fold: () => this.#fold(id, !this.#open.has(id)),
      setVisible: (visible) => editor.setVisible(id, visible),
      frame: () => viewer.frameNode(id),
    });
  }

  /**
   * @param {string} id
   * @param {boolean} open
   */
  #fold(id, open) {
    this.#open[open ? "add" : "delete"](id);
    this.#reader.now();
  }

  #showSelection() {
    const { id } = this.#workspace.selection;
    const index = this.#window.rows.findIndex((row) => row.id === id);
    this.#reveal = index < 0 ? id : null;
    if (index >= 0) {
      this.#scrollTo(this.#window.offset + index, 0);
    }
    this.#reader.now();
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #pressInSearch({ key, isComposing }) {
    if (!isComposing && (key === "Enter" || key === "ArrowDown")) {
      this.#takesFirst = true;
      this.#takeFirst();
    } else if (key === "Escape" && this.#search.value === "") {
      this.#search.blur();
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (!event.key.startsWith("Arrow")) {
      return;
    }
    event.preventDefault();
    const { selection } = this.#workspace;
    const { rows, offset } = this.#window;
    const index = rows.findIndex((row) => row.id === selection.id);
    /** @type {(row: Row | undefined) => unknown} */
    const choose = (row) => row && selection.select(row.id);
    if (index < 0) {
      choose(rows[this.#range.first - offset]);
      return;
    }
    const { id, depth, childCount } = rows[index];
    const isOpen = childCount > 0 && this.#open.has(id);
    if (event.key === "ArrowUp") {
      choose(rows[index - 1]);
    } else if (event.key === "ArrowDown" || (event.key === "ArrowRight" && isOpen)) {
      choose(rows[index + 1]);
    } else if (event.key === "ArrowRight" || isOpen) {
      this.#fold(id, !isOpen);
    } else if (depth > 0) {
      selection.select(selection.node?.parent ?? id);
    }
  }
}
