// Short messages at the foot of the window.

import { ApiError } from "../api.js";
import { html } from "./dom.js";
import { iconButton } from "./icons.js";

const SHOWN_MS = { status: 3500, alert: 12_000 };
const MOST = 3;

const area = html("div", { class: "notices", "aria-live": "polite" });
document.body.append(area);

/** @param {string} text */
export function tell(text) {
  show("status", text);
}

/** @param {string} text */
export function warn(text) {
  show("alert", text);
}

/**
 * Says why something that the user asked for has failed.
 *
 * @param {unknown} error
 */
export function complain(error) {
  if (error instanceof ApiError) {
    warn(error.message);
  } else {
    warn(String(error));
    reportError(error);
  }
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
 */
function show(role, text) {
  const dismiss = iconButton("close", "Dismiss", () => notice.remove());
  const notice = html("div", { class: "notice panel", role }, html("span", {}, text), dismiss);
  const earlier = [...area.querySelectorAll(":scope > [role]")];
  for (const [i, old] of earlier.entries()) {
    if (old.role === "status" || old.textContent === text || i <= earlier.length - MOST) {
      old.remove();
    }
  }
  area.append(notice);
  setTimeout(() => notice.remove(), SHOWN_MS[role]);
}
