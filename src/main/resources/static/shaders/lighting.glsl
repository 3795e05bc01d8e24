// The light that leaves a surface towards the eye, by glTF's metallic-roughness model.

#include "environment.glsl"
#include "lamps.glsl"
#include "shadow.glsl"

const float COAT_REFLECTANCE = 0.04;

// The GGX distribution with height-correlated Smith visibility, times the cosine.
float gloss(vec3 normal, vec3 toEye, vec3 toLight, vec3 halfway, float roughness) {
    float nl = max(dot(normal, toLight), 0.0);
    float nv = abs(dot(normal, toEye));
    float nh = clamp(dot(normal, halfway), 0.0, 1.0);
    float alpha2 = roughness * roughness * roughness * roughness;
    float spread = mix(1.0, alpha2, nh * nh);
    float masking = nl * sqrt(mix(nv * nv, 1.0, alpha2)) + nv * sqrt(mix(nl * nl, 1.0, alpha2));
    return nl * alpha2 * 0.5 / (PI * spread * spread * max(masking, 1e-5));
}

#ifdef ANISOTROPY
// The same, for a surface that is rougher along its grain.
float brushedGloss(Surface surface, vec3 toLight, vec3 halfway) {
    float alpha = surface.roughness * surface.roughness;
    vec3 widths = vec3(mix(alpha, 1.0, surface.anisotropy * surface.anisotropy), alpha, 1.0);
    mat3 axes = mat3(surface.grain, cross(surface.normal, surface.grain), surface.normal);
    vec3 l = toLight * axes;
    vec3 v = surface.toEye * axes;
    vec3 h = halfway * axes / widths;
    float spread = max(dot(h, h), 1e-5);
    float masking = max(l.z, 0.0) * length(v * widths) + abs(v.z) * length(l * widths);
    return max(l.z, 0.0) * 0.5 / (PI * widths.x * widths.y * spread * spread * max(masking, 1e-5));
}
#endif

#ifdef SHEEN
// The share of light that fibres send back, which grows towards the outline.
float sheenAlbedo(Surface surface) {
    float edge = 1.0 - min(abs(dot(surface.normal, surface.toEye)), 1.0);
    return mix(0.7 * edge * edge * edge * edge, 0.16 + 0.45 * edge, SHEEN_ROUGHNESS_FACTOR);
}
#endif

// Lays sheen and the clear coat over the light that leaves the base. Each is given what it would send back at its most.
vec3 layered(Surface surface, vec3 base, vec3 sheen, vec3 coat) {
#ifdef SHEEN
    base = base * (1.0 - min(largest(surface.sheen), 1.0) * sheenAlbedo(surface)) + surface.sheen * sheen;
#endif
#ifdef CLEARCOAT
    float mirrored = mix(COAT_REFLECTANCE, 1.0, grazing(abs(dot(surface.coatNormal, surface.toEye))));
    base = base * (1.0 - surface.coat * mirrored) + surface.coat * coat;
#endif
    return base;
}

// For each lux that arrives from a direction.
vec3 response(Surface surface, vec3 toLight) {
    vec3 halfway = toLight + surface.toEye;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    float nl = max(dot(surface.normal, toLight), 0.0);
    float edge = grazing(dot(surface.toEye, halfway));
#ifdef ANISOTROPY
    float specular = brushedGloss(surface, toLight, halfway);
#else
    float specular = gloss(surface.normal, surface.toEye, toLight, halfway, surface.roughness);
#endif
    vec3 base = nl / PI * (1.0 - mix(surface.varnish.x, surface.varnish.y, edge)) * surface.diffuse
        + specular * mix(surface.reflectance, vec3(surface.edgeReflectance), edge);

    float sheen = 0.0;
    float coat = 0.0;
#ifdef SHEEN
    // The "Charlie" distribution of Estevez and Kulla, with Neubelt's visibility.
    float sharpness = 1.0 / max(SHEEN_ROUGHNESS_FACTOR * SHEEN_ROUGHNESS_FACTOR, 0.01);
    float sine = max(length(cross(surface.normal, halfway)), 1e-4);
    float nv = abs(dot(surface.normal, surface.toEye));
    sheen = nl * (2.0 + sharpness) * pow(sine, sharpness) / (8.0 * PI * max(nl + nv - nl * nv, 1e-2));
#endif
#ifdef CLEARCOAT
    coat = mix(COAT_REFLECTANCE, 1.0, edge)
        * gloss(surface.coatNormal, surface.toEye, toLight, halfway, surface.coatRoughness);
#endif
    return layered(surface, base, vec3(sheen), vec3(coat));
}

#ifdef LAMPS
vec3 fromLamp(Surface surface, int lamp, vec3 position) {
    // A position with w = 1, or the unit direction towards a directional light with w = 0.
    vec4 place = lampNumbers(lamp, 0);
    vec4 colorAndInverseRange = lampNumbers(lamp, 2);
    vec3 offset = place.xyz - place.w * position;
    float distance2 = max(dot(offset, offset), 1e-12);
    vec3 toLight = offset * inversesqrt(distance2);
    float reach = distance2 * colorAndInverseRange.w * colorAndInverseRange.w;
    // This runs from 0 at a spot's outer angle to 1 at its inner one.
    float cone = clamp(dot(lampNumbers(lamp, 1), vec4(-toLight, 1.0)), 0.0, 1.0);
    float strength = max(1.0 - reach * reach, 0.0) * cone * cone / distance2;
#ifdef LAMP_SHADOWS
    strength *= lamplit(lamp, -offset, surface.plainNormal);
#endif
    return strength * colorAndInverseRange.rgb * response(surface, toLight);
}

vec3 fromLamps(Surface surface) {
    vec3 position = vPosition - frame.lampOrigin;
    ivec3 slices = ivec3(clamp(position * frame.slicesPerMetre, 0.0, float(COLUMNS - 1)));
    int groups = (int(frame.lightCount) + 127) / 128;
    int group = 0;
    uvec4 bits = lampsAround(0, slices, int(vSurface.z));
    vec3 light = vec3(0.0);
    // One loop over all groups, since a software driver runs a loop's body once more than it is asked to.
    for (int taken = 0; taken < COLUMNS; taken++) {
#ifdef MANY_LAMPS
        while (bits == uvec4(0u) && group + 1 < groups) bits = lampsAround(++group, slices, int(vSurface.z));
#endif
        if (bits == uvec4(0u)) break;
        light += fromLamp(surface, 128 * group + takeLamp(bits), position);
    }
    return light;
}
#endif

// The weights of the two reflectances in all that a surface mirrors of an even sky, by the fit of Lazarov and Karis.
vec2 mirroredShares(vec3 normal, vec3 toEye, float roughness) {
    vec4 fit = vec4(1.0, 0.0425, 1.04, -0.04) + roughness * vec4(-1.0, -0.0275, -0.572, 0.022);
    float edge = min(fit.x * fit.x, exp2(-9.28 * abs(dot(normal, toEye)))) * fit.x + fit.y;
    return max(fit.zw + vec2(-1.04, 1.04) * edge, 0.0);
}

vec3 fromSky(Surface surface) {
    vec3 mirror = surface.normal;
#ifdef ANISOTROPY
    // Grooves mirror what a surface that curves across them would.
    vec3 across = cross(surface.normal, surface.grain);
    float even = 1.0 - surface.anisotropy * (1.0 - surface.roughness);
    mirror = unit(mix(unit(surface.toEye - across * dot(across, surface.toEye)), mirror, even * even * even * even));
#endif
    vec2 shares = mirroredShares(surface.normal, surface.toEye, surface.roughness);
    // Light that bounces more than once between facets, without which rough metals are too dark.
    vec3 bounces = 1.0 + surface.reflectance * (1.0 / (shares.x + shares.y) - 1.0);
    vec3 around = skyDiffuse(surface.normal);
    vec3 base = (1.0 - dot(surface.varnish, shares)) * surface.diffuse * around
        + (shares.x * surface.reflectance + shares.y * surface.edgeReflectance) * bounces
            * skyReflection(mirror, surface.toEye, surface.roughness);

    vec3 sheen = vec3(0.0);
    vec3 coat = vec3(0.0);
#ifdef SHEEN
    sheen = sheenAlbedo(surface) * around;
#endif
#ifdef CLEARCOAT
    coat = dot(vec2(COAT_REFLECTANCE, 1.0), mirroredShares(surface.coatNormal, surface.toEye, surface.coatRoughness))
        * skyReflection(surface.coatNormal, surface.toEye, surface.coatRoughness);
#endif
    return surface.occlusion * layered(surface, base, sheen, coat);
}

vec3 shade(Surface surface, vec3 glow) {
    vec3 light = layered(surface, glow, vec3(0.0), vec3(0.0)) + vSun.w * fromSky(surface);
    // The main light stands outside the loop, which most pictures then do without.
    light += sunlit(vPosition, surface.plainNormal) * vSunColor * response(surface, vSun.xyz);
#ifdef LAMPS
    light += fromLamps(surface);
#endif
    return light;
}
