import { ask } from "../pages/dialog.js";
import { html, setAttributes, setText } from "../pages/dom.js";
import { tell } from "../pages/notices.js";
import { mayWrite } from "../pages/sign-in.js";
import { LONGEST_PAGE } from "../scene-api.js";
import { REACHES, TimeScrubber } from "./time-scrubber.js";

/** @import { Revision } from "../scene-api.js" */

const FIRST_PAGE = 1000;
const GAP_MS = 1000;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** A slider through the revisions that are kept, whose right end is the live scene; or one through their times. */
export class HistoryBar {
  #slider = html("input", { type: "range", min: 0, "aria-label": "Revision" });
  #caption = html("span", { class: "caption" });
  #scale = html(
    "select",
    { "aria-label": "Scale of the history" },
    html("option", { value: 0 }, "Revisions"),
    ...Object.entries(REACHES).map(([label, value]) => html("option", { value }, label)),
  );
  #scrubber;
  #workspace;
  #reader;
  /** @type {string | undefined} */
  #keptSince;
  /** @type {Revision[]} newest first */
  #revisions = [];
  /** @type {string | null} */
  #older = null;

  /**
   * @param {import("../work/workspace-state.js").WorkspaceState} workspace
   * @param {import("./command-buttons.js").CommandButtons} commandButtons
   */
  constructor(workspace, commandButtons) {
    const { scene, viewer } = workspace;
    this.#workspace = workspace;
    this.#reader = scene.reader(() => this.#read(), GAP_MS);
    const older = {
      label: "Older",
      offered: () => this.#older !== null && !this.#slider.hidden,
      run: () => this.#readOlder(),
    };
    const restore = { label: "Restore", offered: () => mayWrite() && !scene.isLive, run: () => this.#restore() };
    const live = { label: "Back to live", offered: () => !scene.isLive, run: () => viewer.visit({}) };
    const buttons = [older, restore, live].map((command) => commandButtons.labelled(command));
    buttons[2].classList.add("primary");
    this.#scrubber = new TimeScrubber((at) => viewer.visit({ at }));
    this.#scale.value = String(viewer.moment.at === undefined ? 0 : Infinity);
    this.#scale.addEventListener("change", () => viewer.refresh());
    const { slider, field } = this.#scrubber;
    const parts = [this.#slider, slider, this.#scale, field, this.#caption, ...buttons];
    this.element = html(
      "div",
      { class: "history bar panel", role: "group", "aria-label": "History", hidden: true },
      ...parts,
    );
    this.#slider.addEventListener("input", () => {
      const age = Number(this.#slider.max) - this.#slider.valueAsNumber;
      viewer.visit(age === 0 ? {} : { revision: this.#revisions[age].revision });
    });
    scene.changed.on(() => this.#reader.soon());
    scene.updated.on(() => this.#show());
  }

  /** While the past is shown the list stays as it is, so that the slider does not move under the hand. */
  async #read() {
    const { scene } = this.#workspace;
    const isWanted = () => !this.element.hidden && (scene.isLive || this.#revisions.length === 0);
    const page = isWanted() ? await scene.api.revisions({ limit: FIRST_PAGE }) : null;
    if (page && isWanted()) {
      this.#keptSince = page.keptSince;
      this.#revisions = [];
      this.#add(page);
    }
  }

  async #readOlder() {
    const cursor = this.#older;
    const page = await this.#workspace.scene.api.revisions({ limit: LONGEST_PAGE, cursor });
    if (cursor === this.#older) {
      this.#add(page);
    }
  }

  /** @param {{items: Revision[], next: string | null}} page */
  #add({ items, next }) {
    this.#revisions = this.#revisions.concat(items);
    this.#older = next;
    this.#workspace.viewer.refresh();
  }

  async #restore() {
    const { viewer, scene } = this.#workspace;
    const revision = viewer.moment.revision ?? scene.status.revision ?? 0;
    const text = "The scene becomes what it was then, for everyone. The revisions since then stay in its history.";
    if (await ask({ title: `Restore revision ${revision}?`, content: [html("p", {}, text)], accept: "Restore" })) {
      await viewer.api.revert(revision);
      viewer.visit({});
      tell(`Restored revision ${revision}.`);
    }
  }

  #show() {
    const { scene, viewer } = this.#workspace;
    const isOpen = this.#workspace.isOpen("history") || !scene.isLive;
    if (isOpen === this.element.hidden) {
      this.element.hidden = !isOpen;
      this.#reader.now();
    }
    if (!isOpen) {
      return;
    }
    const { at } = viewer.moment;
    const revision = at === undefined ? viewer.moment.revision : (scene.status.revision ?? undefined);
    const newest = Math.max(this.#revisions.length - 1, 0);
    const age = revision === undefined ? 0 : this.#revisions.findIndex((kept) => kept.revision <= revision);
    const kept = this.#revisions[age];
    const reach = Number(this.#scale.value);
    const author = kept?.revision === scene.status.revision && kept?.author ? ` · by ${kept.author}` : "";
    const caption = scene.isLive
      ? `Live · revision ${scene.status.revision ?? "–"}${author}`
      : [
          `Revision ${revision ?? "–"}`,
          reach === 0 && kept && kept.revision === revision && WHEN.format(new Date(kept.committedAt)),
          kept && kept.revision === revision && kept.author && `by ${kept.author}`,
          at !== undefined && scene.summary?.isThinned && "thinned",
        ]
          .filter(Boolean)
          .join(" · ");
    setAttributes(this.#slider, {
      max: newest,
      "aria-valuetext": caption,
      disabled: scene.status.emptyReason === "missing",
      hidden: reach > 0,
    });
    this.#slider.valueAsNumber = age < 0 ? 0 : newest - age;
    setText(this.#caption, caption);
    this.#showTimes(reach, at ?? (kept ?? this.#revisions.at(-1))?.committedAt);
  }

  /**
   * @param {number} reach 0 while the history goes by revision
   * @param {string | undefined} instant the one that is shown
   */
  #showTimes(reach, instant) {
    const [first, last, shown] = [this.#keptSince, this.#revisions[0]?.committedAt, instant].map((text) =>
      Date.parse(text ?? ""),
    );
    const isKnown = !Number.isNaN(first + last);
    for (const part of [this.#scrubber.slider, this.#scrubber.field]) {
      setAttributes(part, { hidden: reach === 0, disabled: !isKnown });
    }
    if (reach > 0 && isKnown) {
      this.#scrubber.show({ first, last }, reach, Number.isNaN(shown) ? last : shown);
    }
  }
}
