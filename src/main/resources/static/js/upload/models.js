// From dropped files to assets.

import { ApiError, apiUrl, call, listAll } from "../api.js";
import { tokenHeaders } from "../credential.js";
import { showProgress, warn } from "../pages/notices.js";
import { scopedToken } from "../pages/sign-in.js";
import { inDropWords } from "./drop-words.js";
import { followImport } from "./import-progress.js";
import { zip } from "./zip.js";

/** @import { Entry } from "./zip.js" */

/** @typedef {{name: string, entries: Entry[]}} Model a model's file, and the side files that it may need */

const MODEL = /\.(glb|gltf|obj|stl|ply|dae|fbx|3mf|3ds|dxf|las|laz|pcd|zip)$/i;
const SELF_CONTAINED = /\.(stl|3mf|las|laz|pcd|zip)$/i;
const TILESET = /(^|\/)tileset\.json$/i;
const ROBOT = /\.(urdf|xacro)$/i;
/** A licence may come before an XML file's root. */
const LONGEST_PROLOG = 65536;
/** Leaves room in an id for a number, and for the suffixes of a model's nodes. */
const LONGEST_NAME = 150;

/**
 * Sorts files into models. If none is named like one, the service is left to tell from the bytes.
 *
 * @param {Entry[]} entries
 * @returns {Promise<Model[]>}
 */
export async function modelsAmong(entries) {
  const [tileset] = entries.filter(({ path }) => TILESET.test(path)).sort((a, b) => a.path.length - b.path.length);
  if (tileset && /"geometricError"/.test(await tileset.file.slice(0, LONGEST_PROLOG).text())) {
    const name = nameOf({ name: `${tileset.path.split("/").at(-2) ?? "tileset"}.json` });
    return [{ name, entries: [tileset, ...entries.filter((entry) => entry !== tileset)] }];
  }
  const areRobots = await Promise.all(entries.map(isRobot));
  const robots = entries.filter((_, index) => areRobots[index]);
  if (robots.length > 0) {
    return robotsAmong(entries, robots);
  }
  const models = entries.filter(({ path }) => MODEL.test(path));
  const sides = entries.filter(({ path }) => !MODEL.test(path));
  if (models.length === 0) {
    return entries.length === 0 ? [] : [{ name: nameOf(entries[0].file), entries }];
  }
  return models.map((main) => ({
    name: nameOf(main.file),
    entries: SELF_CONTAINED.test(main.path) ? [main] : [main, ...sides],
  }));
}

/** @param {Entry} entry */
async function isRobot({ path, file }) {
  if (!/\.xml$/i.test(path)) {
    return ROBOT.test(path);
  }
  const markup = (await file.slice(0, LONGEST_PROLOG).text()).replace(/<!--.*?(-->|$)|<[?!][^>]*/gs, "");
  return /^[\s>]*<robot[\s>]/.test(markup) && /<link\s/.test(markup);
}

/**
 * Other files are a robot's meshes, and go with it. The service chooses among several robots in a package.
 *
 * @param {Entry[]} entries
 * @param {Entry[]} robots
 * @returns {Model[]}
 */
function robotsAmong(entries, robots) {
  if (robots.length === entries.length && robots.every(({ path }) => !path.includes("/"))) {
    return robots.map((robot) => ({ name: nameOf(robot.file), entries: [robot] }));
  }
  const expanded = robots.filter(({ path }) => !/\.xacro$/i.test(path));
  const main = expanded[0] ?? robots[0];
  const name = expanded.length > 1 ? main.path.split("/")[0] : main.file.name;
  return [{ name: nameOf({ name }), entries: [main, ...entries.filter((entry) => entry !== main)] }];
}

/**
 * Uploads a model under an id that no asset has, and shows how far it has got.
 *
 * @param {Model} model
 * @returns {Promise<{id: string, bounds: import("../api.js").Bounds | null} | null>} null if the user cancelled
 */
export async function upload({ name, entries }) {
  const request = new XMLHttpRequest();
  const cancellation = new AbortController();
  const progress = showProgress(`Uploading ${name}`, () => {
    cancellation.abort();
    request.abort();
  });
  request.upload.onprogress = ({ loaded, total }) => progress.advance(loaded / (total || 1));
  let stopFollowing = () => {};
  try {
    const body = entries.length === 1 ? entries[0].file : await zip(entries);
    const taken = new Set((await listAll((page) => apiUrl("assets", page))).map(({ id }) => id));
    // A token for chosen scenes cannot see which ids others have taken.
    const id = await freeName([name, scopedToken()].filter(Boolean).join("-"), (id) => taken.has(id));
    const url = apiUrl(`assets/${encodeURIComponent(id)}`);
    request.upload.onload = () => {
      progress.wait(`Reading ${name}`);
      stopFollowing = followImport(id, (stage, share) => {
        progress.rename(`${stage} ${name}`);
        progress.advance(share);
      });
    };
    const asset = cancellation.signal.aborted
      ? null
      : await put(request, url, body).catch((error) => {
          throw new ApiError(`${entries[0].file.name}: ${inDropWords(error.message, entries.length > 1)}`);
        });
    if (asset && !("triangles" in asset)) {
      await call("DELETE", url);
      throw new ApiError(`${entries[0].file.name} is an image, not a model.`);
    }
    if (asset?.warnings.length > 0) {
      warn(`${name}: ${inDropWords(asset.warnings.join(" "), entries.length > 1)}`);
    }
    return asset;
  } finally {
    stopFollowing();
    progress.remove();
  }
}

/**
 * The name itself, or else the first of `name-2`, `name-3` and so on that is free.
 *
 * @param {string} name
 * @param {(name: string) => unknown} isTaken may answer with a promise
 */
export async function freeName(name, isTaken) {
  let free = name;
  for (let number = 2; await isTaken(free); number++) {
    free = `${name}-${number}`;
  }
  return free;
}

/** @param {{name: string}} file */
function nameOf(file) {
  const stem = file.name.replace(/\.\w+$/, "").replace(/[\\/\p{Cc}]/gu, "-");
  return /^\.*$/.test(stem) ? "model" : [...stem].slice(0, LONGEST_NAME).join("");
}

/**
 * `fetch` cannot tell how much of a body it has sent.
 *
 * @param {XMLHttpRequest} request
 * @param {URL} url
 * @param {Blob} body
 * @returns {Promise<any>}
 */
function put(request, url, body) {
  return new Promise((resolve, reject) => {
    request.onabort = () => resolve(null);
    request.onerror = () => reject(ApiError.unreachable());
    request.onload = () => {
      const { status, responseText } = request;
      status < 300 ? resolve(JSON.parse(responseText)) : reject(ApiError.refused(status, responseText));
    };
    request.open("PUT", url);
    for (const [name, value] of Object.entries({ "Content-Type": "application/octet-stream", ...tokenHeaders() })) {
      request.setRequestHeader(name, value);
    }
    // Another tab may have taken the id since it was found free.
    request.setRequestHeader("If-None-Match", "*");
    request.send(body);
  });
}
