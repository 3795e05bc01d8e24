import { difference, vec3 } from "../math.js";
import { colorOf } from "./light/lamp-table.js";
import { texelOf, toTexture } from "./light/shadow-atlas.js";

const CASCADE_TEXELS = 16 + 4 * 16;
export const VIEWPORT = CASCADE_TEXELS + 4 * 4;
const FLOATS = CASCADE_TEXELS + 10 * 4 + 8 * 4;

/**
 * The values of the uniform block in frame.glsl, but for a pass's own matrix and viewport. The server's counterpart is
 * FrameUniforms.java.
 *
 * @param {import("../camera/view.js").View} view
 * @param {import("../stream/wire.js").Setup} setup
 * @param {import("../math.js").Vec3} origin of the instances' translations
 * @param {import("./painter.js").Surface} surface
 * @param {import("./drawer.js").Lighting} lighting
 */
export function frameUniforms(view, { settings, lights, clip }, origin, { height, pixelRatio }, { atlas, lamps }) {
  const main = lights.findIndex((light) => light.main);
  const sun = lights[main];
  const vectors = [
    [...difference(origin, view.anchor), pixelRatio],
    [...view.back, view.orthographic ? 0 : 1],
    [0, Number(settings.up === "y"), Number(settings.up === "z"), settings.ambient],
    [0, 0, view.heightAtUnitW / height, settings.exposure],
    [Number(settings.toneMapping === "neutral"), lights.length, main, 0],
    [...(sun ? sun.direction.map((part) => -part) : view.back), atlas.cascades.length],
    [...(sun ? colorOf(sun) : [0, 0, 0]), view.near],
    [...difference(lamps.origin, view.anchor), height],
    [...lamps.slicesPerMetre, 0],
    ...clip.map(([x, y, z, offset]) => [x, y, z, vec3.dot([x, y, z], view.anchor) - offset]),
  ];
  const values = new Float32Array(FLOATS);
  values.set(
    atlas.cascades.flatMap((cell) => toTexture(cell, view.anchor)),
    16,
  );
  values.set(atlas.cascades.map(texelOf), CASCADE_TEXELS);
  values.set(vectors.flat(), CASCADE_TEXELS + 4);
  return values;
}
