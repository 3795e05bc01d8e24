// Eye-dome shading: what a cloud's colour is multiplied by. A pixel is the darker, the more its neighbours stand before it.

#include "frame.glsl"

// The depths of the clouds alone; 0 where there is none.
uniform sampler2D behind;

out vec4 shade;

const float STRENGTH = 0.18;
// Of a step towards the eye, in depth over width. Beyond it an edge gets no darker.
const float STEEPEST = 24.0;

// In metres along the optical axis. In an orthographic view only the differences mean anything.
float metres(float depth) {
    mat4 rows = transpose(frame.viewProjection);
    if (frame.perspective < 0.5) return -depth / length(rows[2].xyz);
    float atInfinity = dot(rows[2].xyz, rows[3].xyz) / dot(rows[3].xyz, rows[3].xyz);
    return (rows[2].w - atInfinity * rows[3].w) / (depth - atInfinity);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(behind, pixel, 0).r;
    if (depth == 0.0) discard;
    float own = metres(depth);
    int reach = max(1, int(frame.pixelRatio + 0.5));
    float width = float(reach) * frame.pixelHeight * (frame.perspective > 0.5 ? own : 1.0);
    float steepness = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec2 at = clamp(pixel + reach * ivec2(i % 3 - 1, i / 3 - 1), ivec2(0), ivec2(frame.viewport) - 1);
        float nearer = max(texelFetch(behind, at, 0).r, depth);
        steepness += min((own - metres(nearer)) / width, STEEPEST) / 8.0;
    }
    shade = vec4(vec3(1.0 / (1.0 + STRENGTH * steepness)), 1.0);
}
