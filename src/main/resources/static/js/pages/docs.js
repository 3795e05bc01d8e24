import { ROOT } from "../api.js";

SwaggerUIBundle({
  dom_id: "#reference",
  url: new URL("api.yaml", ROOT).href,
  deepLinking: true,
  // The default would send this server's address to a validator on the internet.
  validatorUrl: null,
});
