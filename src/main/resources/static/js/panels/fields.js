// The inspector's controls. Each shows a value and, if it has somewhere to write to, lets it be changed.

import { parseExactly } from "../api.js";
import { hexOf, withAlphaOf } from "../color.js";
import { html, setAttributes, setText } from "../pages/dom.js";
import { draftField } from "./draft-field.js";
import { shortNumber, typedNumber } from "./numbers.js";

/** @import { Field, Writer } from "./draft-field.js" */

/** With a longer number than this, a vector's three fields do not fit side by side. */
const LONGEST_BESIDE = 7;
const TAG = /\s*(?:("(?:[^"\\]|\\.)*")\s*|([^,]*))(?:,|$)/gy;

/**
 * @param {string} label
 * @param {Writer<string | null | undefined>} write is given null for an emptied field
 * @param {string} [placeholder]
 * @returns {Field<string | null | undefined>}
 */
export function textField(label, write, placeholder) {
  return draftField(label, write, {
    format: (text) => text ?? "",
    parse: (text) => text || null,
    placeholder,
    kind: "prose",
  });
}

/**
 * Tags are parted by commas. One that holds a comma is in quotes, as in JSON.
 *
 * @param {string} label
 * @param {Writer<string[] | undefined>} write
 * @returns {Field<string[] | undefined>}
 */
export function tagsField(label, write) {
  return draftField(label, write, {
    format: (tags = []) =>
      tags.map((tag) => (/^["\s]|\s$|[,\p{Cc}]/u.test(tag) ? JSON.stringify(tag) : tag)).join(", "),
    parse(text) {
      const tags = [...text.matchAll(TAG)].flatMap(([, quoted, bare]) => (quoted ? json(quoted) : bare.trim() || []));
      return tags.length > 0 ? tags : undefined;
    },
  });
}

/**
 * @param {string} label
 * @param {Writer<number | null | undefined>} write is given null for an emptied field
 * @param {string} [unset] what an empty field means; without it, one is refused
 * @returns {Field<number | null | undefined>}
 */
export function numberField(label, write, unset) {
  const field = draftField(label, write, {
    format: (value) => (typeof value === "number" ? shortNumber(value) : ""),
    parse: (text) => (unset && text.trim() === "" ? null : typedNumber(text)),
    placeholder: unset,
  });
  const { element } = field;
  element.addEventListener("focus", () => element instanceof HTMLInputElement && element.select());
  return field;
}

/**
 * @param {string} label
 * @param {((axis: number, value: number) => Promise<boolean>) | null} write
 * @returns {Field<number[]>}
 */
export function vectorField(label, write) {
  const parts = [..."XYZ"].map((name, axis) =>
    numberField(`${label} ${name}`, write && ((value) => write(axis, value ?? 0))),
  );
  const element = html("div", { class: "vector" }, ...parts.map((part) => part.element));
  return {
    element,
    show(vector) {
      // It never goes back, or the fields of a moving node would jump about.
      if (vector.some((part) => shortNumber(part).length > LONGEST_BESIDE)) {
        element.classList.add("stacked");
      }
      for (const [axis, part] of parts.entries()) {
        part.show(vector[axis]);
      }
    },
  };
}

/**
 * A new colour keeps the old one's alpha, unless it has its own.
 *
 * @param {string} label
 * @param {Writer<string | number[] | null | undefined>} write
 * @param {string} unset
 * @returns {Field<string | number[] | null | undefined>}
 */
export function colorField(label, write, unset) {
  /** @type {string | number[] | null | undefined} */
  let shown;
  const text = draftField(label, write, {
    format: (color) => (color ? hexOf(color) : ""),
    parse: (typed, seen) => (typed.trim() ? withAlphaOf(seen, typed.trim()) : null),
    placeholder: unset,
  });
  const picker = html("input", { type: "color", "aria-label": `Pick: ${label}` });
  picker.addEventListener("change", () => write?.(withAlphaOf(shown, picker.value), shown));
  const swatch = html("span", { class: "swatch" }, ...(write ? [picker] : []));
  return {
    element: html("div", { class: "color" }, swatch, text.element),
    show(color) {
      shown = color;
      text.show(color);
      swatch.style.background = color ? hexOf(color) : "";
      if (document.activeElement !== picker) {
        picker.value = color ? hexOf(color).slice(0, 7) : "#cccccc";
      }
    },
  };
}

/**
 * @param {string} label
 * @param {((on: boolean) => unknown) | null} write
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
 * @param {((choice: string | null) => unknown) | null} write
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
  return draftField(label, write, {
    format: (value) => JSON.stringify(value, null, 2)?.replace(/\[\s+[-\d][-+\de.,\s]*\n\s*]/g, inOneLine) ?? "",
    parse: (text) => (text.trim() === "" ? undefined : (json(text) ?? undefined)),
    placeholder: "Any JSON",
    kind: "code",
  });
}

/** @param {string} numbers an array that takes a line for each */
function inOneLine(numbers) {
  return numbers.replace(/\s+/g, "").replaceAll(",", ", ");
}

/** @param {string} text */
function json(text) {
  try {
    return parseExactly(text);
  } catch (error) {
    throw new SyntaxError(`must be JSON. ${/** @type {Error} */ (error).message}`);
  }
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
