// Short messages at the foot of the window.

import { ApiError } from "../api.js";
import { html } from "./dom.js";
import { iconButton } from "./icons.js";
import { recall, remember } from "./preferences.js";

/** @typedef {{label: string, run(): unknown}} Action a button in a notice */

const SHOWN_MS = { status: 3500, alert: 12_000 };
const MOST = 3;
const HANDED_ON = "warnings";

const area = html("div", { class: "notices", "aria-live": "polite" });
document.body.append(area);
for (const text of JSON.parse(recall(HANDED_ON, "sessionStorage") ?? "[]")) {
  warn(text);
}
remember(HANDED_ON, null, "sessionStorage");

/** @param {string} text */
export function tell(text) {
  show("status", text);
}

/**
 * @param {string} text
 * @param {Action} [action]
 * @returns {() => void} takes the warning away
 */
export function warn(text, action) {
  return show("alert", text, action);
}

/**
 * Leaves for another page of the service, which shows the warnings that are here now.
 *
 * @param {URL} url
 */
export function leaveWithWarnings(url) {
  remember(
    HANDED_ON,
    JSON.stringify([...area.querySelectorAll("[role=alert]")].map((notice) => notice.textContent)),
    "sessionStorage",
  );
  location.assign(url);
}

/**
 * Says why something that the user asked for has failed.
 *
 * @param {unknown} error
 * @param {string} [failure] a sentence that says what has
 * @param {Action} [action]
 */
export function complain(error, failure = "", action = undefined) {
  if (!(error instanceof ApiError)) {
    reportError(error);
  }
  return warn(`${failure} ${error instanceof ApiError ? error.message : error}`.trim(), action);
}

/**
 * A bar that stays until it is removed.
 *
 * @param {string} text
 * @param {() => void} cancel
 */
export function showProgress(text, cancel) {
  const bar = html("progress", { "aria-label": text, value: 0 });
  const label = html("span", {}, text);
  const button = iconButton("close", "Cancel", cancel);
  const notice = html("div", { class: "notice panel" }, label, bar, button);
  area.append(notice);
  return {
    /** @param {number} share */
    advance(share) {
      bar.value = share;
    },
    /** @param {string} step one that can still be cancelled */
    rename(step) {
      label.textContent = step;
      bar.ariaLabel = step;
      notice.append(button);
    },
    /** @param {string} step one whose length is not known */
    wait(step) {
      label.textContent = step;
      bar.removeAttribute("value");
      button.remove();
    },
    remove: () => notice.remove(),
  };
}

/**
 * @param {"status" | "alert"} role
 * @param {string} text
 * @param {Action} [action]
 */
function show(role, text, action) {
  const dismiss = iconButton("close", "Dismiss", () => notice.remove());
  const notice = html("div", { class: "notice panel", role }, html("span", {}, text), dismiss);
  if (action) {
    const button = html("button", { type: "button", class: "labelled" }, action.label);
    button.addEventListener("click", () => {
      notice.remove();
      action.run();
    });
    dismiss.before(button);
  }
  const earlier = [...area.querySelectorAll(":scope > [role]")];
  for (const [i, old] of earlier.entries()) {
    if (old.role === "status" || old.firstChild?.textContent === text || i <= earlier.length - MOST) {
      old.remove();
    }
  }
  area.append(notice);
  setTimeout(() => notice.remove(), SHOWN_MS[role]);
  return () => notice.remove();
}
