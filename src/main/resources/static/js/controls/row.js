import { html, setAttributes, setText } from "../pages/dom.js";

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
  #hasDraft = false;
  #writtenAt = 0;
  #options = "";

  /**
   * @param {Control} control its type stays
   * @param {import("./writes.js").ControlWrites} writes
   */
  constructor(control, writes) {
    const { type } = control;
    const field = fieldFor(type);
    this.type = type;
    this.#field = field;
    this.#control = control;
    this.#writes = writes;
    field.id = this.#label.htmlFor = `control-${++rowCount}`;
    const parts = type === "button" ? [field] : [this.#label, field, ...(type === "slider" ? [this.#reading] : [])];
    this.element = html("div", { class: "control", "data-type": type }, ...parts, this.#complaint);
    if (type === "button") {
      field.addEventListener("click", () => this.#send(undefined, true));
    } else if (type === "number" || type === "text") {
      this.#listenToTyping();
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
    if (type === "slider" || type === "number") {
      const usual = type === "slider" ? 10 ** Math.floor(Math.log10(((max ?? 1) - (min ?? 0)) / FEWEST_STEPS)) : "any";
      setAttributes(field, { min, max, step: step ?? usual });
    }
    if (options && JSON.stringify(options) !== this.#options) {
      this.#options = JSON.stringify(options);
      field.replaceChildren(...options.map((option) => html("option", {}, String(option))));
    }
    this.#hasDraft &&= isEnabled;
    if (readAt >= this.#writtenAt && !this.#hasDraft && !this.#writes.isPending(id)) {
      this.#showValue();
    }
  }

  #showValue() {
    const { type, value, options } = this.#control;
    const field = this.#field;
    const text = String(value ?? "");
    if (field instanceof HTMLSelectElement) {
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
        this.#hasDraft = true;
        this.#send(this.#entered(), false);
      }
    });
    field.addEventListener("change", () => {
      this.#hasDraft = false;
      this.#send(this.#entered(), true);
    });
    // A drag that ends where it began raises no change.
    for (const ending of this.type === "slider" ? ["pointerup", "pointercancel", "blur"] : ["blur"]) {
      field.addEventListener(ending, () => {
        this.#hasDraft = false;
      });
    }
  }

  #listenToTyping() {
    const field = /** @type {HTMLInputElement} */ (this.#field);
    const commit = () => {
      if (!this.#hasDraft) {
        return;
      }
      if (this.type === "number" && Number.isNaN(field.valueAsNumber)) {
        this.#complain("That is not a number.");
      } else {
        this.#hasDraft = false;
        this.#send(this.#entered(), true);
      }
    };
    field.addEventListener("input", () => {
      this.#hasDraft = true;
    });
    field.addEventListener("change", commit);
    field.addEventListener("blur", commit);
    field.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) {
        commit();
      } else if (key === "Escape") {
        this.#hasDraft = false;
        this.#complain("");
        this.#showValue();
      }
    });
  }

  #entered() {
    const field = this.#field;
    if (field instanceof HTMLSelectElement) {
      return this.#control.options?.[field.selectedIndex];
    }
    if (field instanceof HTMLInputElement && this.type === "checkbox") {
      return field.checked;
    }
    return this.type === "slider" || this.type === "number" ? Number(field.value) : field.value;
  }

  /**
   * @param {unknown} value
   * @param {boolean} durable
   */
  #send(value, durable) {
    const ended = (/** @type {Error | null} */ error) => {
      this.#writtenAt = performance.now();
      this.#complain(error?.message ?? "");
      if (error && (this.type === "number" || this.type === "text")) {
        this.#hasDraft = true;
      } else if (error) {
        this.#showValue();
      }
    };
    this.#writes.add({ id: this.#control.id, value, durable, ended });
  }

  /** @param {string} text */
  #complain(text) {
    setText(this.#complaint, text);
    setAttributes(this.#field, { "aria-invalid": text !== "" && "true" });
  }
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
