import { isPast } from "../scene-api.js";

/**
 * Has the server pick what was clicked, and tells the scene's listeners, unless the picture is of the past.
 *
 * @param {import("../viewer.js").Viewer} viewer
 * @param {import("../camera/screen.js").Spot} spot
 * @param {(node: string | null) => Promise<void>} [picked]
 */
export async function reportClick(viewer, spot, picked) {
  if (!viewer.hasScene) {
    return;
  }
  const hit = await viewer.pick(spot);
  const click = { node: hit?.node ?? null, point: hit?.point, normal: hit?.normal };
  const isLive = !isPast(viewer.moment);
  await Promise.all([isLive && viewer.api.announce({ type: "click", ...click }), picked?.(click.node)]);
}
