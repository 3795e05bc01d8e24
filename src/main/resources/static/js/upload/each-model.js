import { ApiError, apiUrl, call } from "../api.js";
import { warn } from "../pages/notices.js";
import { ignoreRefusal } from "../refresher.js";
import { modelsAmong, upload } from "./models.js";

/** @typedef {NonNullable<Awaited<ReturnType<typeof upload>>>} Asset */

let queue = Promise.resolve();
let waiting = 0;

/**
 * Uploads and places the models among some files, after those of earlier drops. One that fails does not stop the others,
 * and leaves no asset.
 *
 * @param {import("./zip.js").Entry[]} entries
 * @param {(asset: Asset, name: string) => Promise<void>} place
 * @returns {Promise<boolean>} whether no other drop waits
 */
export async function eachModel(entries, place) {
  waiting++;
  const turn = queue.then(() => uploadAll(entries, place)).finally(() => waiting--);
  queue = turn.catch(() => {});
  await turn;
  return waiting === 0;
}

/** @type {(...parameters: Parameters<typeof eachModel>) => Promise<void>} */
async function uploadAll(entries, place) {
  const failures = [];
  let dismiss = () => {};
  for (const model of await modelsAmong(entries)) {
    try {
      const asset = await upload(model);
      if (asset === null) {
        return;
      }
      await place(asset, model.name).catch(async (error) => {
        await call("DELETE", apiUrl(`assets/${encodeURIComponent(asset.id)}`)).catch(ignoreRefusal);
        throw error instanceof ApiError ? new ApiError(`${model.name} could not be placed. ${error.message}`) : error;
      });
    } catch (error) {
      ignoreRefusal(error);
      failures.push(error instanceof Error ? error.message : String(error));
      dismiss();
      dismiss = warn(failures.join("\n"));
    }
  }
}
