import { answerOf, apiUrl, send } from "./api.js";

/**
 * @typedef {object} Session
 * @property {"none" | "read" | "write"} access
 * @property {boolean} tokenRequired
 */

const ADDRESS = apiUrl("session");
const HEADER_TEXT = /^[ -~]+$/;
/** A page asks before it reconnects, so on a dead line the question must end by itself. */
const PATIENCE_MS = 5000;

/**
 * What this browser may do.
 *
 * @returns {Promise<Session>}
 */
export async function getSession() {
  return answerOf(await send("GET", ADDRESS, undefined, {}, AbortSignal.timeout(PATIENCE_MS)));
}

/**
 * Trades a token for a cookie, or throws an error that says why not.
 *
 * @param {string} token
 */
export async function signIn(token) {
  const headers = { Authorization: `Bearer ${token}` };
  // Asking first keeps a 401 out of the console.
  const answer = HEADER_TEXT.test(token) ? await send("GET", ADDRESS, undefined, headers) : null;
  if (!answer || (await answer.json()).access === "none") {
    const wait = answer?.headers.get("Retry-After");
    throw new Error(wait ? `Too many wrong tokens. Try again in ${wait} s.` : "That is not a token of this service.");
  }
  await send("POST", ADDRESS, undefined, headers);
  if ((await getSession()).access === "none") {
    throw new Error(
      "The token is right, but the browser did not keep the cookie. Allow cookies, or open this page in its own tab.",
    );
  }
}

export async function signOut() {
  await send("DELETE", ADDRESS);
}
