import { ROOT } from "../api.js";
import { SHARED } from "../credential.js";
import { isFrameTrusted } from "../framing.js";
import { getSession, signIn, signOut } from "../session.js";
import { sleep } from "../timing.js";
import { find } from "./dom.js";
import { complain } from "./notices.js";

const RECHECK_MS = 2000;
const FORM = `
  <form>
    <h2 id="sign-in-title" class="brand"><img alt="">Sign in to Diorama</h2>
    <label for="sign-in-token">Token</label>
    <input id="sign-in-token" type="password" autocomplete="current-password" aria-describedby="sign-in-help" required>
    <p role="alert"></p>
    <button class="primary">Sign in</button>
    <p id="sign-in-help">Whoever runs this service has it. If they set none, the service has printed one.</p>
  </form>`;
const ENDED = `<h2 id="sign-in-title" class="brand"><img alt="">This link does not work</h2><p></p>`;
const LINK_ENDED = "It has expired or been revoked, or its scene is gone. Ask whoever gave it to you for a new one.";

let tokenRequired = false;
let access = "none";
let isTrusted = false;
/** @type {import("../session.js").NamedToken | undefined} */
let token;

const signOuts = new BroadcastChannel(`diorama.sign-out ${ROOT.pathname}`);
signOuts.onmessage = () => location.reload();

/** Whether to offer editing. */
export function mayWrite() {
  return access === "write" && isTrusted;
}

/** Whether all that keeps this user from writing is the page around this one. */
export function isHeldBackByFrame() {
  return access === "write" && !isTrusted;
}

/** Whether to offer making and revoking tokens. */
export function mayShare() {
  return mayWrite() && !token?.scenes;
}

/** The token's id, if it is for chosen scenes. */
export function scopedToken() {
  return token?.scenes ? token.id : null;
}

export function seesHistory() {
  return token?.full !== false;
}

/** Whether the service asked for a token when it was last heard from. */
export function isTokenRequired() {
  return tokenRequired;
}

/** Waits until this browser may read, asking for a token if need be. A server that is away is the caller's business. */
export async function signedIn() {
  const session = await getSession().catch((error) =>
    SHARED === null || error.mayPass ? null : endLink(error.message),
  );
  token = session ? session.token : token;
  isTrusted ||= session?.access === "write" && (await isFrameTrusted());
  tokenRequired = session?.tokenRequired ?? tokenRequired;
  access = session?.access ?? access;
  if (session?.access === "none") {
    await (SHARED === null ? askForToken() : endLink(LINK_ENDED));
    await signedIn();
  }
}

/** Signs out, in this browser's other tabs too: a stream that is open would go on without the cookie. */
export async function signOutEverywhere() {
  try {
    await signOut();
  } catch (error) {
    complain(error, "You are still signed in.");
    return;
  }
  signOuts.postMessage(null);
  location.reload();
}

/**
 * Covers the page for good.
 *
 * @param {string} reason
 * @returns {Promise<never>}
 */
function endLink(reason) {
  find(openDialog(ENDED), "p", HTMLElement).textContent = reason;
  return new Promise(() => {});
}

async function askForToken() {
  const dialog = openDialog(FORM);
  await Promise.race([submitted(dialog), signedInElsewhere(dialog)]);
  dialog.remove();
}

/**
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<void>}
 */
function submitted(dialog) {
  const field = find(dialog, "input", HTMLInputElement);
  const complaint = find(dialog, "[role=alert]", HTMLElement);
  return new Promise((resolve) => {
    dialog.addEventListener("submit", (event) => {
      event.preventDefault();
      complaint.textContent = "";
      signIn(field.value.trim()).then(resolve, (error) => {
        complaint.textContent = error.message;
        field.select();
      });
    });
  });
}

/**
 * Signing in to one tab or frame is enough for all.
 *
 * @param {HTMLDialogElement} dialog
 */
async function signedInElsewhere(dialog) {
  let granted = "none";
  while (granted === "none" && dialog.isConnected) {
    await sleep(RECHECK_MS);
    await new Promise(requestAnimationFrame);
    granted = (await getSession().catch(() => null))?.access ?? granted;
  }
}

/** @param {string} markup */
function openDialog(markup) {
  const dialog = document.createElement("dialog");
  dialog.className = "sign-in";
  dialog.setAttribute("aria-labelledby", "sign-in-title");
  dialog.innerHTML = markup;
  find(dialog, "img", HTMLImageElement).src = new URL("favicon.svg", ROOT).href;
  // Nothing behind the form works, so Escape must not close it, nor typing steer the camera.
  dialog.addEventListener("close", () => dialog.isConnected && dialog.showModal());
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
