import { ROOT } from "../api.js";

/**
 * Has "Try it out" ask this server, wherever it is, and not the default address that the file gives.
 *
 * @param {(description: object) => unknown} update
 */
const withThisServer = (update) => (/** @type {object} */ description) =>
  update({ ...description, servers: [{ url: new URL("api/v1", ROOT).href }] });

/**
 * Swagger UI shows a type that it does not know as text, and saves that text, unless the answer is an attachment.
 *
 * @param {{url: string, data: unknown, headers: Record<string, unknown>}} response
 */
function asAttachment(response) {
  if (response.data instanceof Blob && !response.data.type.startsWith("image/")) {
    const name = new URL(response.url).pathname.split("/").at(-1);
    response.headers["content-disposition"] ??= `attachment; filename=${name}`;
  }
  return response;
}

SwaggerUIBundle({
  dom_id: "#reference",
  url: new URL("api.yaml", ROOT).href,
  deepLinking: true,
  responseInterceptor: asAttachment,
  plugins: [{ statePlugins: { spec: { wrapActions: { updateJsonSpec: withThisServer } } } }],
  // The default would send this server's address to a validator on the internet.
  validatorUrl: null,
});
