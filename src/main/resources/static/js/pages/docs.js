import { ROOT } from "../api.js";

/**
 * Has "Try it out" ask this server, wherever it is, and not the default address that the file gives.
 *
 * @param {(description: object) => unknown} update
 */
const withThisServer = (update) => (/** @type {object} */ description) =>
  update({ ...description, servers: [{ url: new URL("api/v1", ROOT).href }] });

SwaggerUIBundle({
  dom_id: "#reference",
  url: new URL("api.yaml", ROOT).href,
  deepLinking: true,
  plugins: [{ statePlugins: { spec: { wrapActions: { updateJsonSpec: withThisServer } } } }],
  // The default would send this server's address to a validator on the internet.
  validatorUrl: null,
});
