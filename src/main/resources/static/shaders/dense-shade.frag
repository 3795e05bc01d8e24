// Shades one of the fragments that Fragments.java lists at each pixel. Only the server has this pass.

#include "frame.glsl"
#include "finish.glsl"
#include "display.glsl"

// Three texels each: the position and the instance; the normal and its change in a pixel; the vertex colour.
uniform samplerBuffer fragments;
// The attributes of instance.glsl.
uniform samplerBuffer instances;

// What varyings.glsl has for a fragment that GL rasterises.
vec3 vPosition;
vec3 vNormal;
vec3 vSurface;
vec3 vToEye;
vec4 vSun;
vec3 vSunColor;
float normalChange;

#include "surface.glsl"
#include "lighting.glsl"

out vec4 pixel;

void main() {
    int at = 3 * (int(gl_FragCoord.y) * int(frame.viewport.x) + int(gl_FragCoord.x));
    vec4 place = texelFetch(fragments, at);
    vec4 normal = texelFetch(fragments, at + 1);
    int instance = 6 * int(place.w);
    vec4 iSurface = texelFetch(instances, instance + 5);

    vPosition = place.xyz;
    vNormal = normal.xyz;
    normalChange = normal.w;
    vSurface = vec3(iSurface.xy, abs(iSurface.w) - 1.0);
    vToEye = -vPosition;
    vSun = vec4(frame.towardsSun, frame.ambient);
    vSunColor = frame.sunColor;
#ifdef SCOPES
    vSunColor *= float(isInSet(max(int(frame.sun), 0), int(vSurface.z)));
#endif
    vec3 base = texelFetch(instances, instance + 3).rgb * texelFetch(fragments, at + 2).rgb;
    pixel = vec4(toSrgb(toneMapped(shade(surfaceOf(base), texelFetch(instances, instance + 4).rgb))), 1.0);
}
