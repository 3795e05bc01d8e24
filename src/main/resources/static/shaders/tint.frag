// What glass multiplies the picture behind it by: its hue. How much it darkens is left to the alpha of surface.frag.

#include "fragment.glsl"
#include "display.glsl"

out vec4 pixel;

void main() {
    vec4 base = baseColor();
    vec3 hue = (base.rgb + 1e-4) / (largest(base.rgb) + 1e-4);
    pixel = vec4(mix(vec3(1.0), toSrgb(hue), coverage(base)), 1.0);
    discardHoles(base);
}
