import { answerOf, apiUrl, ROOT, send } from "./api.js";
import { holdToken, SHARED } from "./credential.js";
import { isInListedFrame } from "./framing.js";

/**
 * @typedef {object} NamedToken
 * @property {string} id
 * @property {string} name
 * @property {"read" | "write"} access
 * @property {string[]} [scenes]
 * @property {boolean} [full]
 * @property {string} [expiresAt]
 */

/**
 * @typedef {object} Session
 * @property {"none" | "read" | "write"} access
 * @property {boolean} tokenRequired
 * @property {NamedToken} [token]
 */

const ADDRESS = apiUrl("session");
const HEADER_TEXT = /^[ -~]+$/;
/** A page asks before it reconnects, so on a dead line the question must end by itself. */
const PATIENCE_MS = 5000;

/**
 * What this browser may do on this page.
 *
 * @returns {Promise<Session>}
 */
export async function getSession() {
  // As `share`, so that the service refuses a token that must not stand in an address.
  const url = apiUrl("session", { share: SHARED });
  const session = await answerOf(await send("GET", url, undefined, {}, AbortSignal.timeout(PATIENCE_MS)));
  return opensThisPage(session) ? session : { ...session, access: "none" };
}

/** @param {Session} session */
function opensThisPage({ token }) {
  const [page, scene] = location.pathname.slice(ROOT.pathname.length).split("/");
  return page !== "view" || (token?.scenes?.includes(decodeURIComponent(scene)) ?? true);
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
  const session = await answer?.json();
  if (!session || session.access === "none") {
    const wait = answer?.headers.get("Retry-After");
    throw new Error(wait ? `Too many wrong tokens. Try again in ${wait} s.` : "That is not a token of this service.");
  }
  if (!opensThisPage(session)) {
    throw new Error("That token is for other scenes.");
  }
  await send("POST", ADDRESS, undefined, headers);
  if ((await getSession()).access !== "none") {
    return;
  }
  if (!(await isInListedFrame())) {
    throw new Error(
      "The token is right, but the browser did not keep the cookie. Allow cookies, or open this page in its own tab.",
    );
  }
  holdToken(token);
}

export async function signOut() {
  await send("DELETE", ADDRESS);
}
