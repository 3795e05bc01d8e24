import { ApiError, listAll, sceneUrl } from "../api.js";
import { arrange, html } from "../pages/dom.js";
import { isHeldBackByFrame, mayWrite } from "../pages/sign-in.js";
import { Refresher } from "../refresher.js";
import { isPast } from "../scene-api.js";
import { ControlRow } from "./row.js";
import { ControlWrites } from "./writes.js";

/** @import { Control } from "./row.js" */

const GAP_MS = 80;
/** Most scenes have no controls, and are asked seldom. */
const GAP_WITH_NONE_MS = 1000;

/** The controls that programs have put in a scene. It is hidden while there are none. */
export class ControlPanel {
  #body = html("div", { class: "body" });
  #frameNote = frameNote();
  element = html(
    "details",
    { class: "scene-controls panel", open: true, hidden: true },
    html("summary", {}, "Controls"),
    this.#body,
    this.#frameNote,
  );
  /** @type {Map<string, ControlRow>} */
  #rows = new Map();
  /** @type {Map<string, {element: HTMLElement, list: HTMLElement}>} */
  #groups = new Map();
  #reader = new Refresher(() => this.#read(), GAP_MS);
  #seldom = new Refresher(async () => this.#reader.soon(), GAP_WITH_NONE_MS);
  #version = "";
  #viewer;
  #writes;

  /** @param {import("../viewer.js").Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    this.#writes = new ControlWrites(viewer.api.id, () => this.#reader.soon());
    viewer.adjust({ everyRevision: true });
  }

  /** @param {import("../viewer.js").ViewerStatus} status */
  update({ revision, connection, emptyReason }) {
    const { moment } = this.#viewer;
    const version = JSON.stringify([revision, connection, emptyReason, moment.revision, moment.at]);
    if (version === this.#version) {
      return;
    }
    this.#version = version;
    if (emptyReason === "missing") {
      this.#show([], false, 0);
    } else if (revision !== null) {
      (this.#rows.size > 0 ? this.#reader : this.#seldom).soon();
    }
  }

  async #read() {
    const { api, moment, hasScene } = this.#viewer;
    const { revision, at } = moment;
    const startedAt = performance.now();
    try {
      const controls = hasScene && (await listAll((page) => sceneUrl(api.id, "controls", { revision, at, ...page })));
      if (controls && this.#viewer.hasScene) {
        this.#show(controls, mayWrite() && !isPast(moment), startedAt);
      }
    } catch (error) {
      // No further write need come to set the panel right.
      if (error instanceof ApiError && error.mayPass) {
        this.#seldom.soon();
      }
      throw error;
    }
  }

  /**
   * A group stands where its first control does.
   *
   * @param {Control[]} controls
   * @param {boolean} isEnabled
   * @param {number} readAt
   */
  #show(controls, isEnabled, readAt) {
    const [oldRows, oldGroups] = [this.#rows, this.#groups];
    this.#rows = new Map();
    this.#groups = new Map();
    /** @type {Map<HTMLElement, HTMLElement[]>} */
    const children = new Map([[this.#body, []]]);
    for (const control of controls) {
      const known = oldRows.get(control.id);
      const row = known?.type === control.type ? known : new ControlRow(control, this.#writes);
      row.show(control, isEnabled, readAt);
      this.#rows.set(control.id, row);
      const name = control.group;
      if (name && !this.#groups.has(name)) {
        const group = oldGroups.get(name) ?? newGroup(name);
        this.#groups.set(name, group);
        children.get(this.#body)?.push(group.element);
        children.set(group.list, []);
      }
      children.get(this.#groups.get(name ?? "")?.list ?? this.#body)?.push(row.element);
    }
    for (const [parent, wanted] of children) {
      // First, or all after a row that has gone would be moved, and lose the focus.
      /** @type {Set<Element>} */
      const kept = new Set(wanted);
      for (const child of [...parent.children].filter((child) => !kept.has(child))) {
        child.remove();
      }
      arrange(parent, wanted);
    }
    this.#frameNote.hidden = !isHeldBackByFrame();
    this.element.hidden = controls.length === 0;
  }
}

/** Says why the controls are off in a notebook or a dashboard that the service does not list. */
function frameNote() {
  const origin = document.referrer ? new URL(document.referrer).origin : "<this page's origin>";
  return html(
    "p",
    { class: "frame-note", hidden: true },
    "To use these, ",
    html("a", { href: location.href, target: "_blank" }, "open a tab"),
    ". Or, if you trust the page around them, start Diorama with ",
    html("code", {}, `--diorama.allowed-origins=${origin}`),
  );
}

/** @param {string} name */
function newGroup(name) {
  const list = html("div");
  return { list, element: html("details", { open: true }, html("summary", {}, html("bdi", {}, name)), list) };
}
