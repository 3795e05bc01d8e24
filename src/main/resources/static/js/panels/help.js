import { ask } from "../pages/dialog.js";
import { html } from "../pages/dom.js";
import { keyLabel } from "./command-buttons.js";

/** @import { Command } from "../work/commands.js" */

const GESTURES = [
  ["Orbit", "Drag", "Arrows"],
  ["Pan", "Right-drag", "Shift+Arrows"],
  ["Zoom", "Wheel", "+", "−"],
  ["Select", "Click"],
  ["Centre on", "Double-click"],
];

/** @param {Record<string, Record<string, Command>>} groups by heading */
export function showHelp(groups) {
  const sections = Object.entries(groups).map(([heading, commands]) => {
    const offered = Object.values(commands).filter(
      (command) => command.keys && (heading !== "Edit" || command.offered?.()),
    );
    return section(
      heading,
      offered.map(({ label, keys = [] }) => [label, keyLabel(keys[0])]),
    );
  });
  const columns = html("div", { class: "columns" }, section("Pointer", GESTURES), ...sections);
  return ask({ title: "Shortcuts", content: [columns], kind: "help" });
}

/**
 * @param {string} heading
 * @param {string[][]} rows each a meaning and its keys
 */
function section(heading, rows) {
  const terms = rows.flatMap(([meaning, ...keys]) => [
    html("dt", {}, meaning),
    html("dd", {}, ...keys.map((key) => html("kbd", {}, key))),
  ]);
  return html("section", { hidden: rows.length === 0 }, html("h3", {}, heading), html("dl", {}, ...terms));
}
