// Writes sRGB with premultiplied alpha: the form in which a browser composites a canvas or a PNG.

#include "fragment.glsl"
#include "display.glsl"
#include "layers.glsl"
#ifdef LIT
#include "surface.glsl"
#include "lighting.glsl"
#endif

out vec4 pixel;

void main() {
    float depth = fragmentDepth();
#ifdef LAYERED
    bool inSlab = isInSlab(depth);
    // Where none of the four pixels that share derivatives is wanted, a GPU can stop here.
    float wanted = float(inSlab) + abs(dFdx(float(inSlab)));
    if (wanted + abs(dFdy(wanted)) == 0.0) discard;
#endif
    vec4 base = baseColor();
    vec3 glow = vGlow.rgb;
#ifdef EMISSIVE_MAP
    glow *= sampled(emissiveMap, EMISSIVE_ROWS).rgb;
#endif

#ifdef LIT
    Surface surface = surfaceOf(base.rgb);
    vec3 color = toneMapped(shade(surface, glow));
#else
    vec3 color = base.rgb + glow;
#endif
#ifdef TRANSMISSION
    pixel = throughGlass(color, layered(surface, surface.passes, vec3(0.0), vec3(0.0)), surface.behind, coverage(base));
#else
    pixel = coverage(base) * vec4(toSrgb(color), 1.0);
#endif
    discardHoles(base);
    writeDepth(depth);
#ifdef LAYERED
    if (!inSlab) discard;
#endif
}
