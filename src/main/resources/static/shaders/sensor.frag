// Writes depth along the optical axis, and which instance is there. Only the server has this pass.

#include "fragment.glsl"

// The near plane, the far plane, and the depth of the anchor.
uniform vec3 depths;

out uvec2 sensed;

// A blended surface is solid to a sensor, but for what can hardly be seen.
const float FAINTEST = 0.1;

// The rasteriser moves corners to its own grid, so what it interpolates belongs a little beside the pixel's centre.
// On a floor seen at a low angle, that is millimetres of depth. Depth, or in perspective its inverse, is linear on screen.
float atPixelCentre(float depth) {
    vec4 clip = frame.viewProjection * vec4(vPosition, 1.0);
    vec2 aside = gl_FragCoord.xy - (0.5 + 0.5 * clip.xy / clip.w) * frame.viewport;
    bool perspective = frame.perspective > 0.5;
    float linear = perspective ? 1.0 / depth : depth;
    float change = dot(aside, vec2(dFdx(linear), dFdy(linear)));
    // On a sliver or at the horizon, the slopes mean nothing.
    if (!(abs(change) < 0.01 * abs(linear))) return depth;
    return perspective ? 1.0 / (linear + change) : linear + change;
}

void main() {
    vec4 base = baseColor();
    float near = depths.x;
    float far = depths.y;
    float depth = depths.z - dot(vPosition, frame.back);
#if defined(POINTS) || defined(LINES)
    // They win over a surface that they lie on, as in the colour picture.
    float z = gl_FragCoord.z;
    float order = frame.perspective > 0.5 ? near * far / mix(far, near, z) : mix(near, far, z);
#else
    depth = atPixelCentre(depth);
    float order = depth;
#endif
    // As a float, linear depth keeps seven digits at any distance.
    gl_FragDepth = 0.5 * (order - min(near, 0.0)) / (far - min(near, 0.0));
    sensed = uvec2(floatBitsToUint(depth), uint(vInstance + 1));
    discardHoles(base);
#ifdef BLEND
    if (base.a < FAINTEST) discard;
#endif
}
