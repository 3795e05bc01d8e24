const AGO = new Intl.RelativeTimeFormat("en");
const SECONDS = /** @type {const} */ ([
  ["year", 31_557_600],
  ["month", 2_629_800],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
]);

/** @param {Date} date */
export function ago(date) {
  const seconds = (Date.now() - date.getTime()) / 1000;
  const largest = SECONDS.find(([, size]) => seconds >= size);
  return largest ? AGO.format(-Math.floor(seconds / largest[1]), largest[0]) : "just now";
}
