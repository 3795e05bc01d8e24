import { ContentCache } from "../stream/content.js";
import { isTile, standIns } from "../stream/tile-swaps.js";
import { Batches } from "./batches.js";
import { LIGHT_SIZE, Sky } from "./light/sky.js";
import { LookCache } from "./look-cache.js";

/** @import { Item } from "../stream/draw-list.js" */
/** @import { Instance } from "./instances.js" */
/** @import { LoadedLook } from "./loaded-look.js" */

/** @typedef {{loadedLook: LoadedLook, scale: number[]}} Fitting a loaded look, and the item's scale when it last had that look */
/**
 * @typedef {object} Actor
 * @property {Item} item
 * @property {Fitting | null} shown
 * @property {Fitting | null} awaited
 * @property {Instance | null} instance
 * @property {number} misses how many looks in a row could not be fetched
 * @property {boolean} [isHidden] whether a coarser tile is still drawn in its place
 */

/** On a slow line each version is gone when it is asked for. The history has it, but costs the server far more. */
const MISSES_BEFORE_HISTORY = 2;

/**
 * Decides how each item is drawn while content is on its way. An item keeps its old look until a newer one has arrived,
 * and waits for one look at a time: a mesh that changes faster than it can be fetched skips versions, and never starves.
 * An item with no old look gets a stand-in as soon as there is one. A tile that leaves the list stays until those that take
 * its place have arrived.
 */
export class LookAssignment {
  #cache;
  #lookCache;
  /** @type {Map<Item, Actor>} */
  #actors = new Map();
  /** @type {(Instance | null)[]} by handle, those of the items that wait for nothing: a short way for a crowd that moves */
  #settled = [];
  /** @type {Set<Actor>} */
  #waiting = new Set();
  /** @type {Map<string, Fitting>} by key, what the items that have left since the last update wore; a reset brings them back */
  #leftBehind = new Map();
  /** @type {Set<Actor>} */
  #listedTiles = new Set();
  /** @type {Set<Actor>} */
  #retiredTiles = new Set();
  #contentChanged = false;
  #needsChanged = false;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {import("../stream/content.js").Source} source
   * @param {number} budget of GPU memory, in bytes
   * @param {import("../stream/content.js").ContentListener} listener
   */
  constructor(gl, source, budget, listener) {
    this.#cache = new ContentCache(source, budget, {
      unusable: listener.unusable,
      changed: () => {
        this.#contentChanged = true;
        listener.changed();
      },
    });
    this.batches = new Batches(gl, new Sky(gl, this.#cache, "environment"), new Sky(gl, this.#cache, "behind"));
    this.#lookCache = new LookCache(gl, this.#cache);
  }

  get isLoading() {
    return this.#cache.isLoading;
  }

  /** Whether meshes are left out or images shrunk, to stay within the budget. */
  get isCramped() {
    return this.#cache.isCramped;
  }

  /** The GPU memory that the content takes. */
  get bytes() {
    return this.#cache.bytes;
  }

  /** @param {Item} item */
  changed(item) {
    let actor = this.#actors.get(item);
    if (!actor) {
      actor = { item, shown: this.#takeBack(item), awaited: null, instance: null, misses: 0 };
      this.#actors.set(item, actor);
    }
    if (!isTile(item.look)) {
      this.#listedTiles.delete(actor);
      actor.isHidden = false;
    } else if (!this.#retiredTiles.has(actor)) {
      this.#listedTiles.add(actor);
    }
    this.#dress(actor);
    this.#place(actor);
    if (!this.#retiredTiles.has(actor)) {
      this.#settled[item.handle] = actor.awaited || isTile(item.look) ? null : actor.instance;
    }
  }

  /** @param {Item} item */
  moved(item) {
    const instance = this.#settled[item.handle];
    if (instance?.matrix === item.matrix) {
      this.batches.move(instance);
    } else {
      this.changed(item);
    }
  }

  /** @param {Item} item */
  removed(item) {
    this.#settled[item.handle] = null;
    const actor = this.#actors.get(item);
    if (actor && this.#listedTiles.delete(actor)) {
      this.#retiredTiles.add(actor);
    } else if (actor) {
      if (actor.shown && !this.#leftBehind.has(item.key)) {
        this.#leftBehind.set(item.key, actor.shown);
        actor.shown = null;
      }
      this.#dismiss(actor);
    }
  }

  /**
   * Shows what has arrived since the last call, and fetches what is missing.
   *
   * @param {import("../stream/wire.js").Setup} setup
   */
  update({ camera, settings }) {
    for (const { loadedLook } of this.#leftBehind.values()) {
      this.#lookCache.giveBack(loadedLook);
    }
    this.#leftBehind.clear();
    if (settings.environment) {
      this.batches.sky.want(settings.environment, LIGHT_SIZE);
    }
    if (settings.skybox) {
      this.batches.skybox.want(settings.skybox.name, settings.skybox);
    }
    if (this.#contentChanged) {
      // An image may have been replaced by a sharper one.
      this.batches.version++;
      for (const actor of [...this.#waiting]) {
        this.changed(actor.item);
      }
    }
    if (this.#retiredTiles.size > 0) {
      this.#swapTiles();
    }
    if (this.#contentChanged || this.#needsChanged) {
      this.#careForWaiting(camera.eye);
    }
    this.#contentChanged = false;
    this.#needsChanged = false;
    this.#cache.update();
  }

  abandon() {
    this.#cache.abandon();
  }

  /** @param {Actor} actor */
  #dismiss(actor) {
    this.#actors.delete(actor.item);
    this.#retiredTiles.delete(actor);
    this.#await(actor, null);
    this.#show(actor, null);
    this.#place(actor);
  }

  #swapTiles() {
    const { kept, hidden } = standIns(this.#listedTiles, this.#retiredTiles);
    for (const actor of this.#retiredTiles) {
      const reach = kept.get(actor);
      if (reach === undefined) {
        this.#dismiss(actor);
      } else if (actor.awaited) {
        // Before any distance, and the coarsest first.
        this.#lookCache.hurry(actor.awaited.loadedLook, -reach);
      }
    }
    for (const actor of [...this.#listedTiles, ...this.#retiredTiles]) {
      if (hidden.has(actor) !== Boolean(actor.isHidden)) {
        actor.isHidden = hidden.has(actor);
        this.#place(actor);
      }
    }
  }

  /** @param {Item} item */
  #takeBack({ key, look }) {
    const fitting = this.#leftBehind.get(key);
    if (!fitting || fitting.loadedLook.look.shadowOnly !== look.shadowOnly) {
      return null;
    }
    this.#leftBehind.delete(key);
    return fitting;
  }

  /** @param {number[]} eye */
  #careForWaiting(eye) {
    /** @type {Map<LoadedLook, {distance: number, standIn?: Item["look"] | null}>} */
    const needs = new Map();
    for (const actor of this.#waiting) {
      const { loadedLook, scale } = /** @type {Fitting} */ (actor.awaited);
      const { matrix } = actor.item;
      const need = needs.get(loadedLook) ?? { distance: Infinity };
      needs.set(loadedLook, need);
      need.distance = Math.min(need.distance, Math.hypot(matrix[9] - eye[0], matrix[10] - eye[1], matrix[11] - eye[2]));
      if (!actor.shown && need.standIn === undefined && !isTile(loadedLook.look)) {
        need.standIn = this.#lookCache.standInFor(loadedLook.look);
      }
      if (!actor.shown && need.standIn) {
        this.#show(actor, this.#fit(need.standIn, scale));
        this.#place(actor);
      }
    }
    for (const [loadedLook, { distance }] of needs) {
      this.#lookCache.hurry(loadedLook, distance);
    }
  }

  /** @param {Actor} actor */
  #dress(actor) {
    const { look, scale } = actor.item;
    if (actor.awaited?.loadedLook.isReady) {
      this.#show(actor, this.#fit(actor.awaited.loadedLook.look, actor.awaited.scale));
      this.#await(actor, null);
    }
    if (actor.shown?.loadedLook.look === look) {
      actor.shown.scale = scale;
      this.#await(actor, null);
    } else if (this.#lookCache.hasReady(look)) {
      this.#show(actor, this.#fit(look, scale));
      this.#await(actor, null);
    } else if (!actor.awaited || actor.awaited.loadedLook.isStalled) {
      const fitting = this.#fit(look, scale);
      actor.misses = actor.awaited?.loadedLook.hasFailed ? actor.misses + 1 : 0;
      for (const content of actor.misses < MISSES_BEFORE_HISTORY ? [] : fitting.loadedLook.contents) {
        content.isFromHistory = true;
      }
      this.#await(actor, fitting);
    }
  }

  /**
   * @param {Item["look"]} look
   * @param {number[]} scale
   */
  #fit(look, scale) {
    return { loadedLook: this.#lookCache.borrow(look), scale };
  }

  /**
   * @param {Actor} actor
   * @param {Fitting | null} fitting
   */
  #show(actor, fitting) {
    if (actor.shown) {
      this.#lookCache.giveBack(actor.shown.loadedLook);
    }
    actor.shown = fitting;
  }

  /**
   * @param {Actor} actor
   * @param {Fitting | null} fitting
   */
  #await(actor, fitting) {
    if (actor.awaited) {
      this.#lookCache.giveBack(actor.awaited.loadedLook);
      this.#waiting.delete(actor);
    }
    if (fitting) {
      this.#waiting.add(actor);
      this.#needsChanged = true;
    }
    actor.awaited = fitting;
  }

  /** @param {Actor} actor */
  #place(actor) {
    const { item, shown } = actor;
    const state = actor.isHidden ? null : shown?.loadedLook.state(item);
    if (actor.instance && actor.instance.state.key !== state?.key) {
      this.batches.remove(actor.instance);
      actor.instance = null;
    }
    if (!shown || !state) {
      return;
    }
    const { look } = shown.loadedLook;
    const matrix = shown.scale === item.scale ? item.matrix : rescaled(item, shown.scale);
    if (actor.instance) {
      actor.instance.look = look;
      actor.instance.pose = item.pose;
      actor.instance.matrix = matrix;
      actor.instance.mirrored = item.mirrored;
      this.batches.update(actor.instance);
    } else {
      const { key, pose, mirrored } = item;
      actor.instance = { key, state, look, pose, matrix, mirrored, buffer: null, slot: 0 };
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
