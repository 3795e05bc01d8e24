// The token that this page sends by itself, where a cookie cannot stand for it.

/** The token in the page's address, or null. */
export const SHARED = new URLSearchParams(location.search).get("share");

let held = SHARED === null ? null : encodeURIComponent(SHARED);

/**
 * Keeps a token for as long as the page lives.
 *
 * @param {string} token
 */
export function holdToken(token) {
  held = token;
}

/** @returns {Record<string, string>} */
export function tokenHeaders() {
  return held === null ? {} : { Authorization: `Bearer ${held}` };
}

/** A WebSocket takes no headers. */
export function tokenProtocols() {
  // A subprotocol's name cannot hold brackets, which encodeURIComponent leaves.
  const escaped = encodeURIComponent(held ?? "")
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");
  return held === null ? [] : ["diorama", `bearer.${escaped}`];
}
