// Types for the libraries that the server takes from webjars, where the type checker cannot see them.

declare module "*/webjars/gl-matrix/esm/index.js" {
  export * from "gl-matrix";
}

declare function SwaggerUIBundle(options: Record<string, unknown>): unknown;
