import { ROOT } from "./api.js";

/**
 * @typedef {object} Session
 * @property {"none" | "read" | "write"} access
 * @property {boolean} tokenRequired
 */

const ADDRESS = new URL("api/v1/session", ROOT);
const HEADER_TEXT = /^[ -~]+$/;

/** What this browser may do. */
export async function getSession() {
  return /** @type {Promise<Session>} */ ((await call("GET")).json());
}

/**
 * Trades a token for a cookie, or throws an error that says why not.
 *
 * @param {string} token
 */
export async function signIn(token) {
  const headers = { Authorization: `Bearer ${token}` };
  // Asking first keeps a 401 out of the console.
  const answer = HEADER_TEXT.test(token) ? await call("GET", headers) : null;
  if (!answer || (await answer.json()).access === "none") {
    const wait = answer?.headers.get("Retry-After");
    throw new Error(wait ? `Too many wrong tokens. Try again in ${wait} s.` : "That is not a token of this service.");
  }
  await call("POST", headers);
  if ((await getSession()).access === "none") {
    throw new Error(
      "The token is right, but the browser did not keep the cookie. Allow cookies, or open this page in its own tab.",
    );
  }
}

export async function signOut() {
  await call("DELETE");
}

/**
 * @param {string} method
 * @param {Record<string, string>} headers
 */
async function call(method, headers = {}) {
  const response = await fetch(ADDRESS, { method, headers }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (!response.ok) {
    const problem = await response.json().catch(() => null);
    throw new Error(problem?.detail ?? `The server answered ${response.status}.`);
  }
  return response;
}
