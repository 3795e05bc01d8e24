// The Share dialog: it makes a read token for one scene, and lists and revokes those that there are.

import { apiUrl, call, listAll, queryText, sceneUrl } from "../api.js";
import { isPast } from "../scene-api.js";
import { copyText } from "./clipboard.js";
import { ask } from "./dialog.js";
import { html, setText } from "./dom.js";

/** @import { NamedToken } from "../session.js" */
/** @import { Viewer } from "../viewer.js" */

const DAY_MS = 86_400_000;
const LIFETIMES = { "In a day": 1, "In a week": 7, "In 30 days": 30, "In a year": 365, Never: 0 };
const USUAL_DAYS = 30;
const EMBEDDED_SIDE = 800;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const ONLY_THIS_MACHINE = /^((.*\.)?localhost|127(\.\d+){3}|\[::1])$/;

/**
 * @param {Viewer} viewer
 * @param {URL} address that of the view as it is shown
 */
export function showSharing(viewer, address) {
  const sheet = new SharingSheet(viewer, address);
  return ask({ title: `Share ${viewer.api.id}`, content: sheet.content, kind: "sharing" });
}

class SharingSheet {
  #name = html("input", { required: true, maxlength: 100, pattern: ".*\\S.*", autocomplete: "off", autofocus: true });
  #days = html(
    "select",
    {},
    ...Object.entries(LIFETIMES).map(([text, value]) =>
      html("option", { value, selected: value === USUAL_DAYS }, text),
    ),
  );
  #full = html("input", { type: "checkbox" });
  #create = html("button", { class: "primary" }, "Create a link");
  #complaint = html("p", { role: "alert" });
  #result = html("div", { class: "result" });
  #links = html("section", { hidden: true });
  #viewer;
  #address;

  /**
   * @param {Viewer} viewer
   * @param {URL} address
   */
  constructor(viewer, address) {
    this.#viewer = viewer;
    this.#address = address;
    // A link to the past needs the history.
    this.#full.checked = this.#full.disabled = isPast(viewer.moment);
    const terms = html(
      "form",
      {},
      html("label", {}, "Who is it for?", this.#name),
      html("label", {}, "Expires", this.#days),
      html("label", { class: "choice" }, this.#full, "With history and downloads"),
      this.#create,
    );
    terms.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#attempt(this.#create, () => this.#createLink());
    });
    const about = html(
      "p",
      {},
      "Anyone with the link can watch this scene live and inspect its nodes. They see no other scene.",
    );
    this.content = [about, terms, this.#complaint, this.#result, this.#links];
    this.#listLinks().catch((error) => setText(this.#complaint, error.message));
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {() => Promise<void>} change
   */
  async #attempt(button, change) {
    button.disabled = true;
    setText(this.#complaint, "");
    await change()
      .then(() => this.#listLinks())
      .catch((error) => setText(this.#complaint, error.message));
    button.disabled = false;
  }

  async #createLink() {
    const days = Number(this.#days.value);
    const { id, token } = await call("POST", apiUrl("tokens"), {
      name: this.#name.value.trim(),
      access: "read",
      scenes: [this.#viewer.api.id],
      full: this.#full.checked,
      expiresAt: days > 0 ? new Date(Date.now() + days * DAY_MS) : undefined,
    });
    const { link, frame, image } = embeddings(this.#viewer, this.#address, token);
    const local = ONLY_THIS_MACHINE.test(location.hostname)
      ? ` They name ${location.hostname}, so they work on this machine only.`
      : "";
    this.#name.value = "";
    this.#result.dataset.token = id;
    this.#result.replaceChildren(
      copyable("Link", link),
      copyable("Live view for a page", frame),
      copyable("Picture for a page", image),
      html("p", {}, `Copy them now: they are not shown again.${local}`),
    );
    this.#result.querySelector("button")?.focus();
  }

  async #listLinks() {
    /** @type {NamedToken[]} */
    const tokens = await listAll((page) => apiUrl("tokens", page));
    const own = tokens.filter(({ scenes }) => scenes?.includes(this.#viewer.api.id)).reverse();
    this.#links.hidden = own.length === 0;
    this.#links.replaceChildren(html("h3", {}, "Shared with"), html("ul", {}, ...own.map((token) => this.#row(token))));
  }

  /** @param {NamedToken} token */
  #row({ id, name, access, scenes = [], full, expiresAt }) {
    const terms = [
      access === "write" && "may edit",
      full && "with history",
      scenes.length > 1 && `${scenes.length} scenes`,
      expiresAt ? `until ${WHEN.format(new Date(expiresAt))}` : "no expiry",
    ];
    const revoke = html("button", { type: "button", class: "labelled", "aria-label": `Revoke ${name}` }, "Revoke");
    revoke.addEventListener("click", () =>
      this.#attempt(revoke, async () => {
        await call("DELETE", apiUrl(`tokens/${id}`));
        if (this.#result.dataset.token === id) {
          this.#result.replaceChildren();
        }
      }),
    );
    const text = html("span", {}, html("bdi", {}, name), html("small", {}, terms.filter(Boolean).join(" · ")));
    return html("li", {}, text, revoke);
  }
}

/**
 * @param {Viewer} viewer
 * @param {URL} address
 * @param {string} share the token
 */
function embeddings(viewer, address, share) {
  const { id } = viewer.api;
  const scale = EMBEDDED_SIDE / Math.max(viewer.size.width, viewer.size.height);
  const [width, height] = [viewer.size.width, viewer.size.height].map((side) => Math.max(1, Math.round(side * scale)));
  /** @type {(more: import("../api.js").Query) => string} */
  const page = (more) =>
    `${address.origin}${address.pathname}${address.search ? `${address.search}&` : "?"}${queryText(more)}`;
  // The picture follows the clock, unless the view has been set to a time.
  const picture = sceneUrl(id, "render.png", { ...viewer.shownView, width, height, time: viewer.moment.time, share });
  return {
    link: page({ share }),
    frame: markup("iframe", { src: page({ ui: 0, share }), width, height, title: id, style: "border:0" }),
    image: markup("img", { src: picture.href, width, height, alt: id }),
  };
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function markup(tag, attributes) {
  // An element of a document without a window loads nothing.
  const element = document.implementation.createHTMLDocument().createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  return element.outerHTML;
}

/**
 * @param {string} label
 * @param {string} text
 */
function copyable(label, text) {
  const field = html("input", { readonly: true, value: text });
  const copy = html("button", { type: "button", class: "labelled" }, "Copy");
  field.addEventListener("focus", () => field.select());
  copy.addEventListener("blur", () => setText(copy, "Copy"));
  copy.addEventListener("click", async () => {
    await copyText(text);
    copy.focus();
    setText(copy, "Copied");
  });
  return html("div", { class: "copyable" }, html("label", {}, label, field), copy);
}
