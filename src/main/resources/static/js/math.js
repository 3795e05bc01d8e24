import { glMatrix, mat4, quat, vec3 } from "../webjars/gl-matrix/esm/index.js";

// Plain arrays hold doubles, which map coordinates need, and go into JSON as they are.
glMatrix.setMatrixArrayType(Array);

export { mat4, quat, vec3 };

/** @typedef {import("gl-matrix").vec3} Vec3 */
/** @typedef {import("gl-matrix").mat4} Mat4 */
