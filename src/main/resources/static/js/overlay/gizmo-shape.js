// The handles of a gizmo, as outlines in the window.

import { along, difference, unit, vec3 } from "../math.js";

/** @import { Screen } from "../camera/screen.js" */
/** @import { Vec3 } from "../math.js" */

/** @typedef {"move" | "rotate" | "scale"} Tool */
/** @typedef {{origin: Vec3, axes: Vec3[]}} Frame */

/**
 * @typedef {object} Handle
 * @property {"axis" | "plane" | "ring" | "center"} kind
 * @property {number} axis for a plane or a ring, its normal
 * @property {string} stroke an SVG path
 * @property {string} fill an SVG path
 */

const LENGTH_PX = 84;
const RING_STEPS = 64;

/**
 * Leaves out the handles that are seen end on, which could not be dragged with any precision.
 *
 * @param {Tool} tool
 * @param {Frame} frame
 * @param {Screen} screen
 * @returns {Handle[]}
 */
export function handlesOf(tool, { origin, axes }, screen) {
  const length = LENGTH_PX * screen.pixelSizeAt(origin);
  if (!(length > 0)) {
    return [];
  }
  const toEye = screen.view.orthographic ? screen.view.back : unit(difference(screen.view.anchor, origin));
  const facing = axes.map((axis) => Math.abs(vec3.dot(axis, toEye)));
  const center = screen.project(origin);
  /** @type {(axis: number, a: number, b: number) => Vec3} a point in the plane across an axis */
  const across = (axis, a, b) =>
    along(along(origin, axes[(axis + 1) % 3], a * length), axes[(axis + 2) % 3], b * length);

  if (tool === "rotate") {
    return axes.map((_, axis) => {
      let wasShown = false;
      let stroke = "";
      for (let step = 0; step <= RING_STEPS; step++) {
        const angle = (2 * Math.PI * step) / RING_STEPS;
        const point = across(axis, Math.cos(angle), Math.sin(angle));
        const isShown = vec3.dot(difference(point, origin), toEye) > -0.25 * length;
        stroke += isShown ? `${wasShown ? "L" : "M"}${screen.project(point)}` : "";
        wasShown = isShown;
      }
      return { kind: "ring", axis, stroke, fill: "" };
    });
  }

  /** @type {Handle[]} */
  const handles = [];
  for (const axis of [0, 1, 2].filter((axis) => tool === "move" && facing[axis] > 0.25)) {
    const [near, far] = [0.28, 0.48];
    const corners = [
      across(axis, near, near),
      across(axis, far, near),
      across(axis, far, far),
      across(axis, near, far),
    ];
    handles.push({ kind: "plane", axis, stroke: "", fill: polygon(corners.map((corner) => screen.project(corner))) });
  }
  for (const axis of [0, 1, 2].filter((axis) => facing[axis] < 0.97)) {
    const [start, tip] = [0.16, 1].map((share) => screen.project(along(origin, axes[axis], share * length)));
    const fill = tool === "move" ? arrowhead(center, tip) : square(tip, 5.5);
    handles.push({ kind: "axis", axis, stroke: `M${start}L${tip}`, fill });
  }
  const dot = `M${center[0] - 6},${center[1]}a6,6 0 1 0 12,0a6,6 0 1 0 -12,0`;
  return [...handles, { kind: "center", axis: 0, stroke: "", fill: tool === "move" ? dot : square(center, 6.5) }];
}

/**
 * @param {number[]} from
 * @param {number[]} tip
 */
function arrowhead(from, [x, y]) {
  const angle = Math.atan2(y - from[1], x - from[0]);
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  return polygon([
    [x + 14 * dx, y + 14 * dy],
    [x - 6 * dy, y + 6 * dx],
    [x + 6 * dy, y - 6 * dx],
  ]);
}

/**
 * @param {number[]} center
 * @param {number} half
 */
function square([x, y], half) {
  return `M${x - half},${y - half}h${2 * half}v${2 * half}h${-2 * half}Z`;
}

/** @param {number[][]} corners */
function polygon(corners) {
  return `M${corners.join("L")}Z`;
}
