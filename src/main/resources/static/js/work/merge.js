// The three-way merge by which a change is made to, or taken back from, a node that others write too.

/** @typedef {Record<string, any>} Fields some of what is written of a node */

export const POSE_FIELDS = ["position", "rotation", "scale", "matrix"];
/** Any of their fields may stand alone. Other components come and go whole. */
const LOOSE = ["material", "data"];
/** Their numbers are edited one at a time. */
const VECTORS = ["position", "scale"];

/**
 * Makes to `now` the change that leads from `from` to `to`. Where `now` has changed the same value, that is a clash.
 *
 * @param {Fields} from
 * @param {Fields} to
 * @param {Fields} now
 * @param {"override" | "yield"} onClash
 * @returns {{merged: Fields, clashes: string[]}} the clashes as paths, such as `material.color`
 */
export function rebased(from, to, now, onClash) {
  /** @type {Set<string>} */
  const clashes = new Set();
  /** @type {(from: any, to: any, now: any, path: string[]) => any} */
  const merge = (from, to, now, path) => {
    if (same(from, to) || same(now, to)) {
      return now;
    }
    if (same(from, now)) {
      return to;
    }
    if (path.length === 1 && path[0] === "tags") {
      return mergedSet(from ?? [], to ?? [], now ?? []);
    }
    if (path.length === 1 && VECTORS.includes(path[0])) {
      return [0, 1, 2].map((axis) => merge(from[axis], to[axis], now[axis], [...path, "xyz"[axis]]));
    }
    if ([from, to, now].every((side) => isObject(side) || (side === undefined && LOOSE.includes(path[0])))) {
      const entries = keysOf(now, to, from)
        .map((key) => [key, merge(own(from, key), own(to, key), own(now, key), [...path, key])])
        .filter(([, value]) => value !== undefined);
      return entries.length === 0 && !(to && now) ? undefined : Object.fromEntries(entries);
    }
    clashes.add(path.join("."));
    return onClash === "override" ? to : now;
  };
  const hasMatrix = [from, to, now].some((side) => side.matrix);
  const [first, second, third] = [from, to, now].map((side) => withPoseApart(side, hasMatrix));
  return { merged: withPoseJoined(merge(first, second, third, [])), clashes: [...clashes] };
}

/**
 * The merge patch that leads from one value to another.
 *
 * @param {any} from
 * @param {any} to
 * @returns {any}
 */
export function patchBetween(from, to) {
  if (!isObject(from) || !isObject(to)) {
    return to ?? null;
  }
  const changed = keysOf(from, to).filter((key) => !same(own(from, key), own(to, key)));
  return Object.fromEntries(changed.map((key) => [key, patchBetween(own(from, key), own(to, key))]));
}

/**
 * What a patch alone has made of a node. `after` was read later, and may hold the writes of others too.
 *
 * @param {Fields} before
 * @param {Fields} after
 * @param {Fields} patch
 * @returns {Fields}
 */
export function outcomeOf(before, after, patch) {
  /** @type {(before: any, after: any, patch: any, isLoose: boolean) => any} */
  const outcome = (before, after, patch, isLoose) => {
    if (!isObject(patch) || !isObject(after) || !(isObject(before) || (before === undefined && isLoose))) {
      return after;
    }
    const named = Object.keys(patch).map((key) => [
      key,
      outcome(own(before, key), own(after, key), patch[key], isLoose || LOOSE.includes(key)),
    ]);
    const all = Object.entries({ ...before, ...Object.fromEntries(named) });
    return Object.fromEntries(all.filter(([, value]) => value !== undefined));
  };
  const changesForm = Boolean(before.matrix) !== Boolean(after.matrix) || "keep" in patch;
  const pose = Object.fromEntries(POSE_FIELDS.map((name) => [name, null]));
  return outcome(before, after, changesForm ? { ...patch, ...pose } : patch, false);
}

/**
 * Whether two JSON values are equal.
 *
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function same(a, b) {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((part, i) => same(part, b[i]));
  }
  if (isObject(a) && isObject(b)) {
    return keysOf(a, b).every((key) => same(own(a, key), own(b, key)));
  }
  return JSON.stringify(a) === JSON.stringify(b);
}

/**
 * An exact number, as `parseExactly` makes them, has no prototype.
 *
 * @param {unknown} value
 */
export function isObject(value) {
  return value instanceof Object && !Array.isArray(value);
}

/**
 * A node's position can be merged whichever form its pose has, but a matrix, a rotation and a scale only as one.
 *
 * @param {Fields} fields
 * @param {boolean} asOne
 */
function withPoseApart({ position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1], matrix, ...rest }, asOne) {
  if (matrix) {
    return { ...rest, position: matrix.slice(12, 15), pose: [matrix.slice(0, 12)] };
  }
  return asOne ? { ...rest, position, pose: [rotation, scale] } : { ...rest, position, rotation, scale };
}

/** @param {Fields} fields */
function withPoseJoined({ position, pose, ...rest }) {
  if (pose?.length === 1) {
    return { ...rest, matrix: [...pose[0], ...position, 1] };
  }
  return { ...rest, position, ...(pose && { rotation: pose[0], scale: pose[1] }) };
}

/**
 * @param {string[]} from
 * @param {string[]} to
 * @param {string[]} now
 */
function mergedSet(from, to, now) {
  const kept = now.filter((member) => to.includes(member) || !from.includes(member));
  const merged = new Set([...kept, ...to.filter((member) => !from.includes(member))]);
  return merged.size > 0 ? [...merged] : undefined;
}

/** @param {(object | undefined)[]} objects */
function keysOf(...objects) {
  return [...new Set(objects.flatMap((object) => Object.keys(object ?? {})))];
}

/**
 * @param {Fields | undefined} object
 * @param {string} key a user's, so it may be `constructor`
 */
function own(object, key) {
  return object && Object.hasOwn(object, key) ? object[key] : undefined;
}
