import { vec3 } from "../math.js";
import { InstanceBuffer, inWorld } from "./instances.js";
import { LightSets } from "./light/light-sets.js";

/** @import { View } from "../camera/view.js" */
/** @import { DrawState } from "./draw-state.js" */
/** @import { Instance } from "./instances.js" */

/** @typedef {{state: DrawState, pose: Instance["pose"], buffer: InstanceBuffer, first: number, count: number}} DrawCall */
/** @typedef {{state: DrawState, buffer: InstanceBuffer, members: Instance[]}} Batch */

/** Instances grouped into draw calls: opaque ones by state, then blended ones from far to near. */
export class Batches {
  /** What the instances' translations are relative to. It follows the camera, but rarely. */
  origin = vec3.create();
  /** Rises with every change to the instances. */
  version = 0;
  lightSets = new LightSets();

  #gl;
  /** @type {Map<string, Batch>} */
  #opaque = new Map();
  /** @type {Set<Instance>} */
  #blended = new Set();
  #blendedBuffer;
  /** @type {{back: View["back"], calls: DrawCall[]} | null} */
  #sorted = null;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {import("./light/sky.js").Sky} sky what lights the instances
   * @param {import("./light/sky.js").Sky} skybox what may be seen behind them
   */
  constructor(gl, sky, skybox) {
    this.sky = sky;
    this.skybox = skybox;
    this.#gl = gl;
    this.#blendedBuffer = new InstanceBuffer(gl);
  }

  /** @param {Instance} instance */
  add(instance) {
    const { state } = instance;
    if (state.blended) {
      this.#blended.add(instance);
    } else {
      const batch = this.#opaque.get(state.key) ?? { state, buffer: new InstanceBuffer(this.#gl), members: [] };
      this.#opaque.set(state.key, batch);
      instance.buffer = batch.buffer;
      instance.slot = batch.members.push(instance) - 1;
    }
    this.update(instance);
  }

  /**
   * Takes in a change to anything but the instance's state.
   *
   * @param {Instance} instance
   */
  update(instance) {
    this.version++;
    if (instance.buffer) {
      this.#write(instance.buffer, instance);
    } else {
      this.#sorted = null;
    }
  }

  /**
   * Takes in a change to the instance's matrix alone.
   *
   * @param {Instance} instance
   */
  move(instance) {
    this.version++;
    if (instance.buffer) {
      instance.buffer.writeMatrix(instance, this.origin);
    } else {
      this.#sorted = null;
    }
  }

  /** @param {Instance} instance */
  remove(instance) {
    this.version++;
    const batch = this.#opaque.get(instance.state.key);
    if (!batch) {
      this.#blended.delete(instance);
      this.#sorted = null;
      return;
    }
    const last = batch.members.pop();
    if (last && last !== instance) {
      last.slot = instance.slot;
      batch.members[last.slot] = last;
      this.#write(batch.buffer, last);
    } else if (batch.members.length === 0) {
      batch.buffer.dispose();
      this.#opaque.delete(instance.state.key);
    }
  }

  /**
   * @param {View} view
   * @returns {DrawCall[]}
   */
  calls(view) {
    if (vec3.distance(view.anchor, this.origin) > view.originReach) {
      vec3.copy(this.origin, view.anchor);
      this.#rewrite();
    }
    if (!this.#sorted || !vec3.exactEquals(this.#sorted.back, view.back)) {
      this.#sorted = { back: view.back, calls: this.#sortBlended(view.back) };
    }
    if (this.lightSets.isOverfull) {
      this.lightSets = new LightSets();
      this.#rewrite();
      this.#sorted = { back: view.back, calls: this.#sortBlended(view.back) };
    }
    return [...this.#opaque.values()]
      .sort((a, b) => compare(a.state.key, b.state.key))
      .map(({ state, buffer, members }) => ({ state, pose: members[0].pose, buffer, first: 0, count: members.length }))
      .concat(this.#sorted.calls);
  }

  /**
   * @param {InstanceBuffer} buffer
   * @param {Instance} instance
   */
  #write(buffer, instance) {
    buffer.write(instance, this.origin, this.lightSets.numberOf(instance.look.lights));
  }

  #rewrite() {
    this.#sorted = null;
    for (const { buffer, members } of this.#opaque.values()) {
      for (const instance of members) {
        this.#write(buffer, instance);
      }
    }
  }

  /** @param {View["back"]} back */
  #sortBlended(back) {
    /** @param {Instance} instance */
    const nearness = (instance) => {
      const { center } = instance.pose ?? instance.state.mesh.mesh;
      return [0, 1, 2].reduce(
        (sum, axis) => sum + (inWorld(instance, center, axis) - this.origin[axis]) * back[axis],
        0,
      );
    };
    const farToNear = Array.from(this.#blended, (instance) => ({ instance, nearness: nearness(instance) })).sort(
      (a, b) => a.nearness - b.nearness || compare(a.instance.key, b.instance.key),
    );

    /** @type {DrawCall[]} */
    const calls = [];
    for (const [slot, { instance }] of farToNear.entries()) {
      instance.slot = slot;
      this.#write(this.#blendedBuffer, instance);
      const last = calls.at(-1);
      if (last?.state.key === instance.state.key) {
        last.count++;
      } else {
        calls.push({ state: instance.state, pose: instance.pose, buffer: this.#blendedBuffer, first: slot, count: 1 });
      }
    }
    return calls;
  }
}

/**
 * By UTF-16 code units, as the server compares.
 *
 * @param {string} a
 * @param {string} b
 */
function compare(a, b) {
  return a < b ? -1 : Number(a > b);
}
