import { html, setText } from "../pages/dom.js";

const SAMPLE_MS = 500;
const BUDGETS = [1000, 10_000, 100_000, 300_000, 1_000_000];
const STAGES = { frustum: "Frustum", portals: "Portals", size: "Size", occlusion: "Occlusion", budget: "Budget" };
const LEGEND = { inside: "inside", crossing: "crossing", outside: "culled" };

/** What the server has done for this view, and what that costs the page. */
export class CullingPanel {
  #workspace;
  /** @type {Map<string, HTMLElement>} by label */
  #figures = new Map();
  #legend = html("p", { class: "legend" });
  #cut = html("span", {}, "the finest are left out");
  #timer = 0;
  #sample;

  /**
   * @param {import("../work/workspace-state.js").WorkspaceState} workspace
   * @param {HTMLElement[]} buttons
   */
  constructor(workspace, buttons) {
    this.#workspace = workspace;
    this.#sample = { ...workspace.viewer.meters, at: 0 };
    this.#legend.append(
      ...Object.entries(LEGEND).map(([name, text]) => html("span", { class: name }, text)),
      this.#cut,
    );
    const body = html(
      "div",
      { class: "body" },
      html("div", { class: "buttons" }, ...buttons),
      this.#legend,
      this.#list("On the server", ["Nodes visited", "Plane tests"]),
      this.#list("Items removed by", Object.values(STAGES)),
      this.#list("In this page", [
        "Items drawn",
        "Simplified",
        "Triangles",
        "Points",
        "Shadow casters",
        "Draw calls",
        "Frame time",
        "Frames a second",
        "Bytes a second",
      ]),
      this.#budget(),
    );
    const header = html("header", {}, html("h2", {}, "Culling"));
    this.element = html("section", { class: "culling panel", "aria-label": "Culling", hidden: true }, header, body);
    workspace.scene.updated.on(() => this.#update());
  }

  /**
   * @param {string} heading
   * @param {string[]} labels
   */
  #list(heading, labels) {
    const rows = labels.map((label) => {
      const figure = html("dd", {}, "–");
      this.#figures.set(label, figure);
      return html("div", {}, html("dt", {}, label), figure);
    });
    return html("div", {}, html("h3", {}, heading), html("dl", {}, ...rows));
  }

  #budget() {
    const { viewer } = this.#workspace;
    const { maxItems } = viewer.extras;
    const sizes = [...new Set([...BUDGETS, maxItems ?? BUDGETS[0]])].sort((a, b) => a - b);
    const options = sizes.map((value) =>
      html("option", { value, selected: value === maxItems }, value.toLocaleString("en")),
    );
    const choice = html("select", {}, ...options);
    choice.addEventListener("change", () => viewer.adjust({ maxItems: Number(choice.value) }));
    return html("label", { class: "setting" }, html("span", {}, "Budget of items"), choice);
  }

  #update() {
    const { viewer, scene, guides } = this.#workspace;
    const isOpen = this.#workspace.isOpen("culling");
    if (isOpen === this.element.hidden) {
      this.element.hidden = !isOpen;
      clearInterval(this.#timer);
      this.#sample = { ...viewer.meters, at: performance.now() };
      this.#timer = isOpen ? setInterval(() => this.#measure(), SAMPLE_MS) : 0;
    }
    const list = scene.status.picture?.list;
    if (isOpen && list) {
      this.#legend.hidden = !guides.showsBounds;
      this.#cut.hidden = !guides.boxesAreCut;
      this.#set({
        "Nodes visited": list.visited,
        "Plane tests": list.planeTests,
        "Items drawn": list.items.size - list.shadowCasters,
        ...Object.fromEntries(
          Object.entries(STAGES).map(([stage, label]) => [label, Reflect.get(list.removed, stage)]),
        ),
        Simplified: list.simplified,
        Triangles: list.triangles,
        Points: list.points,
        "Shadow casters": list.shadowCasters,
        "Draw calls": viewer.meters.drawCalls,
        "Frame time": `${viewer.meters.pictureMs.toFixed(1)} ms`,
      });
    }
  }

  #measure() {
    const [before, now] = [this.#sample, { ...this.#workspace.viewer.meters, at: performance.now() }];
    const seconds = (now.at - before.at) / 1000;
    this.#sample = now;
    this.#set({
      "Frames a second": Math.round((now.pictures - before.pictures) / seconds),
      "Bytes a second": Math.round((now.bytes - before.bytes) / seconds),
    });
  }

  /** @param {Record<string, number | string>} figures by label */
  #set(figures) {
    for (const [label, element] of this.#figures) {
      if (label in figures) {
        setText(element, figures[label].toLocaleString("en"));
      }
    }
  }
}
