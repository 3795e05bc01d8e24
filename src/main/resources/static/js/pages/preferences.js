// Choices that outlast the page. A browser may deny all storage, above all to a frame; they then last for the visit.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`diorama.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`diorama.${name}`, value);
  } catch {}
}
