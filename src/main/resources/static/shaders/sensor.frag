// Writes depth along the optical axis, and which instance is there. Only the server has this pass.

#include "fragment.glsl"

// The depth of the anchor along the optical axis.
uniform float anchorDepth;

out uvec2 sensed;

// A blended surface is solid to a sensor, but for what can hardly be seen.
const float FAINTEST = 0.1;

void main() {
    vec4 base = baseColor();
    float metres = anchorDepth - dot(vPosition, frame.back);
    bool perspective = frame.perspective > 0.5;
    // In perspective it is the inverse that is linear on the screen.
    float linear = atPixelCentre(perspective ? 1.0 / metres : metres);
    sensed = uvec2(floatBitsToUint(perspective ? 1.0 / linear : linear), uint(vInstance + 1));
    writeDepth(fragmentDepth());
    discardHoles(base);
#ifdef BLEND
    if (base.a < FAINTEST) discard;
#endif
}
