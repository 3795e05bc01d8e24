import { Batches } from "./batches.js";
import { Sky } from "./sky.js";
import { Wardrobe } from "./wardrobe.js";

/** @import { Item } from "../stream/draw-list.js" */
/** @import { Instance } from "./instances.js" */
/** @import { ContentListener, Outfit } from "./wardrobe.js" */

/** @typedef {{outfit: Outfit, scale: number[]}} Fitting an outfit, and the item's scale when it last had that look */
/** @typedef {{item: Item, shown: Fitting | null, awaited: Fitting | null, instance: Instance | null}} Actor */

/**
 * Decides how each item is drawn while content is on its way. An item keeps its old look until a newer one has arrived,
 * and waits for one look at a time: a mesh that changes faster than it can be fetched skips versions, and never starves.
 */
export class Stage {
  #wardrobe;
  /** @type {Map<Item, Actor>} */
  #actors = new Map();
  /** @type {Set<Actor>} */
  #waiting = new Set();
  #contentChanged = false;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} scene
   * @param {ContentListener} listener
   */
  constructor(gl, scene, listener) {
    this.batches = new Batches(gl, new Sky(gl, scene, listener));
    this.#wardrobe = new Wardrobe(gl, scene, {
      unusable: listener.unusable,
      changed: () => {
        this.#contentChanged = true;
        listener.changed();
      },
    });
  }

  get isLoading() {
    return this.#waiting.size > 0 || this.batches.sky.isLoading;
  }

  /** @param {Item} item */
  changed(item) {
    let actor = this.#actors.get(item);
    if (!actor) {
      actor = { item, shown: null, awaited: null, instance: null };
      this.#actors.set(item, actor);
    }
    this.#dress(actor);
    this.#place(actor);
  }

  /** @param {Item} item */
  removed(item) {
    const actor = this.#actors.get(item);
    if (actor) {
      this.#actors.delete(item);
      this.#await(actor, null);
      this.#show(actor, null);
      this.#place(actor);
    }
  }

  /** Shows what has arrived since the last call. */
  takeArrivals() {
    if (this.#contentChanged) {
      this.#contentChanged = false;
      for (const actor of [...this.#waiting]) {
        this.changed(actor.item);
      }
    }
  }

  abandon() {
    this.#wardrobe.abandon();
    this.batches.sky.abandon();
  }

  /** @param {Actor} actor */
  #dress(actor) {
    const { look, scale } = actor.item;
    if (actor.awaited?.outfit.isReady) {
      this.#show(actor, this.#fit(actor.awaited.outfit.look, actor.awaited.scale));
      this.#await(actor, null);
    }
    if (actor.shown?.outfit.look === look) {
      actor.shown.scale = scale;
      this.#await(actor, null);
    } else if (this.#wardrobe.hasReady(look)) {
      this.#show(actor, this.#fit(look, scale));
      this.#await(actor, null);
    } else if (!actor.awaited || actor.awaited.outfit.isStalled) {
      this.#await(actor, this.#fit(look, scale));
    }
  }

  /**
   * @param {Item["look"]} look
   * @param {number[]} scale
   */
  #fit(look, scale) {
    return { outfit: this.#wardrobe.borrow(look), scale };
  }

  /**
   * @param {Actor} actor
   * @param {Fitting | null} fitting
   */
  #show(actor, fitting) {
    if (actor.shown) {
      this.#wardrobe.giveBack(actor.shown.outfit);
    }
    actor.shown = fitting;
  }

  /**
   * @param {Actor} actor
   * @param {Fitting | null} fitting
   */
  #await(actor, fitting) {
    if (actor.awaited) {
      this.#wardrobe.giveBack(actor.awaited.outfit);
      this.#waiting.delete(actor);
    }
    if (fitting) {
      this.#waiting.add(actor);
    }
    actor.awaited = fitting;
  }

  /** @param {Actor} actor */
  #place(actor) {
    const { item, shown } = actor;
    const state = shown?.outfit.state(item);
    if (actor.instance && actor.instance.state.key !== state?.key) {
      this.batches.remove(actor.instance);
      actor.instance = null;
    }
    if (!shown || !state) {
      return;
    }
    const { look } = shown.outfit;
    const matrix = shown.scale === item.scale ? item.matrix : rescaled(item, shown.scale);
    if (actor.instance) {
      actor.instance.look = look;
      actor.instance.pose = item.pose;
      actor.instance.matrix = matrix;
      actor.instance.mirrored = item.mirrored;
      this.batches.update(actor.instance);
    } else {
      actor.instance = { key: item.key, state, look, pose: item.pose, matrix, mirrored: item.mirrored, slot: 0 };
      this.batches.add(actor.instance);
    }
  }
}

/**
 * The item's pose at another scale. A shape's size is part of the matrix, so an old mesh needs its old scale.
 *
 * @param {Item} item
 * @param {number[]} scale
 */
function rescaled(item, scale) {
  return item.matrix.map((value, i) => {
    const column = Math.floor(i / 3);
    return column === 3 || value === 0 ? value : value * Math.abs(scale[column] / item.scale[column]);
  });
}
