import { html, setAttributes, setText } from "../pages/dom.js";
import { draftField } from "../panels/draft-field.js";
import { typedNumber } from "../panels/numbers.js";

/** @typedef {string | number | boolean} Scalar */

/**
 * @typedef {object} Control
 * @property {string} id
 * @property {"slider" | "number" | "checkbox" | "select" | "text" | "color" | "button" | "readout"} type
 * @property {string} [label]
 * @property {string} [group]
 * @property {Scalar} [value]
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step]
 * @property {Scalar[]} [options]
 */

/** A slider without a step has at least this many. */
const FEWEST_STEPS = 100;

let rowCount = 0;

/** One control in the panel. What a person is dragging or has typed is never replaced by what the server says. */
export class ControlRow {
  #label = html("label", { dir: "auto" });
  #reading = html("output", { "aria-live": "off" });
  #complaint = html("p", { role: "alert" });
  #field;
  #control;
  #writes;
  #typed;
  #isDragged = false;
  #writtenAt = 0;
  #options = "";

  /**
   * @param {Control} control its type stays
   * @param {import("./writes.js").ControlWrites} writes
   */
  constructor(control, writes) {
    const { type } = control;
    this.#typed = typedField(control, (value) => this.#send(value, true));
    const field = /** @type {ReturnType<typeof fieldFor>} */ (this.#typed?.element ?? fieldFor(type));
    this.type = type;
    this.#field = field;
    this.#control = control;
    this.#writes = writes;
    field.id = this.#label.htmlFor = `control-${++rowCount}`;
    const parts = type === "button" ? [field] : [this.#label, field, ...(type === "slider" ? [this.#reading] : [])];
    this.element = html("div", { class: "control", "data-type": type }, ...parts, this.#complaint);
    if (type === "button") {
      field.addEventListener("click", () => this.#send(undefined, true));
    } else if (this.#typed) {
      field.addEventListener("keydown", () => this.#complain(""));
    } else {
      this.#listenToChoosing();
    }
  }

  /**
   * @param {Control} control
   * @param {boolean} isEnabled
   * @param {number} readAt when it was asked for
   */
  show(control, isEnabled, readAt) {
    const { id, type, label, min, max, step, options } = control;
    const field = this.#field;
    this.#control = control;
    setText(type === "button" ? field : this.#label, label || id);
    setAttributes(field, { disabled: type !== "readout" && !isEnabled });
    if (this.#typed) {
      setAttributes(field, { "aria-label": label || id });
    }
    if (type === "slider") {
      const usual = 10 ** Math.floor(Math.log10(((max ?? 1) - (min ?? 0)) / FEWEST_STEPS));
      setAttributes(field, { min, max, step: step ?? usual });
    }
    if (options && JSON.stringify(options) !== this.#options) {
      this.#options = JSON.stringify(options);
      field.replaceChildren(...options.map((option) => html("option", {}, String(option))));
    }
    this.#isDragged &&= isEnabled;
    if (readAt >= this.#writtenAt && !this.#isDragged && !this.#writes.isPending(id)) {
      this.#showValue();
    }
  }

  #showValue() {
    const { type, value, options } = this.#control;
    const field = this.#field;
    const text = String(value ?? "");
    if (this.#typed) {
      this.#typed.show(value);
    } else if (field instanceof HTMLSelectElement) {
      const index = value === undefined ? -1 : (options?.indexOf(value) ?? -1);
      // Setting it again would move the highlight in an open list.
      if (field.selectedIndex !== index) {
        field.selectedIndex = index;
      }
    } else if (field instanceof HTMLInputElement && type === "checkbox") {
      field.checked = value === true;
    } else if (field instanceof HTMLInputElement && field.value !== text) {
      field.value = text;
    } else if (type === "readout") {
      setText(field, text || "–");
    }
    setText(this.#reading, text);
  }

  #listenToChoosing() {
    const field = this.#field;
    const isDragged = this.type === "slider" || this.type === "color";
    field.addEventListener("input", () => {
      setText(this.#reading, field.value);
      if (isDragged) {
        this.#isDragged = true;
        this.#send(this.#entered(), false);
      }
    });
    field.addEventListener("change", () => {
      this.#isDragged = false;
      this.#send(this.#entered(), true);
    });
    // A drag that ends where it began raises no change.
    for (const ending of this.type === "slider" ? ["pointerup", "pointercancel", "blur"] : ["blur"]) {
      field.addEventListener(ending, () => {
        this.#isDragged = false;
      });
    }
  }

  #entered() {
    const field = this.#field;
    if (field instanceof HTMLSelectElement) {
      return this.#control.options?.[field.selectedIndex];
    }
    if (field instanceof HTMLInputElement && this.type === "checkbox") {
      return field.checked;
    }
    return this.type === "slider" ? Number(field.value) : field.value;
  }

  /**
   * @param {unknown} value
   * @param {boolean} durable
   * @returns {Promise<boolean>} whether it was written
   */
  #send(value, durable) {
    return new Promise((resolve) => {
      const ended = (/** @type {Error | null} */ error) => {
        this.#writtenAt = performance.now();
        this.#complain(error?.message ?? "");
        if (error) {
          this.#showValue();
        }
        resolve(error === null);
      };
      this.#writes.add({ id: this.#control.id, value, durable, ended });
    });
  }

  /** @param {string} text */
  #complain(text) {
    setText(this.#complaint, text);
    setAttributes(this.#field, { "aria-invalid": text !== "" && "true" });
  }
}

/**
 * @param {Control} control
 * @param {import("../panels/draft-field.js").Writer<Scalar | undefined>} write
 */
function typedField({ type, id, label }, write) {
  const parse = type === "number" ? typedNumber : String;
  return type === "number" || type === "text"
    ? draftField(label || id, write, { format: (value) => String(value ?? ""), parse })
    : null;
}

/** @param {Control["type"]} type */
function fieldFor(type) {
  switch (type) {
    case "button":
      return html("button", { type: "button", class: "labelled", dir: "auto" });
    case "readout":
      return html("output", { "aria-live": "off", dir: "auto" });
    case "select":
      return html("select");
    default:
      return html("input", { type: type === "slider" ? "range" : type, autocomplete: "off" });
  }
}
