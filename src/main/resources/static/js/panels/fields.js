// The inspector's controls. Each shows a value and, if it has somewhere to write to, lets it be changed.

import { parseExactly } from "../api.js";
import { hexOf } from "../color.js";
import { html, setAttributes, setText } from "../pages/dom.js";
import { warn } from "../pages/notices.js";
import { shortNumber, typedNumber } from "./numbers.js";

/**
 * @template T
 * @typedef {{element: HTMLElement, show(value: T): void}} Field
 */

/**
 * @template T
 * @typedef {((value: T) => void) | null} Writer
 */

/**
 * Text that is being typed is not overwritten by what the scene says. Enter or leaving the field writes it, and Escape
 * drops it.
 *
 * @param {string} label
 * @param {((text: string) => string | undefined | void) | null} write may answer with what is wrong
 * @param {{placeholder?: string, lines?: boolean}} options
 * @returns {Field<string>}
 */
export function textField(label, write, { placeholder = "", lines = false } = {}) {
  if (!write) {
    const element = html("span", { class: lines ? "value lines" : "value", role: "group", "aria-label": label });
    return { element, show: (text) => setText(element, text || "–") };
  }
  const attributes = { "aria-label": label, placeholder, spellcheck: "false", autocomplete: "off" };
  const element = lines ? html("textarea", attributes) : html("input", attributes);
  let [known, isTyped] = ["", false];
  const reset = () => {
    isTyped = false;
    setAttributes(element, { "aria-invalid": null });
    if (element.value !== known) {
      element.value = known;
    }
  };
  const commit = () => {
    const problem = isTyped && element.value !== known ? write(element.value) : undefined;
    isTyped = Boolean(problem);
    setAttributes(element, { "aria-invalid": problem ? "true" : null });
    if (problem) {
      warn(problem);
    }
  };
  element.addEventListener("input", () => {
    isTyped = true;
  });
  element.addEventListener("blur", commit);
  /** @type {HTMLElement} */ (element).addEventListener("keydown", ({ key, ctrlKey, metaKey, isComposing }) => {
    if (key === "Escape") {
      reset();
      element.blur();
    } else if (key === "Enter" && !isComposing && (!lines || ctrlKey || metaKey)) {
      element.blur();
    }
  });
  return {
    element,
    show(text) {
      // A field that has the focus keeps its selection while its node moves.
      if (!isTyped && (document.activeElement !== element || element.value === "")) {
        known = text;
        reset();
      }
    },
  };
}

/**
 * @param {string} label
 * @param {Writer<number | null>} write is given null for an emptied field
 * @param {string} [unset] what an empty field means; without it, one is refused
 * @returns {Field<number | undefined>}
 */
export function numberField(label, write, unset) {
  /** @param {string} text */
  const parse = (text) => {
    const value = unset && text.trim() === "" ? null : typedNumber(text);
    return Number.isNaN(value) ? `${label} must be a number.` : write?.(value);
  };
  const { element, show } = textField(label, write && parse, { placeholder: unset });
  element.addEventListener("focus", () => element instanceof HTMLInputElement && element.select());
  return { element, show: (value) => show(value === undefined ? "" : shortNumber(value)) };
}

/**
 * @param {string} label
 * @param {Writer<number[]>} write
 * @returns {Field<number[]>}
 */
export function vectorField(label, write) {
  let known = [0, 0, 0];
  const parts = [..."XYZ"].map((axis, i) => {
    /** @param {number | null} value */
    const writePart = (value) => {
      known = known.with(i, value ?? 0);
      write?.(known);
    };
    return numberField(`${label} ${axis}`, write && writePart);
  });
  return {
    element: html("div", { class: "vector" }, ...parts.map((part) => part.element)),
    show(vector) {
      known = vector;
      for (const [i, part] of parts.entries()) {
        part.show(vector[i]);
      }
    },
  };
}

/**
 * @param {string} label
 * @param {Writer<string | null>} write
 * @param {string} unset
 * @returns {Field<string | number[] | undefined>}
 */
export function colorField(label, write, unset) {
  const text = textField(label, write && ((typed) => write(typed.trim() || null)), { placeholder: unset });
  const picker = html("input", { type: "color", "aria-label": `Pick: ${label}` });
  picker.addEventListener("change", () => write?.(picker.value));
  const swatch = html("span", { class: "swatch" }, ...(write ? [picker] : []));
  return {
    element: html("div", { class: "color" }, swatch, text.element),
    show(color) {
      const hex = color === undefined ? "" : hexOf(color);
      text.show(hex);
      swatch.style.background = hex;
      if (document.activeElement !== picker) {
        picker.value = hex || "#cccccc";
      }
    },
  };
}

/**
 * @param {string} label
 * @param {Writer<boolean>} write
 * @returns {Field<boolean | undefined>}
 */
export function checkField(label, write) {
  if (!write) {
    const { element, show } = textField(label, null);
    return { element, show: (value) => show(value === undefined ? "" : value ? "yes" : "no") };
  }
  const element = html("input", { type: "checkbox", "aria-label": label });
  element.addEventListener("change", () => write(element.checked));
  return { element, show: (value) => Object.assign(element, { checked: value === true }) };
}

/**
 * @param {string} label
 * @param {Writer<string | null>} write
 * @param {string} unset what no choice means
 * @param {string[]} choices
 * @returns {Field<string | undefined>}
 */
export function choiceField(label, write, unset, choices) {
  if (!write) {
    const { element, show } = textField(label, null);
    return { element, show: (value) => show(value ?? unset) };
  }
  const options = ["", ...choices].map((value) => html("option", { value }, value || unset));
  const element = html("select", { "aria-label": label }, ...options);
  element.addEventListener("change", () => write(element.value || null));
  return {
    element,
    show(value = "") {
      // Setting even the same value would move the mark in an open list.
      if (element.value !== value) {
        element.value = value;
      }
    },
  };
}

/**
 * @param {string} label
 * @param {Writer<unknown>} write
 * @returns {Field<unknown>}
 */
export function jsonField(label, write) {
  /** @param {string} text */
  const parse = (text) => {
    try {
      return write?.(text.trim() === "" ? null : parseExactly(text));
    } catch (error) {
      return `${label} must be JSON. ${error instanceof Error ? error.message : ""}`;
    }
  };
  const { element, show } = textField(label, write && parse, { placeholder: "Any JSON", lines: true });
  return { element, show: (value) => show(JSON.stringify(value, null, 2) ?? "") };
}

/**
 * @param {string} label
 * @param {number} columns
 * @returns {Field<number[] | undefined>} takes its numbers column by column
 */
export function tableField(label, columns) {
  const element = html("div", { class: "table", style: `--columns:${columns}`, role: "group", "aria-label": label });
  return {
    element,
    show(numbers = []) {
      const rows = numbers.length / columns;
      if (element.children.length !== numbers.length) {
        element.replaceChildren(...numbers.map(() => html("span")));
      }
      for (const [i, cell] of [...element.children].entries()) {
        const value = numbers[(i % columns) * rows + Math.floor(i / columns)];
        setText(cell, shortNumber(value));
        setAttributes(cell, { title: value });
      }
    },
  };
}
