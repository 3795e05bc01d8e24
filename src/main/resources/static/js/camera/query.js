/** Their values are ids, even where they look like numbers. */
const IDS = ["camera", "frame"];
/** These are the page's own, or defeat a cache. */
const NOT_OF_THE_VIEW = ["ui", "antialias", "memoryMiB", "select", "follow", "_"];

/**
 * Turns a query's view into the stream's JSON. What makes no sense is passed on as text, for the server to explain.
 *
 * @param {URLSearchParams} query
 * @returns {import("../stream/wire.js").ViewParameters}
 */
export function viewParameters(query) {
  const entries = [...query].filter(([name]) => !NOT_OF_THE_VIEW.includes(name));
  const parameters = Object.fromEntries(
    entries.map(([name, text]) => [name, IDS.includes(name) ? text : parsed(text)]),
  );
  // A # would end the address, so a colour may come without.
  if (/^[0-9a-f]{6}$/i.test(query.get("background") ?? "")) {
    parameters.background = `#${query.get("background")}`;
  }
  return query.has("clip") ? { ...parameters, clip: query.getAll("clip").map(parsed) } : parameters;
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
