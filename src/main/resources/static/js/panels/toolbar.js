import { html, setAttributes } from "../pages/dom.js";
import { icon } from "../pages/icons.js";
import { ignoreRefusal } from "../refresher.js";
import { addCommands } from "../work/adding.js";

const MOST_CAMERAS = 50;
const MENU_GAP_PX = 8;
/** A phone has no room for these buttons. The menu has those that are not mere conveniences. */
const ROOMY = ["select", "local", "redo", "share", "png", "help"];

/**
 * @param {import("../work/workspace-state.js").WorkspaceState} workspace
 * @param {import("./command-buttons.js").CommandButtons} commandButtons
 * @param {Record<string, import("../work/commands.js").Command>} commands
 */
export function toolbar(workspace, commandButtons, commands) {
  /** @type {(names: string[]) => HTMLElement[]} */
  const squares = (names) =>
    names.map((name) => {
      const button = commandButtons.square(commands[name]);
      button.classList.toggle("roomy", ROOMY.includes(name));
      return button;
    });
  /** @type {(names: string[]) => HTMLElement[]} */
  const items = (names) => names.map((name) => commandButtons.item(commands[name]));
  /** @type {(...parts: HTMLElement[]) => HTMLElement} */
  const group = (...parts) => html("div", { class: "group" }, ...parts);

  const cameras = html("div", { class: "cameras" });
  const views = menu("View", "camera", [
    ...items([
      "frameAll",
      "front",
      "side",
      "top",
      "ortho",
      "grid",
      "collision",
      "navmesh",
      "path",
      "measure",
      "section",
    ]),
    cameras,
  ]);
  views[1].addEventListener("beforetoggle", () => listCameras(workspace, cameras).catch(ignoreRefusal));
  const additions = menu("Add", "add", [
    ...items(["upload"]),
    ...addCommands(workspace).map((one) => commandButtons.item(one)),
  ]);
  workspace.scene.updated.on(() => setAttributes(additions[0], { hidden: !workspace.scene.mayEdit }));
  return html(
    "div",
    { class: "toolbar panel", role: "toolbar", "aria-label": "Tools" },
    group(...squares(["select", "move", "rotate", "scale", "local"])),
    group(...squares(["undo", "redo"])),
    group(...squares(["frame"]), ...views),
    group(...squares(["outliner", "history", "culling"])),
    group(
      ...additions,
      ...squares(["share", "png", "help"]),
      ...menu("More", "more", items(["share", "png", "physics", "redo", "link", "theme", "help", "signOut"])),
    ),
  );
}

/**
 * A button, and the list that it opens beside itself.
 *
 * @param {string} label
 * @param {import("../pages/icons.js").IconName} picture
 * @param {HTMLElement[]} content
 */
function menu(label, picture, content) {
  const button = html("button", { type: "button", class: "square", "aria-label": label, title: label }, icon(picture));
  const list = html("div", { class: "menu panel", popover: "auto", role: "group", "aria-label": label }, ...content);
  button.popoverTargetElement = list;
  list.addEventListener("click", () => list.hidePopover());
  list.addEventListener("beforetoggle", () => {
    const { top, bottom, left } = button.getBoundingClientRect();
    const isLow = top > innerHeight / 2;
    list.style.setProperty("--left", `${left}px`);
    list.style.top = isLow ? "auto" : `${bottom + MENU_GAP_PX}px`;
    list.style.bottom = isLow ? `${innerHeight - top + MENU_GAP_PX}px` : "auto";
  });
  return [button, list];
}

/**
 * @param {import("../work/workspace-state.js").WorkspaceState} workspace
 * @param {HTMLElement} holder
 */
async function listCameras({ viewer }, holder) {
  const found = viewer.hasScene
    ? await viewer.api.outline({ kind: "camera", limit: MOST_CAMERAS }, viewer.moment)
    : null;
  const buttons = (found?.rows ?? []).map(({ id, name }) => {
    const state = { type: "button", class: "item", "aria-pressed": String(viewer.rig.camera === id) };
    const button = html("button", state, html("span", {}, "Through ", html("bdi", {}, name || id)));
    button.addEventListener("click", () => viewer.lookThrough(id));
    return button;
  });
  holder.replaceChildren(...buttons);
}
