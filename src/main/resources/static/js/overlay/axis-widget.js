import { axesOf } from "../camera/orbit.js";
import { UNIT_AXES, vec3 } from "../math.js";
import { setAttributes, svg } from "../pages/dom.js";

const ARM = 29;

/** Shows which way the world's axes point. A click on one looks along it. */
export class AxisWidget {
  #root;
  #rig;
  #arms;
  #shown = "";

  /**
   * @param {SVGSVGElement} root
   * @param {import("../camera/rig.js").Rig} rig
   */
  constructor(root, rig) {
    this.#root = root;
    this.#rig = rig;
    this.#arms = [1, -1].flatMap((sign) =>
      UNIT_AXES.map((axis, i) => {
        const side = vec3.scale(vec3.create(), axis, sign);
        const name = `${sign > 0 ? "" : "−"}${"XYZ"[i]}`;
        const line = svg("line");
        const tip = svg("g", {}, svg("circle", { r: sign > 0 ? 9 : 7 }), svg("text", {}, sign > 0 ? name : ""));
        const group = svg("g", { class: `axis-${i} ${sign > 0 ? "positive" : "negative"}` }, line, tip);
        setAttributes(tip, { role: "button", "aria-label": `Look from ${name}` });
        tip.addEventListener("click", () => rig.lookFrom(side));
        return { side, line, tip, group };
      }),
    );
  }

  update() {
    const axes = this.#rig.pose && axesOf(this.#rig.pose);
    if (!axes || JSON.stringify(axes) === this.#shown) {
      return;
    }
    this.#shown = JSON.stringify(axes);
    const farToNear = this.#arms.toSorted((a, b) => vec3.dot(a.side, axes.back) - vec3.dot(b.side, axes.back));
    for (const { side, line, tip, group } of farToNear) {
      const [x, y] = [ARM * vec3.dot(side, axes.right), -ARM * vec3.dot(side, axes.up)];
      setAttributes(line, { x2: x, y2: y });
      setAttributes(tip, { transform: `translate(${x} ${y})` });
      this.#root.append(group);
    }
  }
}
