import { SHARED, tokenHeaders } from "./credential.js";

/** Where the service is mounted. It is found from this file's own address, so a proxy may add any prefix. */
export const ROOT = new URL("../", import.meta.url);

/** A browser keeps this many connections to one server. */
const CONNECTIONS = 6;
const PROBE_MS = 1000;

let line = new AbortController();

/** @typedef {{min: number[], max: number[]}} Bounds */

/**
 * @typedef {object} SceneSummary
 * @property {string} id
 * @property {number} revision
 * @property {number} nodeCount
 * @property {Bounds | null} bounds null while the scene has no geometry
 * @property {"y" | "z"} up
 * @property {{time: number, speed: number, start?: number, end?: number}} clock
 * @property {boolean} [animated]
 * @property {boolean} [isThinned] whether the history around the instant that was asked for is
 * @property {boolean} occlusion
 * @property {{running: boolean}} physics
 */

/** @typedef {Record<string, unknown>} Query */

/** The server refused a request, or could not be reached. The message is fit to show. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} [status] the server's, or 0 if it has not answered
   * @param {string} [pointer] to the cause in the request's body
   */
  constructor(message, status, pointer) {
    super(message);
    this.status = status;
    this.pointer = pointer;
  }

  /** Whether the same request may succeed later. */
  get mayPass() {
    return this.status === 0 || this.status === 429 || (this.status ?? 0) >= 500;
  }

  static unreachable() {
    return new ApiError("The server cannot be reached.", 0);
  }

  /**
   * @param {number} status
   * @param {string} body a problem, unless a proxy has answered
   */
  static refused(status, body) {
    const plain = `The server answered ${status}.`;
    try {
      const { detail, pointer } = JSON.parse(body);
      return new ApiError(detail ?? plain, status, pointer);
    } catch {
      return new ApiError(plain, status);
    }
  }
}

/**
 * @param {string} path what follows `api/v1/`
 * @param {Query} query
 */
export function apiUrl(path, query = {}) {
  const url = new URL(`api/v1/${path}`, ROOT);
  url.search ||= queryText(query);
  return url;
}

/**
 * @param {string} scene
 * @param {string} path what follows the scene's id, such as `nodes`
 * @param {Query} query
 */
export function sceneUrl(scene, path = "", query = {}) {
  return apiUrl(`scenes/${encodeURIComponent(scene)}${path && `/${path}`}`, query);
}

/** @param {string} scene */
export function viewerUrl(scene) {
  const url = new URL(`view/${encodeURIComponent(scene)}`, ROOT);
  url.search = queryText({ share: SHARED });
  return url;
}

/**
 * A vector is written with bare commas, and a list of vectors or of excluded ids as the same name several times.
 *
 * @param {Query} query
 */
export function queryText(query) {
  return Object.entries(query)
    .flatMap(([name, value]) =>
      (Array.isArray(value) && (Array.isArray(value[0]) || name === "exclude") ? value : [value])
        .filter((part) => part !== undefined && part !== null)
        .map((part) => `${encodeURIComponent(name)}=${encodeURIComponent(String(part)).replaceAll("%2C", ",")}`),
    )
    .join("&");
}

/** Aborts a request when the line to the server is given up. */
export function lineSignal() {
  return line.signal;
}

/** For a line that has fallen silent, on which a request would wait for many minutes. */
export function abandonRequests() {
  line.abort();
  line = new AbortController();
  // The browser's idle connections are as dead. Each is closed by a request on it that is aborted.
  for (let probe = 0; probe < CONNECTIONS; probe++) {
    fetch(apiUrl("session"), { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) }).catch(() => {});
  }
}

/**
 * @param {string} method
 * @param {URL} url
 * @param {unknown} [body]
 * @param {Record<string, string>} [headers]
 * @param {AbortSignal} [signal]
 */
export async function send(method, url, body, headers, signal = lineSignal()) {
  const response = await fetch(url, {
    method,
    headers: { ...tokenHeaders(), ...headers },
    body: JSON.stringify(body),
    signal,
  }).catch(unreachable);
  if (!response.ok) {
    throw ApiError.refused(response.status, await response.text().catch(unreachable));
  }
  return response;
}

/**
 * @param {string} method
 * @param {URL} url
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function call(method, url, body) {
  return answerOf(await send(method, url, body));
}

/**
 * @param {Response} response
 * @returns {Promise<any>}
 */
export async function answerOf(response) {
  const text = await response.text().catch(unreachable);
  return text === "" ? null : parseAnswer(text);
}

/**
 * All pages of a list.
 *
 * @param {(query: Query) => URL} url
 * @returns {Promise<any[]>}
 */
export async function listAll(url) {
  const pages = [await call("GET", url({}))];
  while (pages.at(-1).next) {
    pages.push(await call("GET", url({ cursor: pages.at(-1).next })));
  }
  return pages.flatMap((page) => page.items);
}

/** @returns {Promise<SceneSummary[]>} */
export function listScenes() {
  return listAll((query) => apiUrl("scenes", query));
}

/**
 * Asks the list, since asking for a missing scene itself would put a 404 in the console.
 *
 * @param {string} id
 * @returns {Promise<SceneSummary | null>}
 */
export async function findScene(id) {
  return (await call("GET", apiUrl("scenes", { id }))).items[0] ?? null;
}

/** @returns {Promise<{version: string, renderer: {available: boolean, name?: string, problem?: string}}>} */
export function getStatus() {
  return call("GET", apiUrl("status"));
}

/**
 * As JSON.parse, but a number that a double would round or respell is written back as it came, in the browsers that can
 * do that.
 *
 * @param {string} text
 */
export function parseExactly(text) {
  const { rawJSON } = /** @type {{rawJSON?: (source: string) => unknown}} */ (JSON);
  /** @type {(key: string, value: unknown, context?: {source?: string}) => unknown} */
  const keepSpelling = (_key, value, { source } = {}) =>
    typeof value === "number" && source !== undefined && source !== String(value) ? rawJSON?.(source) : value;
  return JSON.parse(text, rawJSON && keepSpelling);
}

/**
 * A node, or a page of nodes, keeps the numbers of its `data` as they came. All others are for computing with.
 *
 * @param {string} text
 */
function parseAnswer(text) {
  const answer = JSON.parse(text);
  if (text.includes('"data":')) {
    const exact = parseExactly(text);
    const exactNodes = exact.items ?? [exact];
    for (const [i, node] of (answer.items ?? [answer]).entries()) {
      if (node.data !== undefined) {
        node.data = exactNodes[i].data;
      }
    }
  }
  return answer;
}

/** @returns {never} */
function unreachable() {
  throw ApiError.unreachable();
}
