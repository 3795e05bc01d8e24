import { heightOf } from "../camera/orbit.js";
import { along } from "../math.js";
import { freeName } from "../upload/models.js";
import { pointAt } from "./placing.js";

/** @import { Command } from "./commands.js" */
/** @import { Pose } from "../camera/orbit.js" */
/** @import { Vec3 } from "../math.js" */

/** @typedef {{foot: Vec3, up: Vec3, size: number, pose: Pose | null}} Site where a new node stands, and how large it is */

/** Of the picture's height, about. */
const SIZE_SHARE = 0.2;
const LAMP_HEIGHT = 3;
/** In lux at the lamp's foot: about what the default lighting gives. */
const LAMP_LIGHT = 3;

/** @type {Record<string, (site: Site) => object>} by label */
const KINDS = {
  Box: shape("box", (size) => ({ size })),
  Sphere: shape("sphere", (size) => ({ radius: size / 2 })),
  Cylinder: shape("cylinder", (size) => ({ radius: size / 2, height: size })),
  Cone: shape("cone", (size) => ({ radius: size / 2, height: size })),
  Plane: ({ foot, size }) => ({ mesh: { shape: "plane", size: 4 * size }, position: foot }),
  Group: ({ foot }) => ({ position: foot }),
  "Point light": lamp("point"),
  "Spot light": lamp("spot"),
  Sun: lamp("directional"),
  Camera: ({ pose, foot }) => {
    const { eye, target, up, fovYDeg, orthoHeight } = pose ?? { eye: foot };
    const camera = orthoHeight === undefined ? { fovYDeg } : { orthoHeight };
    return { camera, position: eye, lookAt: target && { target, up } };
  },
};

/**
 * Each adds a node in the middle of the picture. A camera takes the present view.
 *
 * @param {import("./workspace-state.js").WorkspaceState} workspace
 * @returns {Command[]}
 */
export function addCommands({ scene, editor, selection }) {
  const { viewer, api } = scene;
  return Object.entries(KINDS).map(([label, describe]) => ({
    label,
    offered: () => scene.mayEdit,
    run: () =>
      editor.create("the adding", async () => {
        const { pose, world } = viewer.rig;
        const isEmpty = scene.status.emptyReason !== null || !pose;
        const foot = isEmpty ? null : await pointAt(scene, { clientX: innerWidth / 2, clientY: innerHeight / 2 });
        const size = isEmpty ? 1 : Number((SIZE_SHARE * heightOf(pose)).toPrecision(1));
        const id = await freeName(label.toLowerCase().replace(" ", "-"), (id) => viewer.hasScene && api.node(id));
        await api.create({ id, ...describe({ foot: foot ?? [0, 0, 0], up: world.up, size, pose }) });
        selection.select(id);
        return id;
      }),
  }));
}

/**
 * @param {string} name
 * @param {(height: number) => object} dimensions
 * @returns {(site: Site) => object}
 */
function shape(name, dimensions) {
  return ({ foot, up, size }) => ({ mesh: { shape: name, ...dimensions(size) }, position: along(foot, up, size / 2) });
}

/**
 * @param {"point" | "spot" | "directional"} type
 * @returns {(site: Site) => object}
 */
function lamp(type) {
  return ({ foot, up, size }) => {
    const height = LAMP_HEIGHT * size;
    const intensity = Number((type === "directional" ? LAMP_LIGHT : LAMP_LIGHT * height ** 2).toPrecision(3));
    const position = along(along(foot, up, height), [1, 0, 0], size);
    return { light: { type, intensity }, position, lookAt: { target: foot } };
  };
}
