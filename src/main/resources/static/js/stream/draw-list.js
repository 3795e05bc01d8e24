import { mat3 } from "../math.js";
import { Reader } from "./reader.js";

/** @import { Look, MeshPose, Setup } from "./wire.js" */

/**
 * @typedef {object} Item
 * @property {number} handle
 * @property {string} key
 * @property {Look} look
 * @property {number[]} matrix from the look's mesh to the world: the columns x, y, z and the translation
 * @property {number[]} scale what a move keeps; it is replaced, never changed
 * @property {boolean} mirrored
 * @property {MeshPose | null} pose it is replaced, never changed
 */

/**
 * @typedef {object} ItemListener
 * @property {(item: Item) => void} changed
 * @property {(item: Item) => void} moved only the numbers in its matrix have changed
 * @property {(item: Item) => void} removed
 */

const RESET = 1;
const TRUNCATED = 2;
const POINTS_TRUNCATED = 4;
const REFINING = 8;
/** A determinant this small a share of the columns' lengths is rounding noise on a flattened matrix. */
const FLAT = 1e-6;

const rotation = [0, 0, 0, 1];
const axes = mat3.create();

/** @param {string} key an item's */
export function nodeOf(key) {
  return key.slice(0, key.lastIndexOf("/"));
}

/** The server's draw list for this viewer, kept up to date from binary frames. It knows nothing of GL. */
export class DrawList {
  /** @type {Map<number, Item>} by handle; those that only cast shadows are among them */
  items = new Map();
  /** @type {Setup | null} replaced whenever a part of it changes */
  setup = null;
  frame = 0;
  revision = 0;
  time = 0;
  truncated = false;
  /** Whether the last frame was a complete one. */
  wasReset = false;
  /** The work of the server's culling for the last frame. */
  visited = 0;
  planeTests = 0;
  /** How many items each stage of culling took out. */
  removed = { frustum: 0, portals: 0, size: 0, occlusion: 0, budget: 0 };
  /** How many of the items have a simpler mesh than their own, and the triangles of all. */
  simplified = 0;
  triangles = 0;
  points = 0;
  /** Whether a budget has left tiled models coarser, and whether finer tiles will follow. */
  pointsTruncated = false;
  refining = false;
  /** How many lights reach the view beside those in the list. */
  lightsDropped = 0;
  /** How many of the items are outside the view, and there only for their shadows. */
  shadowCasters = 0;
  /** @type {Map<number, Look>} */
  #looks = new Map();

  /**
   * @param {ArrayBuffer} buffer
   * @param {ItemListener | null} listener
   */
  apply(buffer, listener) {
    const reader = new Reader(buffer, "DIOF");
    const flags = reader.u32();
    this.truncated = (flags & TRUNCATED) !== 0;
    this.pointsTruncated = (flags & POINTS_TRUNCATED) !== 0;
    this.refining = (flags & REFINING) !== 0;
    this.frame = reader.u32();
    const jsonOffset = reader.u32();
    this.revision = reader.f64();
    this.time = reader.f64();
    const origin = [reader.f64(), reader.f64(), reader.f64()];
    this.visited = reader.u32();
    this.planeTests = reader.u32();
    const [jsonLength, removes, places, moves, poses] = Array.from({ length: 5 }, () => reader.u32());
    const [frustum, portals, size, occlusion, budget, simplified] = Array.from({ length: 6 }, () => reader.u32());
    this.removed = { frustum, portals, size, occlusion, budget };
    this.simplified = simplified;
    this.triangles = reader.f64();
    this.lightsDropped = reader.u32();
    this.points = reader.u32();
    reader.offset = jsonOffset;

    this.wasReset = (flags & RESET) !== 0;
    if (this.wasReset) {
      this.clear(listener);
    }
    if (jsonLength > 0) {
      const { looks = [], ...changes } = JSON.parse(reader.text(jsonLength));
      for (const look of looks) {
        this.#looks.set(look.id, look);
      }
      this.setup = { ...this.setup, ...changes };
    }
    for (let i = 0; i < removes; i++) {
      const handle = reader.u32();
      const item = known(this.items, handle);
      this.shadowCasters -= item.look.shadowOnly ? 1 : 0;
      listener?.removed(item);
      this.items.delete(handle);
    }
    for (let i = 0; i < places; i++) {
      const item = this.#place(reader);
      listener?.changed(item);
    }
    for (let i = 0; i < moves; i++) {
      const item = this.#move(reader, origin);
      listener?.moved(item);
    }
    for (let i = 0; i < poses; i++) {
      const item = this.#pose(reader);
      listener?.changed(item);
    }
  }

  /** @param {ItemListener | null} listener */
  clear(listener) {
    for (const item of this.items.values()) {
      listener?.removed(item);
    }
    this.items.clear();
    this.#looks.clear();
    this.shadowCasters = 0;
  }

  /** @param {Reader} reader */
  #place(reader) {
    const handle = reader.u32();
    const look = known(this.#looks, reader.u32());
    const m = [];
    for (let i = 0; i < 12; i++) {
      m.push(i < 9 ? reader.f32() : reader.f64());
    }
    const key = reader.text(reader.u16());

    const determinant =
      m[0] * (m[4] * m[8] - m[5] * m[7]) + m[1] * (m[5] * m[6] - m[3] * m[8]) + m[2] * (m[3] * m[7] - m[4] * m[6]);
    const [x, y, z] = [Math.hypot(m[0], m[1], m[2]), Math.hypot(m[3], m[4], m[5]), Math.hypot(m[6], m[7], m[8])];
    const scale = [determinant < 0 ? -x : x, y, z];
    const mirrored = -determinant > FLAT * x * y * z;

    if (key === "") {
      return Object.assign(known(this.items, handle), { look, matrix: m, scale, mirrored });
    }
    const item = { handle, key, look, matrix: m, scale, mirrored, pose: null };
    this.items.set(handle, item);
    this.shadowCasters += look.shadowOnly ? 1 : 0;
    return item;
  }

  /** @param {Reader} reader */
  #pose(reader) {
    const item = known(this.items, reader.u32());
    const [joints, weights] = [reader.u32(), reader.u32()];
    const center = [reader.f32(), reader.f32(), reader.f32()];
    item.pose =
      joints + weights === 0 ? null : { center, joints: reader.floats(12 * joints), weights: reader.floats(weights) };
    return item;
  }

  /**
   * @param {Reader} reader
   * @param {number[]} origin
   */
  #move(reader, origin) {
    const packed = reader.u32();
    const item = known(this.items, packed & 0x3fffffff);
    const { matrix, scale } = item;
    for (let axis = 0; axis < 3; axis++) {
      matrix[9 + axis] = origin[axis] + reader.f32();
    }
    const omitted = packed >>> 30;
    let rest = 1;
    for (let part = 0; part < 4; part++) {
      rotation[part] = part === omitted ? 0 : reader.f32();
      rest -= rotation[part] * rotation[part];
    }
    rotation[omitted] = Math.sqrt(Math.max(rest, 0));

    mat3.fromQuat(axes, rotation);
    for (let i = 0; i < 9; i++) {
      matrix[i] = axes[i] * scale[(i / 3) | 0];
    }
    return item;
  }
}

/**
 * @template T
 * @param {Map<number, T>} map
 * @param {number} number
 */
function known(map, number) {
  const value = map.get(number);
  if (value === undefined) {
    throw new Error(`A frame uses the number ${number}, which stands for nothing.`);
  }
  return value;
}
