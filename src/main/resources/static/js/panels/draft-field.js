import { html, setAttributes, setText } from "../pages/dom.js";
import { warn } from "../pages/notices.js";

/**
 * @template T
 * @typedef {{element: HTMLElement, show(value: T): void}} Field
 */

/**
 * Is given the new value, and the one that was shown when the typing began. It answers with whether it was written.
 *
 * @template T
 * @typedef {((value: T, seen: T) => Promise<boolean>) | null} Writer
 */

/**
 * @template T
 * @typedef {object} TextForm
 * @property {(value: T) => string} format
 * @property {(text: string, seen: T) => T} parse throws a SyntaxError that says what is wrong
 * @property {string} [placeholder]
 * @property {"word" | "prose" | "code"} [kind] In prose Shift+Enter starts a new line. In code Enter does, and Ctrl+Enter writes
 */

/**
 * A field that follows the scene until it is typed in. The draft then stays until it has been written, which Enter or
 * leaving the field asks for, or until Escape drops it.
 *
 * @template T
 * @param {string} label
 * @param {Writer<T>} write
 * @param {TextForm<T>} form
 * @returns {Field<T>}
 */
export function draftField(label, write, { format, parse, placeholder = "", kind = "word" }) {
  if (!write) {
    const element = html("span", { class: `value ${kind}`, role: "group", "aria-label": label });
    return { element, show: (value) => setText(element, format(value) || "–") };
  }
  const attributes = { "aria-label": label, placeholder, spellcheck: "false", autocomplete: "off" };
  const element =
    kind === "word" ? html("input", attributes) : html("textarea", { ...attributes, class: kind, rows: 1 });
  /** @type {T} */
  let newest;
  /** @type {{seen: T, sent?: string} | null} */
  let draft = null;
  let dismissWarning = () => {};

  /** @param {boolean} isRefused */
  const mark = (isRefused) => {
    setAttributes(element, { "aria-invalid": isRefused && "true", "data-draft": draft !== null });
    if (!isRefused) {
      dismissWarning();
    }
  };
  const drop = () => {
    draft = null;
    mark(false);
    replaceText(element, format(newest));
  };
  const commit = async () => {
    const [held, text] = [draft, element.value];
    if (!held || held.sent === text) {
      return;
    }
    if (text === format(held.seen) && held.sent === undefined) {
      drop();
      return;
    }
    let value;
    try {
      value = parse(text, held.seen);
    } catch (error) {
      dismissWarning = warn(`${label} ${/** @type {Error} */ (error).message}`);
      mark(true);
      return;
    }
    const { seen } = held;
    Object.assign(held, { seen: value, sent: text });
    const isWritten = await write(value, seen);
    if (held === draft && held.sent === text) {
      draft = isWritten ? (element.value === text ? null : { seen: value }) : { seen };
      mark(!isWritten);
    }
  };

  element.addEventListener("input", () => {
    draft ??= { seen: newest };
    mark(false);
  });
  element.addEventListener("blur", commit);
  /** @type {HTMLElement} */ (element).addEventListener("keydown", (event) => {
    const isBreak = { word: false, prose: event.shiftKey, code: !event.ctrlKey && !event.metaKey }[kind];
    if (event.key === "Escape") {
      drop();
      element.blur();
    } else if (event.key === "Enter" && !event.isComposing && !isBreak) {
      event.preventDefault();
      element.blur();
    }
  });
  return {
    element,
    show(value) {
      newest = value;
      if (!draft) {
        replaceText(element, format(value));
      }
    },
  };
}

/**
 * Keeps the cursor where it is, or all selected if it was.
 *
 * @param {HTMLInputElement | HTMLTextAreaElement} element
 * @param {string} text
 */
function replaceText(element, text) {
  const { value, selectionStart: start, selectionEnd: end } = element;
  if (value !== text) {
    element.value = text;
    if (document.activeElement === element) {
      element.setSelectionRange(start, start === 0 && end === value.length ? text.length : end);
    }
  }
  element.style.setProperty("--characters", String(text.length));
  element.style.setProperty("--lines", String(text.split("\n").length));
}
