import { ControlPanel } from "../controls/panel.js";
import { AxisWidget } from "../overlay/axis-widget.js";
import { Silhouette } from "../overlay/silhouette.js";
import { ClockBar } from "../panels/clock.js";
import { CommandButtons } from "../panels/command-buttons.js";
import { CullingPanel } from "../panels/culling.js";
import { showHelp } from "../panels/help.js";
import { HistoryBar } from "../panels/history.js";
import { Inspector } from "../panels/inspector.js";
import { Outliner } from "../panels/outliner.js";
import { bodyPanel, physicsBar } from "../panels/physics.js";
import { SectionBar } from "../panels/section.js";
import { StatusDisplay } from "../panels/status.js";
import { toolbar } from "../panels/toolbar.js";
import { acceptDrops } from "../upload/drop.js";
import { reportClick } from "../work/clicks.js";
import { cameraCommands, editCommands, panelCommands, shareCommands, toolCommands } from "../work/commands.js";
import { physicsCommands } from "../work/physics.js";
import { placeModels } from "../work/placing.js";
import { WorkspaceState } from "../work/workspace-state.js";
import { find, instantiate } from "./dom.js";
import { attachKeys, cameraKeys } from "./keys.js";
import { complain } from "./notices.js";

/** @import { Viewer } from "../viewer.js" */
/** @import { Command } from "../work/commands.js" */

/** Keeps a huge scene fluid. The address or the culling panel may name another budget. */
const USUAL_BUDGET = 100_000;

/**
 * Puts the panels, tools and keys around a viewer.
 *
 * @param {Viewer} viewer
 * @param {HTMLCanvasElement} canvas
 */
export function openWorkspace(viewer, canvas) {
  viewer.adjust({ maxItems: viewer.extras.maxItems ?? USUAL_BUDGET });
  document.body.append(instantiate("#hud"));
  const root = find(document, ".hud", HTMLElement);
  const workspace = new WorkspaceState(viewer);
  addPanels(root, workspace);
  addOverlays(root, workspace);
  if (new URLSearchParams(location.search).get("controls") !== "0") {
    const panel = new ControlPanel(viewer);
    find(root, ".right", HTMLElement).prepend(panel.element);
    workspace.scene.updated.on(() => panel.update(workspace.scene.status));
  }
  viewer.listener = {
    updated: (status) => workspace.scene.take(status),
    clicked(event) {
      const { pointTool, selection } = workspace;
      const select = (/** @type {string | null} */ node) => selection.selectClicked(node);
      (pointTool?.clicked(event) ?? reportClick(viewer, event, select)).catch(complain);
    },
    sketches: (setup) => [...workspace.guides.sketches(setup), ...workspace.wayfinding.sketches],
  };
  canvas.addEventListener("dblclick", async (event) => {
    const hit = await viewer.pick(event).catch((error) => void complain(error));
    if (hit) {
      viewer.rig.centerOn(hit.point);
    }
  });
  acceptDrops(
    () => (workspace.scene.mayEdit ? "Drop a model to place it here" : null),
    (entries, event) => placeModels(workspace, entries, event),
  );
}

/**
 * @param {HTMLElement} root
 * @param {WorkspaceState} workspace
 */
function addPanels(root, workspace) {
  const commandButtons = new CommandButtons(workspace);
  const outliner = new Outliner(workspace);
  const clock = new ClockBar(workspace.scene, commandButtons);
  const section = new SectionBar(workspace.scene, commandButtons);
  const search = () => {
    workspace.show("outliner", true);
    outliner.focusSearch();
  };
  /** @type {Record<string, Record<string, Command>>} */
  const groups = {
    Camera: cameraCommands(workspace),
    Edit: { ...editCommands(workspace), ...physicsCommands(workspace) },
    Tools: { ...toolCommands(workspace), section: section.toggle },
    Panels: {
      ...panelCommands(workspace),
      search: { label: "Search the nodes", keys: ["/"], run: search },
    },
    More: {
      play: clock.playOrPause,
      ...shareCommands(workspace),
      help: { label: "Shortcuts", icon: "help", keys: ["?"], run: () => showHelp(groups) },
    },
  };
  /** @type {Record<string, Command>} */
  const commands = Object.assign({}, ...Object.values(groups));
  const { lookThrough, follow, curl, freeze, bounds, occlusion, portals } = commands;
  const inspector = new Inspector(
    workspace,
    [lookThrough, follow, curl, commands.duplicate, commands.delete].map((one) => commandButtons.square(one)),
    bodyPanel(
      workspace,
      [commands.drop, commands.physics].map((one) => commandButtons.labelled(one)),
    ),
  );
  const culling = new CullingPanel(
    workspace,
    [freeze, bounds, occlusion, portals].map((one) => commandButtons.labelled(one)),
  );

  new StatusDisplay(root, workspace);
  find(root, ".title", HTMLElement).after(toolbar(workspace, commandButtons, commands));
  find(root, ".left", HTMLElement).append(outliner.element);
  find(root, ".right", HTMLElement).append(culling.element, inspector.element);
  find(root, ".bars", HTMLElement).append(
    section.element,
    new HistoryBar(workspace, commandButtons).element,
    physicsBar(workspace, commandButtons, commands.physics),
    clock.element,
  );

  // On a phone an open panel moves the picture, and the gizmo must go with it.
  const sheets = new ResizeObserver(() => workspace.viewer.refresh());
  for (const { element } of [outliner, culling, inspector]) {
    sheets.observe(element);
  }

  const bindings = cameraKeys(workspace.viewer);
  for (const command of Object.values(commands)) {
    for (const key of command.keys ?? []) {
      bindings.set(key, () => commandButtons.run(command));
    }
  }
  attachKeys(bindings, complain);
}

/**
 * @param {HTMLElement} root
 * @param {WorkspaceState} workspace
 */
function addOverlays(root, { viewer, scene, selection, gizmo, measure }) {
  const silhouette = new Silhouette(viewer);
  const axes = new AxisWidget(find(root, ".axes", SVGSVGElement), viewer.rig);
  root.before(silhouette.element, gizmo.element, measure.element);
  scene.updated.on(() => {
    axes.update();
    silhouette.draw(scene.status.picture, selection.outlined);
  });
}
