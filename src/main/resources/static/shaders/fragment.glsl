// What the fragment shader of every pass starts from: an item's colour, and where it has holes.

#include "frame.glsl"
#define VARYING in
#include "varyings.glsl"
#include "finish.glsl"
#include "depth.glsl"

vec4 baseColor() {
    vec4 base = vTint;
#ifdef COLORS
    // At a multisampled edge the value is extrapolated, and can leave its range.
    base *= clamp(vColor, 0.0, 1.0);
#endif
#ifdef COLOR_MAP
    base *= sampled(colorMap, COLOR_ROWS);
#endif
    return base;
}

// How much of what lies behind the fragment it covers.
float coverage(vec4 base) {
#ifdef BLEND
    return clamp(base.a, 0.0, 1.0);
#else
    return 1.0;
#endif
}

// To be called last, since derivatives are undefined afterwards.
void discardHoles(vec4 base) {
#ifdef LINES
    // Round ends, which also close the joints of a strip.
    vec3 stroke = vStroke.xyz / vStroke.w;
    float beyond = max(stroke.x, stroke.y);
    float slack = 0.25 * length(vec2(dFdx(stroke.z), dFdy(stroke.z)));
    if (beyond > 0.0 && length(vec2(beyond, stroke.z)) > 1.0 + slack) discard;
#endif
#ifdef MASK
    if (base.a < vGlow.a) discard;
#endif
#ifdef CLIP
    if (any(lessThan(min(vInside[0], vInside[1]), vec4(0.0)))) discard;
#endif
}
