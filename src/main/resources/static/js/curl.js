import { isTokenRequired } from "./pages/sign-in.js";

/** Linux takes 128 KiB in one argument, and a character may be three bytes. */
const LONGEST_ARGUMENT = 30_000;

/**
 * A POSIX shell's command that sends a JSON body.
 *
 * @param {"POST" | "PUT"} method
 * @param {URL} url
 * @param {unknown} body
 */
export function curlLine(method, url, body) {
  const verb = method === "POST" ? "" : ` -X ${method}`;
  const header = isTokenRequired() ? ' -H "Authorization: Bearer $DIORAMA_TOKEN"' : "";
  const [start, text] = [`curl${verb} ${shellWord(url.href)}`, JSON.stringify(body)];
  return text.length > LONGEST_ARGUMENT
    ? `${start} --data-binary @-${header} <<'JSON'\n${text}\nJSON\n`
    : `${start} -d ${shellWord(text)}${header}`;
}

/** @param {string} text */
function shellWord(text) {
  return /^[\w%./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
