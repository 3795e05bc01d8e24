import { nodeOf } from "./draw-list.js";

// Keeps a tiled model whole while the server swaps its tiles for others that have yet to be fetched.

/** The model, the tile's number, and the number after its last descendant's, as TileName.java writes them. */
const NAME = /^tile-([0-9a-f]+)-(\d+)-(\d+)-/;

/**
 * @template T
 * @typedef {{first: number, end: number, pieces: T[], isReady: boolean}} Tile
 */

/** @param {import("./wire.js").Look} look */
export function isTile(look) {
  return look.mesh.startsWith("tile-");
}

/**
 * Decides which of the pieces that have left the list still stand in for ones that are on their way.
 *
 * @template {{item: import("./draw-list.js").Item, shown: unknown}} T
 * @param {Iterable<T>} listed
 * @param {Iterable<T>} retired
 * @returns {{kept: Map<T, number>, hidden: Set<T>}} the retired pieces that are still needed, each with how many tiles it
 *   stands for; and the pieces of either kind that a coarser tile is drawn in place of
 */
export function standIns(listed, retired) {
  const current = tilesByModel(listed);
  /** @type {Map<T, number>} */
  const kept = new Map();
  /** @type {Set<T>} */
  const hidden = new Set();
  for (const [model, former] of tilesByModel(retired)) {
    const wanted = current.get(model) ?? [];
    const needed = new Set(wanted.flatMap((tile) => (tile.isReady ? [] : substitutes(tile, former))));
    const drawn = [...needed].filter((tile) => tile.isReady);
    for (const tile of [...wanted, ...needed]) {
      const isCovered = drawn.some((other) => isAbove(other, tile));
      for (const piece of tile.pieces) {
        if (needed.has(tile)) {
          kept.set(piece, tile.end - tile.first);
        }
        if (isCovered) {
          hidden.add(piece);
        }
      }
    }
  }
  return { kept, hidden };
}

/**
 * The finest ancestor that is here, the finer ones that will arrive before the tile does, and any descendants that are here.
 *
 * @template T
 * @param {Tile<T>} missing
 * @param {Tile<T>[]} former
 */
function substitutes(missing, former) {
  const ancestors = former.filter((tile) => isAbove(tile, missing));
  const finestReady = Math.max(-1, ...ancestors.map((tile) => (tile.isReady ? tile.first : -1)));
  return [
    ...ancestors.filter((tile) => tile.first >= finestReady),
    ...former.filter((tile) => tile.isReady && isAbove(missing, tile)),
  ];
}

/**
 * @param {{first: number, end: number}} tile
 * @param {{first: number}} other
 */
function isAbove(tile, other) {
  return tile.first < other.first && other.first < tile.end;
}

/**
 * @template {{item: import("./draw-list.js").Item, shown: unknown}} T
 * @param {Iterable<T>} pieces
 * @returns {Map<string, Tile<T>[]>} by node and model
 */
function tilesByModel(pieces) {
  /** @type {Map<string, Map<string, Tile<T>>>} */
  const models = new Map();
  for (const piece of pieces) {
    const { key, look } = piece.item;
    const [, hash, first, end] = NAME.exec(look.mesh) ?? [];
    const model = `${nodeOf(key)}/${hash}`;
    const tiles = models.get(model) ?? new Map();
    const tile = tiles.get(first) ?? { first: Number(first), end: Number(end), pieces: [], isReady: true };
    tile.pieces.push(piece);
    tile.isReady &&= piece.shown !== null;
    models.set(model, tiles.set(first, tile));
  }
  return new Map([...models].map(([model, tiles]) => [model, [...tiles.values()]]));
}
