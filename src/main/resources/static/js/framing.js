// Whose pages are around this one.

import { ROOT } from "./api.js";

/** Whether a page of another origin is among them. */
const IS_IN_FOREIGN_FRAME = findForeignParent();

/** @type {Promise<boolean> | undefined} */
let check;

/** Whether a listed origin has framed this page. */
export async function isInListedFrame() {
  return IS_IN_FOREIGN_FRAME && isFrameTrusted();
}

/** Whether they are all of this origin, or of one that the service lists. Any other could lure a click onto a button. */
export function isFrameTrusted() {
  check ??= IS_IN_FOREIGN_FRAME ? loadsFrameCheck() : Promise.resolve(true);
  return check;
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

/**
 * The browser holds every ancestor against that page's `frame-ancestors`.
 *
 * @returns {Promise<boolean>}
 */
function loadsFrameCheck() {
  const frame = Object.assign(document.createElement("iframe"), {
    hidden: true,
    src: new URL("frame-check", ROOT).href,
  });
  return new Promise((resolve) => {
    frame.addEventListener("load", () => {
      resolve(frame.contentDocument?.title === "listed");
      frame.remove();
    });
    document.body.append(frame);
  });
}
