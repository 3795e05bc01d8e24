const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;

/**
 * How long to wait before trying again. Chance spreads out the pages that all lost the same server.
 *
 * @param {number} failures how many tries in a row have failed, from 1
 */
export function backOffMs(failures) {
  return Math.min(FIRST_RETRY_MS * 1.6 ** (failures - 1), LONGEST_RETRY_MS) * (0.75 + Math.random() / 2);
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
