import { html } from "../pages/dom.js";
import { complain } from "../pages/notices.js";

/** @import { Entry } from "./zip.js" */

/**
 * Takes files and folders that are dropped anywhere on the page.
 *
 * @param {() => string | null} invitation what a drop would do, or null while none is taken
 * @param {(entries: Entry[], event: DragEvent) => Promise<void>} dropped
 */
export function acceptDrops(invitation, dropped) {
  const veil = html("div", { class: "drop-veil", hidden: true });
  document.body.append(veil);
  window.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      // Even a file that is not taken must not replace the page.
      event.preventDefault();
      veil.dataset.text = invitation() ?? "";
      veil.hidden = !veil.dataset.text;
      event.dataTransfer.dropEffect = veil.hidden ? "none" : "copy";
    }
  });
  window.addEventListener("dragleave", (event) => {
    veil.hidden ||= event.relatedTarget === null;
  });
  // A drag that is called off may end without a word. No pointer events come while it lasts.
  window.addEventListener("pointermove", () => {
    veil.hidden = true;
  });
  window.addEventListener("drop", (event) => {
    veil.hidden = true;
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      if (invitation()) {
        entriesOf(event.dataTransfer)
          .then((entries) => dropped(entries, event))
          .catch(complain);
      }
    }
  });
}

/**
 * Opens the browser's file picker.
 *
 * @returns {Promise<Entry[]>}
 */
export function chooseFiles() {
  const picker = html("input", { type: "file", multiple: true });
  picker.click();
  return new Promise((resolve) => {
    for (const type of ["change", "cancel"]) {
      picker.addEventListener(type, () => resolve([...(picker.files ?? [])].map(entryOf)));
    }
  });
}

/** @param {File} file */
function entryOf(file) {
  return { path: file.name, file };
}

/** @param {DataTransfer} transfer */
async function entriesOf(transfer) {
  const tops = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const files = [...transfer.files];
  return tops.some((top) => top.isDirectory) ? (await Promise.all(tops.map(walk))).flat() : files.map(entryOf);
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Entry[]>}
 */
async function walk(entry) {
  if (entry.name.startsWith(".")) {
    return [];
  }
  if (entry.isFile) {
    const file = await new Promise((done, failed) => /** @type {FileSystemFileEntry} */ (entry).file(done, failed));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} a folder is read in batches */
    const batch = await new Promise((done, failed) => reader.readEntries(done, failed));
    if (batch.length === 0) {
      return found.flat();
    }
    found.push(...(await Promise.all(batch.map(walk))));
  }
}
