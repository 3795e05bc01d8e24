// The commands that move rigid bodies.

import { call, sceneUrl } from "../api.js";
import { tell } from "../pages/notices.js";

/** @import { Command } from "./commands.js" */
/** @import { WorkspaceState } from "./workspace-state.js" */

/** @typedef {{position: number[], rotation: number[], matrix?: number[], joint?: number}} SimulatedPose */

/**
 * @param {WorkspaceState} workspace
 * @returns {Record<string, Command>}
 */
export function physicsCommands(workspace) {
  const { scene, selection, gizmo } = workspace;
  const offered = () => scene.mayEdit;
  const isRunning = () => scene.summary?.physics.running ?? false;
  return {
    drop: {
      ...{ label: "Drop to the floor", keys: ["J"], offered },
      enabled: () => selection.id !== null && !gizmo.isDragging,
      run: () => drop(workspace, selection.id ?? ""),
    },
    physics: {
      ...{ label: "Run physics", keys: ["U"], offered, pressed: isRunning },
      run: () => {
        const running = !isRunning();
        // Bodies move with the clock, so one that stands still is started too.
        const clock = running && (scene.summary?.clock.speed ?? 1) <= 0 ? { clock: { speed: 1 } } : {};
        return scene.configure({ physics: { running }, ...clock });
      },
    },
  };
}

/**
 * Only this node falls, whether it is a body or not. Its resting pose is written as any edit is, so Undo takes it back.
 *
 * @param {WorkspaceState} workspace
 * @param {string} id
 */
function drop({ scene, editor }, id) {
  return editor.inTurn(async () => {
    const request = { nodes: [id], untilRest: true, dryRun: true };
    const { poses, contacts, atRest } = await call("POST", sceneUrl(scene.api.id, "simulate"), request);
    /** @type {SimulatedPose | undefined} */
    const pose = Object.hasOwn(poses, id) ? poses[id] : undefined;
    if (!pose) {
      tell(contacts.length > 0 ? `${id} rests already.` : `Nothing makes ${id} fall.`);
    } else if (!atRest && contacts.length === 0 && pose.joint === undefined) {
      tell(`There is nothing for ${id} to land on.`);
    } else {
      const before = await editor.existing(id);
      const patch = { ...placing(pose), ...(before.body ? { body: { velocity: null, angularVelocity: null } } : {}) };
      await scene.api.batch([{ op: "patch", id, node: patch }]);
      await editor.patched(before, "the drop", patch);
    }
  });
}

/** @param {SimulatedPose} pose */
function placing({ position, rotation, matrix, joint }) {
  if (joint !== undefined) {
    return { joint: { value: joint } };
  }
  return matrix ? { matrix } : { position, rotation };
}
