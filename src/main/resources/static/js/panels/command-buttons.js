import { html, setAttributes } from "../pages/dom.js";
import { icon } from "../pages/icons.js";
import { complain } from "../pages/notices.js";

/** @import { Command } from "../work/commands.js" */

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** @param {string} key */
export function keyLabel(key) {
  return IS_APPLE ? key.replace("Ctrl+", "⌘") : key;
}

/** Makes buttons for commands, and keeps them in step with what the commands say of themselves. */
export class CommandButtons {
  #viewer;
  /** @type {{button: HTMLButtonElement, command: Command}[]} */
  #made = [];

  /** @param {import("../work/workspace-state.js").WorkspaceState} workspace */
  constructor({ viewer, scene }) {
    this.#viewer = viewer;
    scene.updated.on(() => {
      for (const { button, command } of this.#made) {
        setAttributes(button, {
          hidden: command.offered?.() === false,
          disabled: command.enabled?.() === false,
          "aria-pressed": command.pressed && String(command.pressed()),
        });
      }
    });
  }

  /** @param {Command} command */
  async run(command) {
    if (command.offered?.() !== false && (command.queues || command.enabled?.() !== false)) {
      this.#viewer.refresh();
      await Promise.resolve(command.run()).catch(complain);
    }
  }

  /**
   * Only the icon shows.
   *
   * @param {Command} command
   */
  square(command) {
    const button = this.#button(command, "square", icon(command.icon ?? "more"));
    button.ariaLabel = command.label;
    return button;
  }

  /** @param {Command} command */
  labelled(command) {
    return this.#button(command, "labelled", command.label);
  }

  /**
   * For a menu.
   *
   * @param {Command} command
   */
  item(command) {
    const key = html("kbd", { "aria-hidden": "true" }, keyLabel(command.keys?.[0] ?? ""));
    return this.#button(command, "item", html("span", {}, command.label), key);
  }

  /**
   * @param {Command} command
   * @param {string} cssClass
   * @param {(Node | string)[]} content
   */
  #button(command, cssClass, ...content) {
    const key = command.keys?.[0];
    const title = cssClass !== "item" && (key ? `${command.label} (${keyLabel(key)})` : command.label);
    const button = html("button", { type: "button", class: cssClass, title }, ...content);
    button.addEventListener("click", ({ detail }) => {
      // After a click the focus is let go, or Space would press the button again. A key press has no detail.
      if (detail > 0) {
        button.blur();
      }
      this.run(command);
    });
    this.#made.push({ button, command });
    return button;
  }
}
