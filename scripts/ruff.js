// Lints the Python files and checks their format; with --write it mends the format. It uses Ruff's WebAssembly build,
// which npm pins with the other checkers, so nothing has to be installed into a Python.
// Node's --liftoff-only spares it an optimising compiler that takes longer than the checks do.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-nodejs";

const FOLDERS = ["clients/python/src/diorama", "clients/python/tests", "examples", "scripts/peers"];
const SETTINGS = {
  "line-length": 120,
  "target-version": "py310",
  lint: {
    select: ["E", "W", "F", "I", "UP", "B", "SIM", "ANN"],
    ignore: ["ANN401"],
    isort: { "known-first-party": ["diorama"] },
  },
};

const ruff = new Workspace(SETTINGS, PositionEncoding.Utf32);
const files = FOLDERS.flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`));
for (const file of files.filter((name) => name.endsWith(".py"))) {
  const source = readFileSync(file, "utf8");
  const formatted = ruff.format(source);
  if (formatted !== source && process.argv.includes("--write")) {
    writeFileSync(file, formatted);
  } else if (formatted !== source) {
    complain(`${file}: not formatted; run npm run format`);
  }
  for (const { start_location: at, code, message } of ruff.check(source)) {
    complain(`${file}:${at.row}:${at.column}: ${code} ${message}`);
  }
}

/** @param {string} problem */
function complain(problem) {
  console.error(problem);
  process.exitCode = 1;
}
