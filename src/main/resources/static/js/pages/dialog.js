import { html, setText } from "./dom.js";

/**
 * Shows a modal form, and says whether its main button closed it.
 *
 * @param {object} form
 * @param {string} form.title
 * @param {(Node | string)[]} form.content
 * @param {string} [form.accept] the main button's text; without it the form can only be closed
 * @param {string} [form.kind] a class for the style sheet
 * @param {() => Promise<void>} [form.submit] if it fails, the form stays open and says why
 * @returns {Promise<boolean>}
 */
export function ask({ title, content, accept, kind = "", submit }) {
  const cancel = html("button", { type: "button", autofocus: kind === "danger" }, accept ? "Cancel" : "Close");
  const main = accept ? [html("button", { class: "primary", value: "accepted" }, accept)] : [];
  const form = html("form", { method: "dialog" }, html("h2", {}, title), ...content, html("menu", {}, cancel, ...main));
  const dialog = html("dialog", { class: `sheet ${kind}`, "aria-label": title, closedby: "any" }, form);
  cancel.addEventListener("click", () => dialog.close());
  if (submit) {
    const complaint = html("p", { role: "alert" });
    form.lastElementChild?.before(complaint);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      submit().then(
        () => dialog.close("accepted"),
        (error) => setText(complaint, error.message),
      );
    });
  }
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
