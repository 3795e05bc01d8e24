// One triangle over the whole viewport, for the environment as a background.

#include "frame.glsl"

out vec3 vRay;

void main() {
    vec2 corner = 4.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    mat4 rows = transpose(frame.viewProjection);
    vRay = frame.perspective > 0.5 ? vec3(corner, 1.0) * inverse(mat3(rows[0].xyz, rows[1].xyz, rows[3].xyz)) : -frame.back;
    gl_Position = vec4(corner, 0.0, 1.0);
}
