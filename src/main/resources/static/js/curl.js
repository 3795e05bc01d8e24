import { isTokenRequired } from "./pages/sign-in.js";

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
  return `curl${verb} ${shellWord(url.href)} -d ${shellWord(JSON.stringify(body))}${header}`;
}

/** @param {string} text */
function shellWord(text) {
  return /^[\w%./:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
