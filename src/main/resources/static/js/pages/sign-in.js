import { ROOT } from "../api.js";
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

let tokenRequired = false;
let access = "none";

const signOuts = new BroadcastChannel(`diorama.sign-out ${ROOT.pathname}`);
signOuts.onmessage = () => location.reload();

const isInForeignFrame = findForeignParent();

/**
 * Whether to offer editing. Never in another site's frame, since that site could lure a click onto any button.
 */
export function mayWrite() {
  return access === "write" && !isInForeignFrame;
}

function findForeignParent() {
  /** @type {Window} */
  let frame = window;
  // A frame's element is kept from it by a parent of another origin.
  while (frame.frameElement) {
    frame = frame.parent;
  }
  return frame !== frame.parent;
}

/** Whether the service asked for a token when it was last heard from. */
export function isTokenRequired() {
  return tokenRequired;
}

/** Waits until this browser may read, asking for a token if need be. A server that is away is the caller's business. */
export async function signedIn() {
  const session = await getSession().catch(() => null);
  tokenRequired = session?.tokenRequired ?? tokenRequired;
  access = session?.access ?? access;
  if (session?.access === "none") {
    await askForToken();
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

async function askForToken() {
  const dialog = openForm();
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

function openForm() {
  const dialog = document.createElement("dialog");
  dialog.className = "sign-in";
  dialog.setAttribute("aria-labelledby", "sign-in-title");
  dialog.innerHTML = FORM;
  find(dialog, "img", HTMLImageElement).src = new URL("favicon.svg", ROOT).href;
  // Nothing behind the form works, so Escape must not close it, nor typing steer the camera.
  dialog.addEventListener("close", () => dialog.isConnected && dialog.showModal());
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
