import { html } from "./dom.js";

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is served over plain HTTP to another machine has only the old way.
    const field = html("textarea", { class: "unseen" }, text);
    // All outside an open dialog is inert.
    (document.querySelector("dialog:modal") ?? document.body).append(field);
    field.select();
    document.execCommand("copy");
    field.remove();
  }
}
