// Writes sRGB with premultiplied alpha: the form in which a browser composites a canvas or a PNG.

#include "frame.glsl"
#define VARYING in
#include "varyings.glsl"
#include "lighting.glsl"
#include "display.glsl"

uniform sampler2D baseColor;

out vec4 pixel;

#ifdef LIT
vec3 shadingNormal() {
#ifndef NORMALS
    return unit(cross(unit(dFdx(vPosition)), unit(dFdy(vPosition))));
#elif defined(DOUBLE_SIDED)
    return unit(gl_FrontFacing ? vNormal : -vNormal);
#else
    return unit(vNormal);
#endif
}
#endif

void main() {
    vec4 base = vTint;
#ifdef COLORS
    // At a multisampled edge the value is extrapolated, and can leave its range.
    base *= clamp(vColor, 0.0, 1.0);
#endif
#ifdef TEXTURE
    base *= texture(baseColor, vUv);
#endif

#ifdef LIT
    Surface surface = surfaceOf(vPosition, shadingNormal(), base.rgb, vMetallicRoughness.x, vMetallicRoughness.y);
    vec3 color = toneMapped(shade(surface) + vGlow.rgb);
#else
    vec3 color = base.rgb + vGlow.rgb;
#endif

    // Fragments are discarded last, since derivatives are undefined afterwards.
#ifdef LINES
    // Round ends, which also close the joints of a strip.
    vec3 stroke = vStroke.xyz / vStroke.w;
    float beyond = max(stroke.x, stroke.y);
    float slack = 0.25 * length(vec2(dFdx(stroke.z), dFdy(stroke.z)));
    if (beyond > 0.0 && length(vec2(beyond, stroke.z)) > 1.0 + slack) discard;
#endif
#ifdef BACK_THEN_FRONT
    if (gl_FrontFacing != (vFrontPass == 1)) discard;
#endif
#ifdef MASK
    if (base.a < vGlow.a) discard;
#endif

#ifdef BLEND
    float alpha = clamp(base.a, 0.0, 1.0);
#else
    float alpha = 1.0;
#endif
    pixel = vec4(toSrgb(color) * alpha, alpha);
}
