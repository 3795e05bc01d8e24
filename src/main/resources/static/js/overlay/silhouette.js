import { memoryBudget } from "../gl/budget.js";
import { LookAssignment } from "../gl/look-assignment.js";
import { openContext, Painter } from "../gl/painter.js";
import { html } from "../pages/dom.js";
import { nodeOf } from "../stream/draw-list.js";

/** @import { DrawList, Item } from "../stream/draw-list.js" */
/** @import { Look } from "../stream/wire.js" */
/** @import { Picture } from "../viewer.js" */

const COLOR = "#ffa726";
const WIDTH_PX = 2;
/** How much of the colour is left on the thing itself. */
const TINT = 0.1;
const DIRECTIONS = 8;

/**
 * Draws a line around some nodes' items, also where other things hide them. The items are painted once more, alone and
 * off the screen, by a painter of their own, so the line fits whatever the renderer can draw.
 */
export class Silhouette {
  element = html("canvas", { class: "silhouette", hidden: true });
  #context = this.element.getContext("2d");
  #viewer;
  /** @type {{mask: HTMLCanvasElement, painter: Painter, stage: LookAssignment} | null} made when it is first needed */
  #graphics = null;
  /** @type {Map<Item, Item>} each outlined item's plain double */
  #doubles = new Map();
  /** @type {WeakMap<Look, Look>} */
  #plainLooks = new WeakMap();
  /** @type {unknown[]} what the doubles were last chosen by */
  #chosenBy = [];

  /** @param {import("../viewer.js").Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
  }

  /**
   * @param {Picture | null} picture
   * @param {Set<string>} nodes replaced, never changed
   */
  draw(picture, nodes) {
    if (nodes.size > 0) {
      this.#graphics ??= this.#startGraphics();
    }
    if (!this.#graphics || !picture) {
      this.element.hidden = true;
      return;
    }
    const { list, screen, setup, surface } = picture;
    const { mask, painter, stage } = this.#graphics;
    this.#choose(list, nodes, stage);
    this.element.hidden = this.#doubles.size === 0;
    if (this.#doubles.size > 0) {
      const { up, toneMapping, exposure, ambient } = setup.settings;
      const settings = { up, toneMapping, exposure, ambient, background: [0, 0, 0, 0] };
      stage.update({ ...setup, settings });
      if (painter.paint(stage.batches, screen.view, { ...setup, settings, lights: [], labels: [] }, surface)) {
        this.#trace(mask, WIDTH_PX * surface.pixelRatio);
      }
    }
  }

  #startGraphics() {
    const { shaders, antialias } = this.#viewer.options;
    const mask = document.createElement("canvas");
    const gl = openContext(mask);
    if (!gl) {
      return null;
    }
    // The viewer itself tells of content that cannot be used.
    const stage = new LookAssignment(gl, () => this.#viewer.source, memoryBudget(null) / 4, {
      changed: () => this.#viewer.refresh(),
      unusable: () => {},
    });
    mask.addEventListener("webglcontextlost", () => {
      stage.abandon();
      this.#graphics = null;
      this.#doubles.clear();
      this.#chosenBy = [];
    });
    return { mask, painter: new Painter(gl, shaders, antialias), stage };
  }

  /**
   * @param {DrawList} list
   * @param {Set<string>} nodes
   * @param {LookAssignment} stage
   */
  #choose(list, nodes, stage) {
    const chosenBy = [nodes, list.frame, list.setup, list.items.size];
    if (chosenBy.every((part, i) => part === this.#chosenBy[i])) {
      return;
    }
    this.#chosenBy = chosenBy;
    const gone = this.#doubles;
    this.#doubles = new Map();
    for (const item of nodes.size > 0 ? list.items.values() : []) {
      // A tiled cloud has no outline to speak of, and would be fetched and drawn twice.
      if (item.look.material.splatSize === undefined && nodes.has(nodeOf(item.key))) {
        const double = gone.get(item);
        const look = this.#plain(item.look);
        const isSame =
          double?.look === look &&
          double.pose === item.pose &&
          double.matrix.every((part, i) => part === item.matrix[i]);
        const current = isSame ? double : Object.assign(double ?? {}, item, { look, matrix: [...item.matrix] });
        gone.delete(item);
        this.#doubles.set(item, current);
        if (!isSame) {
          stage.changed(current);
        }
      }
    }
    for (const double of gone.values()) {
      stage.removed(double);
    }
  }

  /** @param {Look} look */
  #plain(look) {
    const plain = this.#plainLooks.get(look) ?? { ...look, material: solid(look.material) };
    this.#plainLooks.set(look, plain);
    return plain;
  }

  /**
   * @param {HTMLCanvasElement} mask
   * @param {number} width
   */
  #trace(mask, width) {
    const context = this.#context;
    if (!context) {
      return;
    }
    // Setting the size also clears the canvas and its state.
    Object.assign(this.element, { width: mask.width, height: mask.height });
    for (let i = 0; i < DIRECTIONS; i++) {
      const angle = (2 * Math.PI * i) / DIRECTIONS;
      context.drawImage(mask, width * Math.cos(angle), width * Math.sin(angle));
    }
    context.globalCompositeOperation = "source-in";
    context.fillStyle = COLOR;
    context.fillRect(0, 0, mask.width, mask.height);
    context.globalCompositeOperation = "destination-out";
    context.globalAlpha = 1 - TINT;
    context.drawImage(mask, 0, 0);
  }
}

/**
 * Covers the same pixels, and needs no image.
 *
 * @param {Look["material"]} material
 * @returns {Look["material"]}
 */
function solid({ doubleSided, wireframe, pointSize, lineWidth }) {
  return {
    ...{ doubleSided, wireframe, pointSize, lineWidth },
    ...{ color: [1, 1, 1, 1], emissive: [0, 0, 0], metallic: 0, roughness: 1, opacity: 1 },
    ...{ unlit: true, alphaMode: "opaque", alphaCutoff: 0 },
  };
}
