// Writes depth along the optical axis, and which instance is there. Only the server has this pass.

#include "fragment.glsl"

// The depth of the anchor along the optical axis.
uniform float anchorDepth;

layout(location = 0) out uvec2 sensed;

#ifdef SENSED_NORMALS
// From the world's axes to OpenCV's camera axes.
uniform mat3 toCamera;
layout(location = 1) out vec4 sensedNormal;

vec3 normal() {
#if defined(POINTS) || defined(LINES) || defined(PARTICLES)
    return towardsEye(vPosition);
#elif defined(NORMALS)
    return (gl_FrontFacing ? 1.0 : -1.0) * unit(vNormal);
#else
    return unit(cross(unit(dFdx(vPosition)), unit(dFdy(vPosition))));
#endif
}
#endif

#ifdef SENSED_SLOPES
// The shares by which the inverse of the depth grows in a pixel to the right, and in one upwards.
layout(location = 2) out vec2 slopes;
#endif

// A blended surface is solid to a sensor, but for what can hardly be seen.
const float FAINTEST = 0.1;

void main() {
    vec4 base = baseColor();
    float metres = anchorDepth - dot(vPosition, frame.back);
    bool perspective = frame.perspective > 0.5;
    // In perspective it is the inverse that is linear on the screen.
    float linear = atPixelCentre(perspective ? 1.0 / metres : metres);
    sensed = uvec2(floatBitsToUint(perspective ? 1.0 / linear : linear), uint(vInstance + 1));
#ifdef SENSED_NORMALS
    vec3 facing = normal();
    sensedNormal = vec4(toCamera * (dot(facing, facing) > 0.5 ? facing : towardsEye(vPosition)), 0.0);
#endif
#ifdef SENSED_SLOPES
    slopes = metres * vec2(dFdx(1.0 / metres), dFdy(1.0 / metres));
#endif
    writeDepth(fragmentDepth());
    discardHoles(base);
#ifdef BLEND
    if (base.a < FAINTEST) discard;
#endif
}
