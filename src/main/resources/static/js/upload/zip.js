// Packs files into a zip without compression, which is how the service takes a model with side files.

import { ApiError } from "../api.js";

/** @typedef {{path: string, file: File}} Entry */

const UTF8_NAMES = 0x800;
const FIRST_DATE = 0x21;
/** Places in a plain zip have 32 bits. This leaves room for the headers. */
const MOST_BYTES = 4e9;
const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) {
    crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  }
  return crc;
});

/** @param {Entry[]} entries */
export async function zip(entries) {
  if (entries.reduce((bytes, { file }) => bytes + file.size, 0) > MOST_BYTES) {
    throw new ApiError("The files are over 4 GB together. Zip them, and drop the zip.");
  }
  /** @type {Blob[]} */
  const contents = [];
  /** @type {Blob[]} */
  const directory = [];
  let offset = 0;
  for (const { path, file } of entries) {
    const name = new TextEncoder().encode(path);
    const crc = crc32(new Uint8Array(await file.arrayBuffer()));
    const facts = [u16(20, UTF8_NAMES, 0, 0, FIRST_DATE), u32(crc, file.size, file.size), u16(name.length, 0)];
    const stored = new Blob([u32(0x04034b50), ...facts, name, file]);
    contents.push(stored);
    directory.push(new Blob([u32(0x02014b50), u16(20), ...facts, u16(0, 0, 0), u32(0, offset), name]));
    offset += stored.size;
  }
  const listing = new Blob(directory);
  const end = [u32(0x06054b50), u16(0, 0, entries.length, entries.length), u32(listing.size, offset), u16(0)];
  return new Blob([...contents, listing, ...end]);
}

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) {
    crc = CRC_TABLE[(crc ^ bytes[i]) & 0xff] ^ (crc >>> 8);
  }
  return ~crc >>> 0;
}

/** @param {number[]} numbers */
function u16(...numbers) {
  return Uint8Array.from(numbers.flatMap((number) => [number & 0xff, number >>> 8]));
}

/** @param {number[]} numbers */
function u32(...numbers) {
  return u16(...numbers.flatMap((number) => [number & 0xffff, number >>> 16]));
}
