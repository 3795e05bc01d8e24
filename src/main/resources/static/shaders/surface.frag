// Writes sRGB with premultiplied alpha: the form in which a browser composites a canvas or a PNG.

#include "fragment.glsl"
#include "display.glsl"
#ifdef LIT
#include "surface.glsl"
#include "lighting.glsl"
#endif

out vec4 pixel;

void main() {
    vec4 base = baseColor();
    vec3 glow = vGlow.rgb;
#ifdef EMISSIVE_MAP
    glow *= texture(emissiveMap, EMISSIVE_UV).rgb;
#endif

#ifdef LIT
    Surface surface = surfaceOf(base.rgb);
    vec3 color = toSrgb(toneMapped(shade(surface, glow)));
#else
    vec3 color = toSrgb(base.rgb + glow);
#endif

#ifdef TRANSMISSION
    // Adding reflections in sRGB would overdo them, so they cover what lies behind as far as they are bright.
    float alpha = 1.0 - toSrgb(vec3(surface.passes)).r * (1.0 - largest(color));
#else
    float alpha = 1.0;
#endif
    pixel = coverage(base) * vec4(color, alpha);
    discardHoles(base);
}
