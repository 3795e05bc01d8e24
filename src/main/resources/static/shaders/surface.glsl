// A material at one fragment, with all its maps read.

const float PI = 3.14159265;
// Below this a light's highlight would be smaller than a pixel, and would flicker.
const float LEAST_ROUGHNESS = 0.06;

struct Surface {
    vec3 toEye;
    // The mesh's own normal on the side that shows, and the one that the normal map makes of it.
    vec3 plainNormal;
    vec3 normal;
    vec3 diffuse;
    // The shares of light that are mirrored when it arrives along the normal, and at a grazing angle.
    vec3 reflectance;
    float edgeReflectance;
    // The same two for the non-metal part alone, which takes them from its diffuse light.
    vec2 varnish;
    float roughness;
    float occlusion;
    // What lies behind glass, as the picture has it, and the share of that which shows through.
    vec4 behind;
    vec3 passes;
    float coat;
    vec3 coatNormal;
    float coatRoughness;
    float anisotropy;
    // The direction in which highlights are stretched.
    vec3 grain;
    vec3 sheen;
};

// Schlick's weight of the reflectance at a grazing angle.
float grazing(float cosine) {
    float x = clamp(1.0 - cosine, 0.0, 1.0);
    return x * x * x * x * x;
}

float side() {
#if defined(POINTS) || defined(LINES) || defined(PARTICLES) || defined(DENSE_PASS)
    return 1.0;
#else
    return gl_FrontFacing ? 1.0 : -1.0;
#endif
}

vec3 plainNormal() {
#ifdef NORMALS
    return side() * unit(vNormal);
#else
    return unit(cross(unit(dFdx(vPosition)), unit(dFdy(vPosition))));
#endif
}

#ifdef UVS
// The directions of a map's right, its top and its front. From behind, all three are reversed.
mat3 tangentFrame(vec3 normal, vec2 uv) {
#ifdef TANGENTS
    vec3 right = unit(vTangent.xyz - normal * dot(normal, vTangent.xyz));
    return mat3(side() * right, cross(normal, right) * sign(vTangent.w), normal);
#else
    vec3 dx = dFdx(vPosition);
    vec3 dy = dFdy(vPosition);
    vec2 uvDx = dFdx(uv);
    vec2 uvDy = dFdy(uv);
    float turn = side() * sign(uvDx.x * uvDy.y - uvDx.y * uvDy.x);
    vec3 right = turn * (dx * uvDy.y - dy * uvDx.y);
    vec3 top = turn * (dx * uvDy.x - dy * uvDx.x);
    return mat3(unit(right - normal * dot(normal, right)), unit(top - normal * dot(normal, top)), normal);
#endif
}

vec3 bumped(vec3 normal, sampler2D map, vec4 rowU, vec4 rowV, float scale) {
    vec3 tilt = (2.0 * sampled(map, rowU, rowV).xyz - 1.0) * vec3(scale, scale, 1.0);
    return unit(tangentFrame(normal, mapped(rowU, rowV)) * tilt);
}
#endif

#ifdef IRIDESCENCE
// Airy's reflectance of a thin film on a base, at one wavelength for each channel.
vec3 filmReflectance(vec3 base, float cosine) {
    float ior = IRIDESCENCE_IOR_FACTOR;
    vec3 root = sqrt(min(base, 0.98));
    vec3 baseIor = (1.0 + root) / (1.0 - root);
    float outer = (1.0 - ior) / (1.0 + ior);
    vec3 inner = (ior - baseIor) / (ior + baseIor);
    float path = 2.0 * IRIDESCENCE_THICKNESS_FACTOR * sqrt(ior * ior - 1.0 + cosine * cosine);
    vec3 waves = path / vec3(610.0, 545.0, 450.0);
    // A channel is a band of wavelengths, which fall out of step in a thick film.
    vec3 beat = 2.0 * outer * inner * cos(2.0 * PI * waves) * exp(-0.04 * waves * waves);
    return (outer * outer + inner * inner + beat) / (1.0 + outer * outer * inner * inner + beat);
}
#endif

#include "glass.glsl"

void addReflectance(inout Surface surface, vec3 color, float metallic) {
    float strength = SPECULAR_FACTOR;
    vec3 tint = SPECULAR_COLOR_FACTOR;
#ifdef SPECULAR_MAP
    strength *= sampled(specularMap, SPECULAR_ROWS).a;
#endif
#ifdef SPECULAR_COLOR_MAP
    tint *= sampled(specularColorMap, SPECULAR_COLOR_ROWS).rgb;
#endif
    float amplitude = (IOR_FACTOR - 1.0) / (IOR_FACTOR + 1.0);
    vec3 nonMetal = strength * min(amplitude * amplitude * tint, 1.0);
#ifdef IRIDESCENCE
    float cosine = dot(surface.normal, surface.toEye);
    nonMetal = mix(nonMetal, filmReflectance(nonMetal, cosine), IRIDESCENCE_FACTOR);
    color = mix(color, filmReflectance(color, cosine), IRIDESCENCE_FACTOR);
#endif
    surface.reflectance = mix(nonMetal, color, metallic);
    surface.edgeReflectance = mix(strength, 1.0, metallic);
    surface.varnish = vec2(largest(nonMetal), strength);
}

void addLayers(inout Surface surface, float blur) {
#ifdef CLEARCOAT
    surface.coat = CLEARCOAT_FACTOR;
    surface.coatNormal = surface.plainNormal;
    surface.coatRoughness = CLEARCOAT_ROUGHNESS_FACTOR;
#ifdef CLEARCOAT_MAP
    surface.coat *= sampled(clearcoatMap, CLEARCOAT_ROWS).r;
#endif
#ifdef CLEARCOAT_ROUGHNESS_MAP
    surface.coatRoughness *= sampled(clearcoatRoughnessMap, CLEARCOAT_ROUGHNESS_ROWS).g;
#endif
#ifdef CLEARCOAT_NORMAL_MAP
    surface.coatNormal =
        bumped(surface.plainNormal, clearcoatNormalMap, CLEARCOAT_NORMAL_ROWS, CLEARCOAT_NORMAL_SCALE_FACTOR);
#endif
    surface.coatRoughness = max(surface.coatRoughness, blur);
#endif

#ifdef ANISOTROPY
    vec2 turn = vec2(cos(ANISOTROPY_ROTATION_FACTOR), sin(ANISOTROPY_ROTATION_FACTOR));
    surface.anisotropy = ANISOTROPY_FACTOR;
#ifdef ANISOTROPY_MAP
    vec3 brushed = sampled(anisotropyMap, ANISOTROPY_ROWS).rgb;
    turn = mat2(turn, -turn.y, turn.x) * (2.0 * brushed.xy - 1.0);
    surface.anisotropy *= brushed.z;
#endif
    vec3 grain = tangentFrame(surface.plainNormal, vUv) * vec3(turn, 0.0);
    surface.grain = unit(grain - surface.normal * dot(surface.normal, grain));
#endif

#ifdef SHEEN
    surface.sheen = SHEEN_COLOR_FACTOR;
#ifdef SHEEN_COLOR_MAP
    surface.sheen *= sampled(sheenColorMap, SHEEN_COLOR_ROWS).rgb;
#endif
#endif
}

Surface surfaceOf(vec3 color) {
    Surface surface;
    surface.toEye = unit(vToEye);
    surface.plainNormal = plainNormal();
#ifdef NORMAL_MAP
    surface.normal = bumped(surface.plainNormal, normalMap, NORMAL_ROWS, NORMAL_SCALE_FACTOR);
#else
    surface.normal = surface.plainNormal;
#endif

    vec2 metallicRoughness = vSurface.xy;
#ifdef METALLIC_ROUGHNESS_MAP
    metallicRoughness *= sampled(metallicRoughnessMap, METALLIC_ROUGHNESS_ROWS).bg;
#endif
    // Where the normal turns fast from pixel to pixel, a sharp reflection would sparkle.
    float blur = LEAST_ROUGHNESS;
#ifdef NORMALS
#ifndef DENSE_PASS
    float normalChange = largest(fwidth(surface.plainNormal));
#endif
    blur = clamp(sqrt(0.5 * normalChange), blur, 0.5);
#endif
    surface.roughness = max(metallicRoughness.y, blur);
    surface.diffuse = color * (1.0 - metallicRoughness.x);
    addReflectance(surface, color, metallicRoughness.x);
    addLayers(surface, blur);

    surface.occlusion = 1.0;
#ifdef OCCLUSION_MAP
    surface.occlusion = mix(1.0, sampled(occlusionMap, OCCLUSION_ROWS).r, OCCLUSION_STRENGTH_FACTOR);
#endif
#ifdef TRANSMISSION
    addTransmission(surface, metallicRoughness.y);
#endif
    return surface;
}
