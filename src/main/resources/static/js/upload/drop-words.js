// The service takes several files as a zip, and says so. These say the same to someone who drops files.

/** @type {[RegExp, string][]} */
const ALWAYS = [
  [/; zip it with the /g, "; drop it together with the "],
  [/Upload a zip of the URDF's package/g, "Drop the robot's whole folder"],
  [/, (nor )?a zip of one/g, ""],
];
/** @type {[RegExp, string][]} */
const IF_PACKED = [
  [/\b([Tt]he) zip's /g, "$1 file "],
  [/\b([Tt]he) zip\b/g, "$1 drop"],
];

/**
 * @param {string} text the service's
 * @param {boolean} wasPacked whether the page made a zip of the files, of which the user knows nothing
 */
export function inDropWords(text, wasPacked) {
  return [...ALWAYS, ...(wasPacked ? IF_PACKED : [])].reduce(
    (said, [words, plain]) => said.replace(words, plain),
    text,
  );
}
