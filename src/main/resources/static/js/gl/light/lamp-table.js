import { texelOf, toTexture } from "./shadow-atlas.js";

/** @import { Light } from "../../stream/wire.js" */

export const COLUMNS = 1024;
export const LIGHTS_IN_A_GROUP = 128;
const FIRST_MAP_ROW = 4;
const FIRST_BITS_ROW = 9;
const ROWS_OF_A_GROUP = 5;
/** A spot whose two angles are equal still fades over this much of a cosine. */
const SHARPEST_CONE = 1e-4;
const AXES = [0, 1, 2];

/** @param {Light} light */
export function reachOf({ type, range }) {
  return type === "directional" ? Infinity : (range ?? Infinity);
}

/** @param {Light} light */
export function colorOf({ color, intensity }) {
  return color.map((channel) => channel * intensity);
}

/** The texels of the texture that lamps.glsl reads, which describes their layout. The server's counterpart is LampTable.java. */
export class LampTable {
  #numbers;

  /**
   * @param {Light[]} lights
   * @param {import("./shadow-atlas.js").ShadowAtlas} atlas
   * @param {number[][]} sets those of the lights that reach items, from number 1 on
   */
  constructor(lights, atlas, sets) {
    const placed = lights.filter(({ type }) => type !== "directional");
    const ends = AXES.map((axis) =>
      placed.flatMap(({ position, range = 0 }) => [position[axis] - range, position[axis] + range]),
    );
    /** The corner of the box around the lamps' ranges, which their positions are relative to. */
    this.origin = ends.map((all) => (all.length > 0 ? Math.min(...all) : 0));
    this.slicesPerMetre = ends.map((all, axis) => COLUMNS / Math.max(Math.max(...all) - this.origin[axis], 1e-6));
    this.hasLamps = lights.some((light) => !light.main);
    const groups = Math.ceil(lights.length / LIGHTS_IN_A_GROUP);
    this.rows = this.hasLamps || sets.length > 0 ? FIRST_BITS_ROW + groups * ROWS_OF_A_GROUP : 0;
    this.texels = new Uint32Array(4 * COLUMNS * this.rows);
    this.#numbers = new Float32Array(this.texels.buffer);
    if (this.rows === 0) {
      return;
    }
    for (const [index, light] of lights.entries()) {
      this.#putLight(index, light);
      if (!light.main) {
        this.#markSlices(index, light);
      }
      this.#mark(index, 3, 0, 0);
    }
    for (const [index, set] of sets.entries()) {
      for (const light of set.filter((member) => member < lights.length)) {
        this.#mark(light, 3, index + 1, index + 1);
      }
    }
    this.#putMaps(atlas.ofLamps, lights);
  }

  /**
   * @param {number} column
   * @param {Light} light
   */
  #putLight(column, light) {
    const { type, position, direction, innerConeDeg = 0, outerConeDeg = 45 } = light;
    const place =
      type === "directional"
        ? [...direction.map((part) => -part), 0]
        : [...position.map((part, axis) => part - this.origin[axis]), 1];
    const outer = Math.cos((outerConeDeg * Math.PI) / 180);
    const fade = Math.max(Math.cos((innerConeDeg * Math.PI) / 180) - outer, SHARPEST_CONE);
    this.#put(column, 0, place);
    this.#put(column, 1, type === "spot" ? [...direction, -outer].map((part) => part / fade) : [0, 0, 0, 1]);
    this.#put(column, 2, [...colorOf(light), 1 / reachOf(light)]);
  }

  /**
   * @param {import("./shadow-atlas.js").Cell[]} cells
   * @param {Light[]} lights
   */
  #putMaps(cells, lights) {
    for (const [map, cell] of cells.entries()) {
      const first = cells.findIndex(({ light }) => light === cell.light);
      this.#put(cell.light, 3, [first, map - first + 1]);
      const matrix = toTexture(cell, lights[cell.light].position);
      for (let k = 0; k < 4; k++) {
        this.#put(map, FIRST_MAP_ROW + k, matrix.slice(4 * k, 4 * k + 4));
      }
      this.#put(map, FIRST_MAP_ROW + 4, [cell.layer, texelOf(cell)]);
    }
  }

  /**
   * @param {number} index
   * @param {Light} lamp
   */
  #markSlices(index, lamp) {
    for (const axis of AXES) {
      const [from, to] = [-1, 1].map((way) =>
        Math.floor((lamp.position[axis] - this.origin[axis] + way * reachOf(lamp)) * this.slicesPerMetre[axis]),
      );
      this.#mark(index, axis, Math.max(from, 0), Math.min(to, COLUMNS - 1));
    }
  }

  /**
   * Sets a light's bit in a range of columns, which may run on into the next row.
   *
   * @param {number} light
   * @param {number} row
   * @param {number} from
   * @param {number} to
   */
  #mark(light, row, from, to) {
    const start = (FIRST_BITS_ROW + Math.floor(light / LIGHTS_IN_A_GROUP) * ROWS_OF_A_GROUP + row) * COLUMNS;
    for (let column = from; column <= to; column++) {
      this.texels[4 * (start + column) + ((light >> 5) % 4)] |= 1 << (light % 32);
    }
  }

  /**
   * @param {number} column
   * @param {number} row
   * @param {number[]} numbers
   */
  #put(column, row, numbers) {
    this.#numbers.set(numbers, 4 * (row * COLUMNS + column));
  }
}
