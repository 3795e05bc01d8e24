import { mat4, vec3 } from "../math.js";
import { SHADOW_SIZE } from "./shadow-map.js";

/** @import { Vec3 } from "../math.js" */
/** @import { Light, Setup } from "../stream/wire.js" */

const MAX_LIGHTS = 8;
const FIRST_LIGHT = 2 * 16 + 7 * 4 + 8 * 4;
const FLOATS = FIRST_LIGHT + MAX_LIGHTS * 3 * 4;
/** A spot whose two angles are equal still fades over this much of a cosine. */
const SHARPEST_CONE = 1e-4;

/**
 * The values of the uniform block in frame.glsl. The server's counterpart is FrameUniforms.java.
 *
 * @param {import("../camera/view.js").View} view
 * @param {Setup} setup
 * @param {Vec3} origin of the instances' translations
 * @param {import("./painter.js").Surface} surface
 */
export function frameUniforms(view, { settings, lights, clip }, origin, { width, height, pixelRatio }) {
  const shining = lights.slice(0, MAX_LIGHTS);
  const main = shining.findIndex((light) => light.main);
  const sun = shining[main];
  const shadow = sun?.shadow ?? mat4.create();
  const shadowWidth = 2 / Math.hypot(shadow[0], shadow[4], shadow[8]);
  const vectors = [
    [...view.viewProjection],
    [...mat4.translate(mat4.create(), shadow, view.anchor)],
    [...vec3.subtract(vec3.create(), origin, view.anchor), pixelRatio],
    [...view.back, view.orthographic ? 0 : 1],
    [0, Number(settings.up === "y"), Number(settings.up === "z"), settings.ambient],
    [width, height, view.heightAtUnitW / height, settings.exposure],
    [Number(settings.toneMapping === "neutral"), shining.length, clip.length, main],
    [...(sun ? sun.direction.map((part) => -part) : view.back), shadowWidth / SHADOW_SIZE],
    sun ? color(sun) : [0, 0, 0, 0],
    ...clip.map(([x, y, z, offset]) => [x, y, z, vec3.dot([x, y, z], view.anchor) - offset]),
  ];
  const values = new Float32Array(FLOATS);
  values.set(vectors.flat());
  values.set(
    shining.flatMap((light) => [...place(light, view.anchor), ...cone(light), ...color(light)]),
    FIRST_LIGHT,
  );
  return values;
}

/**
 * @param {Light} light
 * @param {Vec3} anchor
 */
function place({ type, position, direction }, anchor) {
  return type === "directional"
    ? [...direction.map((part) => -part), 0]
    : [...vec3.subtract(vec3.create(), position, anchor), 1];
}

/** @param {Light} light */
function cone({ type, direction, innerConeDeg = 0, outerConeDeg = 45 }) {
  if (type !== "spot") {
    return [0, 0, 0, 1];
  }
  const outer = Math.cos((outerConeDeg * Math.PI) / 180);
  const fade = Math.max(Math.cos((innerConeDeg * Math.PI) / 180) - outer, SHARPEST_CONE);
  return [...direction, -outer].map((part) => part / fade);
}

/** @param {Light} light */
function color({ type, color: [red, green, blue], intensity, range }) {
  return [red * intensity, green * intensity, blue * intensity, range && type !== "directional" ? 1 / range : 0];
}
