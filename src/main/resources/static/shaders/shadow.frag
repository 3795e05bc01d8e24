// Leaves only depth. A blended surface casts a shadow where it is more opaque than not.

#include "fragment.glsl"

void main() {
    vec4 base = baseColor();
    discardHoles(base);
#ifdef BLEND
    if (base.a < 0.5) discard;
#endif
}
