// All that a button, a menu item or a key can do. The toolbar, the inspector and the help sheet are made from this.

import { sceneUrl } from "../api.js";
import { SHARED } from "../credential.js";
import { curlLine } from "../curl.js";
import { copyText } from "../pages/clipboard.js";
import { html } from "../pages/dom.js";
import { tell } from "../pages/notices.js";
import { showSharing } from "../pages/sharing.js";
import { isTokenRequired, mayShare, seesHistory, signOutEverywhere } from "../pages/sign-in.js";
import { toggleTheme } from "../pages/theme.js";
import { writtenPart } from "../scene-api.js";
import { chooseFiles } from "../upload/drop.js";
import { placeModels } from "./placing.js";

/** @import { WorkspaceState, PanelName } from "./workspace-state.js" */

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {() => unknown} run
 * @property {string[]} [keys]
 * @property {import("../pages/icons.js").IconName} [icon]
 * @property {() => boolean} [offered] whether it is there at all
 * @property {() => boolean} [enabled]
 * @property {boolean} [queues] its key works while it is disabled, since an edit under way may yet enable it
 * @property {() => boolean} [pressed] makes it a toggle
 */

/** Long enough for any browser to have started the download. */
const KEEP_DOWNLOAD_MS = 60_000;

/**
 * @param {WorkspaceState} workspace
 * @returns {Record<string, Command>}
 */
export function cameraCommands({ viewer, selection, guides }) {
  const { rig } = viewer;
  const frameSelection = () => (selection.id === null ? viewer.frameAll() : viewer.frameNode(selection.id));
  return {
    frame: { label: "Frame", icon: "frame", keys: ["F"], run: frameSelection },
    frameAll: { label: "Frame all", keys: ["A"], run: () => viewer.frameAll() },
    front: { label: "Front view", keys: ["1"], run: () => rig.lookFrom(rig.world.front) },
    side: { label: "Side view", keys: ["3"], run: () => rig.lookFrom([1, 0, 0]) },
    top: { label: "Top view", keys: ["7"], run: () => rig.lookFrom(rig.world.up) },
    ortho: { label: "Orthographic", keys: ["O"], pressed: () => rig.isOrthographic, run: () => rig.toggleProjection() },
    grid: { label: "Grid", keys: ["G"], pressed: () => guides.showsGrid, run: () => guides.toggleGrid() },
    collision: {
      label: "Collision geometry",
      keys: ["K"],
      pressed: () => viewer.shows("collision"),
      run: () => viewer.toggleShown("collision"),
    },
    follow: {
      label: "Follow",
      icon: "follow",
      keys: ["L"],
      pressed: () => selection.id !== null && viewer.followed === selection.id,
      run: () => viewer.follow(viewer.followed === selection.id ? null : selection.id),
    },
    lookThrough: {
      label: "Look through",
      icon: "camera",
      keys: ["C"],
      offered: () => selection.node?.camera !== undefined,
      pressed: () => rig.camera === selection.id,
      run: () => (rig.camera === selection.id ? rig.stepOut() : viewer.lookThrough(selection.id ?? "")),
    },
  };
}

/**
 * @param {WorkspaceState} workspace
 * @returns {Record<string, Command>}
 */
export function editCommands(workspace) {
  const { scene, selection, editor, gizmo } = workspace;
  const offered = () => scene.mayEdit;
  /** @type {(tool: typeof gizmo.tool, label: string, key: string) => Command} */
  const tool = (tool, label, key) => ({
    ...{ label, icon: tool ?? "select", keys: [key], offered },
    pressed: () => gizmo.tool === tool,
    run: () => Object.assign(gizmo, { tool }),
  });
  return {
    select: tool(null, "Select only", "Q"),
    move: tool("move", "Move", "W"),
    rotate: tool("rotate", "Rotate", "E"),
    scale: tool("scale", "Scale", "R"),
    local: {
      ...{ label: "Use the node's own axes", icon: "local", keys: ["X"], offered },
      pressed: () => gizmo.isLocal,
      run: () => Object.assign(gizmo, { isLocal: !gizmo.isLocal }),
    },
    hide: {
      ...{ label: "Hide or show", keys: ["H"], offered },
      run: () => selection.node && editor.setVisible(selection.node.id, !selection.node.visible),
    },
    delete: {
      ...{ label: "Delete", icon: "trash", keys: ["Delete", "Backspace"], offered },
      enabled: () => selection.id !== null && selection.node?.placedBy === undefined && !gizmo.isDragging,
      run: () => editor.delete(selection.id ?? ""),
    },
    duplicate: {
      ...{ label: "Duplicate", icon: "duplicate", keys: ["Ctrl+D"], offered },
      enabled: () => selection.node !== null && selection.node.placedBy === undefined,
      run: async () => selection.select((await editor.duplicate(selection.id ?? "")) ?? selection.id),
    },
    undo: {
      ...{ label: "Undo", icon: "undo", keys: ["Ctrl+Z"], offered, queues: true },
      enabled: () => editor.canUndo,
      run: () => editor.undo(),
    },
    redo: {
      ...{ label: "Redo", icon: "redo", keys: ["Ctrl+Shift+Z", "Ctrl+Y"], offered, queues: true },
      enabled: () => editor.canRedo,
      run: () => editor.redo(),
    },
    upload: {
      ...{ label: "Add a model…", icon: "upload", keys: ["I"], offered },
      run: async () =>
        placeModels(workspace, await chooseFiles(), { clientX: innerWidth / 2, clientY: innerHeight / 2 }),
    },
  };
}

/**
 * @param {WorkspaceState} workspace
 * @returns {Record<string, Command>}
 */
export function toolCommands(workspace) {
  const { viewer, measure, wayfinding } = workspace;
  /** @type {(tool: typeof workspace.pointTool, label: string, key: string) => Command} */
  const toggle = (tool, label, key) => ({
    ...{ label, keys: [key] },
    pressed: () => workspace.pointTool === tool,
    run: () => workspace.use(workspace.pointTool === tool ? null : tool),
  });
  return {
    navmesh: {
      label: "Walkable surface",
      keys: ["M"],
      pressed: () => viewer.shows("navmesh"),
      run: () => viewer.toggleShown("navmesh"),
    },
    path: toggle(wayfinding, "Find a path", "N"),
    measure: toggle(measure, "Measure", "Shift+M"),
  };
}

/**
 * @param {WorkspaceState} workspace
 * @returns {Record<string, Command>}
 */
export function panelCommands(workspace) {
  const { viewer, scene, guides, selection, gizmo } = workspace;
  const occludes = () => viewer.extras.occlusion ?? scene.summary?.occlusion ?? false;
  const usesPortals = () => viewer.extras.portals ?? true;
  /** @type {(panel: PanelName, label: string, key: string) => Command} */
  const toggle = (panel, label, key) => ({
    ...{ label, icon: panel, keys: [key] },
    pressed: () => workspace.isOpen(panel),
    run: () => workspace.show(panel, !workspace.isOpen(panel)),
  });
  return {
    outliner: toggle("outliner", "Outliner", "T"),
    history: { ...toggle("history", "History", "Y"), offered: seesHistory },
    culling: toggle("culling", "Culling", "S"),
    freeze: {
      label: "Freeze the view",
      keys: ["V"],
      pressed: () => viewer.rig.isFrozen,
      run: () => (viewer.rig.isFrozen ? viewer.rig.thaw() : viewer.rig.freeze(viewer.size)),
    },
    bounds: {
      label: "Draw bounds",
      keys: ["B"],
      pressed: () => guides.showsBounds,
      run: () => Object.assign(guides, { showsBounds: !guides.showsBounds }),
    },
    occlusion: { label: "Occlusion", pressed: occludes, run: () => viewer.adjust({ occlusion: !occludes() }) },
    portals: { label: "Portals", pressed: usesPortals, run: () => viewer.adjust({ portals: !usesPortals() }) },
    deselect: {
      label: "Cancel, or deselect",
      keys: ["Escape"],
      run() {
        if (gizmo.isDragging) {
          gizmo.cancel();
        } else if (workspace.pointTool) {
          workspace.use(null);
        } else {
          selection.select(null);
        }
      },
    },
    theme: { label: "Light or dark", icon: "theme", keys: ["D"], run: toggleTheme },
  };
}

/**
 * @param {WorkspaceState} workspace
 * @returns {Record<string, Command>}
 */
export function shareCommands({ viewer, selection, address }) {
  const { api } = viewer;
  return {
    png: {
      label: "Save as PNG",
      icon: "picture",
      keys: ["P"],
      enabled: () => viewer.hasScene,
      run: async () => {
        tell("Drawing the picture…");
        // The server cannot cull for one view and draw another.
        const href = URL.createObjectURL(
          viewer.rig.isFrozen
            ? await new Promise((done) => viewer.options.canvas.toBlob((blob) => done(blob ?? new Blob())))
            : await api.picture(viewer.shownView),
        );
        html("a", { href, download: `${api.id}.png` }).click();
        setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
        tell(`Saved ${api.id}.png.`);
      },
    },
    share: {
      ...{ label: "Share…", icon: "share", offered: mayShare },
      enabled: () => viewer.hasScene,
      run: () => showSharing(viewer, address.link),
    },
    link: {
      label: "Copy a link to this view",
      icon: "link",
      run: async () => {
        await copyText(address.link.href);
        tell("Copied the link.");
      },
    },
    signOut: { label: "Sign out", offered: () => isTokenRequired() && SHARED === null, run: signOutEverywhere },
    curl: {
      label: "Copy as curl",
      icon: "terminal",
      run: async () => {
        const { node } = selection;
        if (node) {
          await copyText(curlLine("PUT", sceneUrl(api.id, `nodes/${encodeURIComponent(node.id)}`), writtenPart(node)));
          tell("Copied a command that writes this node as it is now.");
        }
      },
    },
  };
}
