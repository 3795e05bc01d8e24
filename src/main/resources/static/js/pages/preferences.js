// Choices that outlast the page. A browser may deny all storage, above all to a frame; they then last for the visit.

/** @typedef {"localStorage" | "sessionStorage"} Shelf the second is this tab's alone */

/**
 * @param {string} name
 * @param {Shelf} shelf
 */
export function recall(name, shelf = "localStorage") {
  try {
    return window[shelf].getItem(`diorama.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | null} value null forgets it
 * @param {Shelf} shelf
 */
export function remember(name, value, shelf = "localStorage") {
  try {
    value === null ? window[shelf].removeItem(`diorama.${name}`) : window[shelf].setItem(`diorama.${name}`, value);
  } catch {}
}
