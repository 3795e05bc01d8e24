/** A type of its own, so that neither text from elsewhere nor a file is taken for a node. */
const NODE = "application/x-diorama-node";

/**
 * Lets a row be dragged onto another, or onto the rest of the panel for the top level.
 *
 * @param {HTMLElement} tree
 * @param {(id: string, parent: string | null) => void} dropped
 */
export function attachReparenting(tree, dropped) {
  const panel = tree.parentElement ?? tree;
  /** @type {string | undefined} */
  let dragged;
  /** @param {Event} event */
  const rowOf = ({ target }) =>
    /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(".row") : null);
  /** @param {HTMLElement | null} target */
  const mark = (target) => {
    for (const element of [panel, ...panel.querySelectorAll("[data-target]"), target]) {
      element?.toggleAttribute("data-target", element === target);
    }
  };

  tree.addEventListener("dragstart", (event) => {
    dragged = rowOf(event)?.dataset.id;
    event.dataTransfer?.setData(NODE, dragged ?? "");
  });
  panel.addEventListener("dragover", (event) => {
    const row = rowOf(event);
    if (event.dataTransfer?.types.includes(NODE) && dragged !== undefined && row?.dataset.id !== dragged) {
      event.preventDefault();
      mark(row ?? panel);
    }
  });
  panel.addEventListener("dragleave", () => mark(null));
  panel.addEventListener("drop", (event) => {
    mark(null);
    if (dragged !== undefined && event.dataTransfer?.getData(NODE) === dragged) {
      event.preventDefault();
      dropped(dragged, rowOf(event)?.dataset.id ?? null);
    }
  });
}
