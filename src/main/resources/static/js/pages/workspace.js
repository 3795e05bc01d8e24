import { AxisWidget } from "../overlay/axis-widget.js";
import { Silhouette } from "../overlay/silhouette.js";
import { ClockBar } from "../panels/clock.js";
import { Controls } from "../panels/controls.js";
import { CullingPanel } from "../panels/culling.js";
import { showHelp } from "../panels/help.js";
import { HistoryBar } from "../panels/history.js";
import { Inspector } from "../panels/inspector.js";
import { Outliner } from "../panels/outliner.js";
import { StatusDisplay } from "../panels/status.js";
import { toolbar } from "../panels/toolbar.js";
import { acceptDrops } from "../upload/drop.js";
import { reportClick } from "../work/clicks.js";
import { cameraCommands, editCommands, panelCommands, shareCommands } from "../work/commands.js";
import { Desk } from "../work/desk.js";
import { placeModels } from "../work/placing.js";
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
  const desk = new Desk(viewer);
  addPanels(root, desk);
  addOverlays(root, desk);
  viewer.listener = {
    updated: (status) => desk.scene.take(status),
    clicked: (event) => reportClick(viewer, event, (node) => desk.selection.selectClicked(node)).catch(complain),
    sketches: (setup) => desk.guides.sketches(setup),
  };
  canvas.addEventListener("dblclick", async (event) => {
    const hit = await viewer.pick(event).catch(complain);
    if (hit) {
      viewer.rig.centerOn(hit.point);
    }
  });
  acceptDrops(
    () => (desk.scene.mayEdit ? "Drop a model to place it here" : null),
    (entries, event) => placeModels(desk, entries, event),
  );
}

/**
 * @param {HTMLElement} root
 * @param {Desk} desk
 */
function addPanels(root, desk) {
  const controls = new Controls(desk);
  const outliner = new Outliner(desk);
  const clock = new ClockBar(desk.scene, controls);
  const search = () => {
    desk.show("outliner", true);
    outliner.focusSearch();
  };
  /** @type {Record<string, Record<string, Command>>} */
  const groups = {
    Camera: cameraCommands(desk),
    Edit: editCommands(desk),
    Panels: { ...panelCommands(desk), search: { label: "Search the nodes", keys: ["/"], run: search } },
    More: {
      play: clock.playOrPause,
      ...shareCommands(desk),
      help: { label: "Shortcuts", icon: "help", keys: ["?"], run: () => showHelp(groups) },
    },
  };
  /** @type {Record<string, Command>} */
  const commands = Object.assign({}, ...Object.values(groups));
  const { lookThrough, follow, curl, freeze, bounds, occlusion, portals } = commands;
  const inspector = new Inspector(
    desk,
    [lookThrough, follow, curl, commands.delete].map((one) => controls.square(one)),
  );
  const culling = new CullingPanel(
    desk,
    [freeze, bounds, occlusion, portals].map((one) => controls.labelled(one)),
  );

  new StatusDisplay(root, desk);
  find(root, ".title", HTMLElement).after(toolbar(desk, controls, commands));
  find(root, ".left", HTMLElement).append(outliner.element);
  find(root, ".right", HTMLElement).append(culling.element, inspector.element);
  find(root, ".bars", HTMLElement).append(new HistoryBar(desk, controls).element, clock.element);

  // On a phone an open panel moves the picture, and the gizmo must go with it.
  const sheets = new ResizeObserver(() => desk.viewer.refresh());
  for (const { element } of [outliner, culling, inspector]) {
    sheets.observe(element);
  }

  const bindings = cameraKeys(desk.viewer);
  for (const command of Object.values(commands)) {
    for (const key of command.keys ?? []) {
      bindings.set(key, () => controls.run(command));
    }
  }
  attachKeys(bindings, complain);
}

/**
 * @param {HTMLElement} root
 * @param {Desk} desk
 */
function addOverlays(root, { viewer, scene, selection, gizmo }) {
  const silhouette = new Silhouette(viewer);
  const axes = new AxisWidget(find(root, ".axes", SVGSVGElement), viewer.rig);
  root.before(silhouette.element, gizmo.element);
  scene.updated.on(() => {
    axes.update();
    silhouette.draw(scene.status.picture, selection.outlined);
  });
}
