import { html } from "./dom.js";

/**
 * Shows a modal form, and says whether its main button closed it.
 *
 * @param {object} form
 * @param {string} form.title
 * @param {(Node | string)[]} form.content
 * @param {string} [form.accept] the main button's text; without it the form can only be closed
 * @param {string} [form.kind] a class for the style sheet
 * @returns {Promise<boolean>}
 */
export function ask({ title, content, accept, kind = "" }) {
  const cancel = html("button", { type: "button", autofocus: kind === "danger" }, accept ? "Cancel" : "Close");
  const main = accept ? [html("button", { class: "primary", value: "accepted" }, accept)] : [];
  const form = html("form", { method: "dialog" }, html("h2", {}, title), ...content, html("menu", {}, cancel, ...main));
  const dialog = html("dialog", { class: `sheet ${kind}`, "aria-label": title, closedby: "any" }, form);
  cancel.addEventListener("click", () => dialog.close());
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTop = 0;
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "accepted");
    });
  });
}
