import { ApiError, answerOf, call, listAll, sceneUrl, send } from "./api.js";

/** @import { Bounds, Query } from "./api.js" */

/** @typedef {{revision?: number, at?: string, time?: number}} Moment what is left out is the present */

/**
 * @typedef {object} SceneNode
 * @property {string} id
 * @property {string | null} parent
 * @property {string} [name]
 * @property {string[]} [tags]
 * @property {unknown} [data]
 * @property {number[]} [position]
 * @property {number[]} [rotation]
 * @property {number[]} [scale]
 * @property {number[]} [matrix]
 * @property {boolean} visible
 * @property {boolean} [pinWorld]
 * @property {Record<string, any>} [material]
 * @property {Record<string, any>} [label]
 * @property {object} [camera]
 * @property {object} [lod]
 * @property {object} [model]
 * @property {string} [role]
 * @property {boolean} [hollow]
 * @property {{mass?: number, friction: number, restitution: number, collider: string}} [body]
 * @property {{name?: string, value?: number, mimic?: {joint: string}}} [joint]
 * @property {{target?: string}[]} [controllers]
 * @property {{active: string | null}} [switch]
 * @property {{cells: (string | null)[]}} [portal]
 * @property {boolean | string} [link]
 * @property {string} [placedBy]
 * @property {string[]} children
 * @property {{matrix: number[], position: number[], bounds: Bounds | null}} world
 */

/**
 * @typedef {object} Row
 * @property {string} id
 * @property {string} [name]
 * @property {string} kind
 * @property {number} depth
 * @property {number} childCount
 * @property {boolean} visible
 * @property {boolean} hidden
 * @property {string} [placedBy]
 */

/**
 * @typedef {object} Joint
 * @property {string} node
 * @property {string} name
 * @property {"revolute" | "continuous" | "prismatic"} type
 * @property {number} value
 * @property {number | null} [min]
 * @property {number | null} [max]
 * @property {{joint: string} | null} [mimic]
 */

/** @typedef {{total: number, offset: number, rows: Row[], revealed?: {row: number, ancestors: string[]}}} Outline */
/** @typedef {{node: string, distance: number, point: number[], normal: number[]}} Hit */
/** @typedef {{revision: number, committedAt: string, time: number, author?: string}} Revision */
/** @typedef {Bounds & {node?: string, verdict: "inside" | "crossing" | "outside"}} JudgedBox */
/** @typedef {{op: "create" | "put" | "patch" | "delete", id: string, node?: object}} Operation */

export const LONGEST_PAGE = 10_000;

/** @param {Moment} moment */
export function isPast({ revision, at }) {
  return revision !== undefined || at !== undefined;
}

/** The routes of one scene. */
export class SceneApi {
  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  /**
   * @param {Moment} moment
   * @returns {Promise<import("./api.js").SceneSummary>}
   */
  async summary(moment) {
    const response = await send("GET", sceneUrl(this.id, "", moment));
    return { ...(await answerOf(response)), isThinned: response.headers.has("Diorama-Warnings") };
  }

  /**
   * A node with its first child at most, or null if there is none.
   *
   * @param {string} id
   * @param {Moment} moment
   * @returns {Promise<SceneNode | null>}
   */
  async node(id, moment = {}) {
    return (await this.#get("nodes", { id, maxChildren: 1, ...moment })).items[0] ?? null;
  }

  /**
   * As `node`, for one that must be there, with the revision at which it was read.
   *
   * @param {string} id
   * @returns {Promise<{node: SceneNode, revision: string | null}>}
   */
  async existing(id) {
    const response = await send("GET", sceneUrl(this.id, "nodes", { id, maxChildren: 1 }));
    const [node] = (await answerOf(response)).items;
    if (!node) {
      throw new ApiError(`There is no node '${id}' any more.`);
    }
    return { node, revision: response.headers.get("ETag")?.match(/\d+/)?.[0] ?? null };
  }

  /** @param {string} id */
  async countBelow(id) {
    return (await this.outline({ under: id, limit: 1 }, {})).total;
  }

  /**
   * @param {string} id
   * @returns {Promise<string[]>}
   */
  async children(id) {
    return (await this.#get(`nodes/${encodeURIComponent(id)}`, {})).children;
  }

  /**
   * A node and all below it, parents first and children in their order.
   *
   * @param {string} id
   */
  async subtree(id) {
    /** @type {SceneNode[]} */
    const nodes = [await this.#get(`nodes/${encodeURIComponent(id)}`, {})];
    const below = await listAll((page) => sceneUrl(this.id, "nodes", { under: id, limit: LONGEST_PAGE, ...page }));
    const byId = new Map(below.map((node) => [node.id, node]));
    for (const { children } of nodes) {
      for (const child of children.filter((child) => byId.has(child))) {
        nodes.push(byId.get(child));
      }
    }
    return nodes;
  }

  /**
   * @param {Query} window
   * @param {Moment} moment
   * @returns {Promise<Outline>}
   */
  outline(window, { revision, at }) {
    return call("POST", sceneUrl(this.id, "outline", { revision, at }), window);
  }

  /**
   * @param {Query} which
   * @param {Moment} moment
   * @returns {Promise<{items: Joint[], next: string | null}>}
   */
  joints(which, moment) {
    return this.#get("joints", { ...which, ...moment });
  }

  /**
   * @param {Query} view with the pixel's `x` and `y`
   * @returns {Promise<Hit[]>} nearest first
   */
  async pick(view) {
    return (await this.#get("pick", view)).hits;
  }

  /**
   * @param {Query} view
   * @returns {Promise<{boxes: JudgedBox[], truncated: boolean}>}
   */
  bounds(view) {
    return this.#get("bounds", view);
  }

  /** @param {Query} view */
  async picture(view) {
    return (await send("GET", sceneUrl(this.id, "render.png", view))).blob();
  }

  /**
   * @param {Query} page
   * @returns {Promise<{items: Revision[], next: string | null, keptSince?: string}>}
   */
  revisions(page) {
    return this.#get("revisions", page);
  }

  /**
   * Creates the scene too, if need be.
   *
   * @param {object} node
   */
  create(node) {
    return call("POST", sceneUrl(this.id, "nodes"), node);
  }

  /**
   * @param {string} id
   * @param {"PUT" | "PATCH"} method
   * @param {object} node
   * @param {string | null} revision the write is a 412 if the node was written after it
   */
  write(id, method, node, revision) {
    const condition = { "If-Match": revision === null ? "*" : `"${revision}"` };
    return send(method, sceneUrl(this.id, `nodes/${encodeURIComponent(id)}`), node, condition);
  }

  /** @param {Operation[]} ops */
  batch(ops) {
    return call("POST", sceneUrl(this.id, "batch"), { ops });
  }

  /** @param {number} revision */
  revert(revision) {
    return call("POST", sceneUrl(this.id, "revert"), { revision });
  }

  /** @param {object} settings */
  configure(settings) {
    return call("PUT", sceneUrl(this.id), settings);
  }

  /**
   * Makes the scene, unless it exists.
   *
   * @param {object} settings
   */
  establish(settings) {
    return send("PUT", sceneUrl(this.id), settings, { "If-None-Match": "*" });
  }

  delete() {
    return call("DELETE", sceneUrl(this.id));
  }

  /** @param {{type: "click" | "drag"} & Query} event */
  announce(event) {
    return call("POST", sceneUrl(this.id, "events"), event);
  }

  /**
   * @param {string} path
   * @param {Query} query
   */
  #get(path, query) {
    return call("GET", sceneUrl(this.id, path, query));
  }
}

/**
 * What was written of a node, without what a read adds.
 *
 * @param {SceneNode} node
 */
export function writtenPart({ children: _children, world: _world, placedBy: _placedBy, ...written }) {
  return written;
}
