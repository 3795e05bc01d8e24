import { apiUrl, call } from "../api.js";

const POLL_MS = 500;
/** @type {Record<string, string | undefined>} */
const STAGES = { reading: "Reading", tiling: "Tiling", storing: "Storing" };

/**
 * Follows what the service does with a file that it cuts into tiles, until the result is called.
 *
 * @param {string} asset
 * @param {(stage: string, share: number) => void} report
 */
export function followImport(asset, report) {
  let isOver = false;
  let timer = setTimeout(ask, POLL_MS);

  async function ask() {
    /** @type {{items: {asset: string, stage: string, progress: number}[]}} The upload itself tells of any trouble. */
    const { items } = await call("GET", apiUrl("imports")).catch(() => ({ items: [] }));
    const state = items.find((item) => item.asset === asset);
    const stage = state && STAGES[state.stage];
    if (isOver) {
      return;
    }
    if (stage) {
      report(stage, state.progress);
    }
    timer = setTimeout(ask, POLL_MS);
  }

  return () => {
    isOver = true;
    clearTimeout(timer);
  };
}
