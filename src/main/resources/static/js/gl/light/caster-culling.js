import { difference } from "../../math.js";
import { reachOf } from "./lamp-table.js";

/** @import { DrawCall } from "../batches.js" */

/** A shorter run of items outside the map costs less to draw than to skip. */
const SHORTEST_GAP = 16;

/** Draws only those items of a call that can be in one shadow map. The server's counterpart is CasterCulling.java. */
export class CasterCulling {
  #sides;
  #lamp;
  #reach;
  #box = { center: [0, 0, 0], half: [0, 0, 0] };

  /**
   * @param {import("../../math.js").Mat4} m from positions relative to the origin to the map's clip space
   * @param {import("../../stream/wire.js").Light} light
   * @param {import("../../math.js").Vec3} origin of the instances' translations
   */
  constructor(m, light, origin) {
    this.#sides = [0, 1].flatMap((row) =>
      [-1, 1].map((way) => [0, 4, 8, 12].map((at) => m[at + 3] + way * m[at + row])),
    );
    this.#lamp = light.type === "directional" ? null : difference(light.position, origin);
    this.#reach = reachOf(light);
  }

  /**
   * What holds a lamp, as its bulb does, shades only with the faces that the lamp could see.
   *
   * @param {import("../drawer.js").Drawer} drawer
   * @param {DrawCall} call
   */
  draw(drawer, call) {
    const { shadow, cullsBackFaces } = call.state;
    let [from, to] = [0, 0];
    for (let i = 0; shadow && i <= call.count; i++) {
      const place = i === call.count ? "outside" : this.#place(call, i);
      if (to > from && (i === call.count || place === "around the lamp" || i - to >= SHORTEST_GAP)) {
        drawer.draw({ ...call, first: call.first + from, count: to - from }, shadow);
        from = to;
      }
      if (place === "around the lamp") {
        drawer.draw({ ...call, first: call.first + i, count: 1 }, { ...shadow, cullsBackFaces });
      } else if (place === "inside") {
        from = to > from ? from : i;
        to = i + 1;
      }
    }
  }

  /**
   * @param {DrawCall} call
   * @param {number} index
   */
  #place({ state, pose, buffer, first }, index) {
    if (pose) {
      return "inside";
    }
    buffer.box(first + index, state.mesh.mesh.halfSize, this.#box);
    const { center: c, half: h } = this.#box;
    for (const s of this.#sides) {
      const reach = Math.abs(s[0]) * h[0] + Math.abs(s[1]) * h[1] + Math.abs(s[2]) * h[2];
      if (s[0] * c[0] + s[1] * c[1] + s[2] * c[2] + s[3] + reach < 0) {
        return "outside";
      }
    }
    const at = this.#lamp;
    const gap = at
      ? Math.max(Math.abs(c[0] - at[0]) - h[0], Math.abs(c[1] - at[1]) - h[1], Math.abs(c[2] - at[2]) - h[2])
      : 0;
    return gap < 0 ? "around the lamp" : gap > this.#reach ? "outside" : "inside";
  }
}
