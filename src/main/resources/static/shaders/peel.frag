// Leaves the depth of the nearest blended surface behind the layer that was peeled before. See layers.glsl.

#include "fragment.glsl"
#include "layers.glsl"

// Surfaces whose depths differ by less than this share are one layer, and keep the order of their items.
const float SAME_DEPTH = 1e-6;

void main() {
    float depth = fragmentDepth();
    vec4 base = baseColor();
    discardHoles(base);
    writeDepth(depth);
    if (depth >= depthOf(nearerLayer) * (1.0 - SAME_DEPTH) || coverage(base) < 1.0 / 512.0) discard;
}
