/** Their values are ids, even where they look like numbers. */
const IDS = ["camera", "frame"];
/** Any other is the page's own, or was added by whatever passed the link on. */
export const VIEW_PARAMETERS = [
  ...IDS,
  ..."eye target up fovYDeg orthoHeight near far width height background clip show exclude revision at time".split(" "),
  ..."maxItems maxPoints occlusion portals minSizePx maxErrorPx".split(" "),
];

/**
 * Turns a query's view into the stream's JSON. What makes no sense is passed on as text, for the server to explain.
 *
 * @param {URLSearchParams} query
 * @returns {import("../stream/wire.js").ViewParameters}
 */
export function viewParameters(query) {
  const entries = [...query].filter(([name]) => VIEW_PARAMETERS.includes(name));
  /** @type {Record<string, any>} */
  const parameters = Object.fromEntries(
    entries.map(([name, text]) => [name, IDS.includes(name) ? text : parsed(text)]),
  );
  // A # would end the address, so a colour may come without.
  if (/^[0-9a-f]{6}$/i.test(query.get("background") ?? "")) {
    parameters.background = `#${query.get("background")}`;
  }
  if (query.has("exclude")) {
    parameters.exclude = query.getAll("exclude");
  }
  if (query.get("show")?.includes(",")) {
    parameters.show = query.get("show")?.split(",");
  }
  return query.has("clip") ? { ...parameters, clip: query.getAll("clip").map(parsed) } : parameters;
}

/**
 * @param {import("../viewer.js").Viewer} viewer
 * @param {URLSearchParams} query its `followAt` is where the followed node was when the camera stood where the query says
 */
export function followAsLinked(viewer, query) {
  const at = parsed(query.get("followAt") ?? "");
  viewer.follow(query.get("follow"), Array.isArray(at) && at.length === 3 ? at : null);
}

/** @param {string} text */
function parsed(text) {
  if (text === "true" || text === "false") {
    return text === "true";
  }
  const numbers = text.split(",").map((part) => (part.trim() === "" ? Number.NaN : Number(part)));
  if (!numbers.every(Number.isFinite)) {
    return text;
  }
  return numbers.length === 1 ? numbers[0] : numbers;
}
