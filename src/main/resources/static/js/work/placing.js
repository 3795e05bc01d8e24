import { heightOf } from "../camera/orbit.js";
import { along, difference, vec3 } from "../math.js";
import { eachModel } from "../upload/each-model.js";
import { freeName } from "../upload/models.js";

/** @import { Vec3 } from "../math.js" */
/** @import { WorkspaceState } from "./workspace-state.js" */

/** A model is framed unless its size is within these shares of the picture's height. */
const WELL_SEEN = { least: 0.03, most: 1.5 };
/** The ground counts as far as this many heights of the picture from what the camera looks at. */
const GROUND_REACH = 3;

/**
 * Uploads models, and stands them on what lies at a spot. The first one in an empty scene keeps its own origin.
 *
 * @param {WorkspaceState} workspace
 * @param {import("../upload/zip.js").Entry[]} entries
 * @param {import("../camera/screen.js").Spot} spot
 */
export async function placeModels({ scene, editor, selection }, entries, spot) {
  const { viewer, api } = scene;
  /** @type {Vec3 | null | undefined} */
  let point;
  const dropped = pointAt(scene, spot).catch(() => null);
  await eachModel(entries, async (asset, name) => {
    point ??= scene.status.emptyReason === null ? await dropped : null;
    const id = await freeName(name, (id) => viewer.hasScene && api.node(id));
    await api.create({ id, model: { asset: asset.id } });
    await editor.create("the placing", async () => {
      const bounds = (await editor.existing(id)).world.bounds ?? { min: [0, 0, 0], max: [0, 0, 0] };
      const { up } = viewer.rig.world;
      const size = difference(bounds.max, bounds.min);
      const foot = along(along(bounds.min, size, 0.5), up, -vec3.dot(size, up) / 2);
      const position = point ? difference(point, foot) : [0, 0, 0];
      if (point) {
        await api.batch([{ op: "patch", id, node: { position } }]);
      }
      selection.select(id);
      const share = viewer.rig.pose ? vec3.length(size) / heightOf(viewer.rig.pose) : 1;
      if (share < WELL_SEEN.least || share > WELL_SEEN.most || (!point && viewer.rig.wasMoved)) {
        viewer.frame({ min: [...along(bounds.min, position, 1)], max: [...along(bounds.max, position, 1)] });
      }
      point = along(point ?? foot, [1, 0, 0], 1.25 * size[0]);
      return id;
    });
  });
}

/**
 * The surface at a spot, or else the ground there, or else what the camera looks at.
 *
 * @param {import("./live-scene.js").LiveScene} scene
 * @param {import("../camera/screen.js").Spot} spot
 * @returns {Promise<Vec3 | null>}
 */
export async function pointAt({ viewer, status }, spot) {
  const { pose, world } = viewer.rig;
  const ground = status.picture?.screen.onPlane(spot, [0, 0, 0], world.up);
  const isNear = ground && pose && vec3.distance(ground, pose.target) < GROUND_REACH * heightOf(pose);
  return (await viewer.pick(spot))?.point ?? (isNear ? ground : (pose?.target ?? null));
}
