// The light that leaves a surface towards the eye, by glTF's metallic-roughness model.

#include "sky.glsl"

const float PI = 3.14159265;
// Below this a light's highlight would be smaller than a pixel, and would flicker.
const float LEAST_ROUGHNESS = 0.06;

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 toEye;
    vec3 diffuse;
    // The share of light that is mirrored when it arrives along the normal.
    vec3 reflectance;
    float roughness;
};

Surface surfaceOf(vec3 position, vec3 normal, vec3 color, float metallic, float roughness) {
    return Surface(
        position,
        normal,
        towardsEye(position),
        color * (1.0 - metallic),
        mix(vec3(0.04), color, metallic),
        max(roughness, LEAST_ROUGHNESS));
}

// Schlick's weight of the reflectance at a grazing angle.
float grazing(float cosine) {
    float x = clamp(1.0 - cosine, 0.0, 1.0);
    return x * x * x * x * x;
}

// The GGX distribution with height-correlated Smith visibility over a Lambertian base, times the cosine.
vec3 response(Surface surface, vec3 toLight) {
    vec3 halfway = toLight + surface.toEye;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    float nl = max(dot(surface.normal, toLight), 0.0);
    float nv = abs(dot(surface.normal, surface.toEye));
    float nh = clamp(dot(surface.normal, halfway), 0.0, 1.0);
    float alpha = surface.roughness * surface.roughness;
    float alpha2 = alpha * alpha;

    float spread = mix(1.0, alpha2, nh * nh);
    float distribution = alpha2 / (PI * spread * spread);
    float masking = nl * sqrt(mix(nv * nv, 1.0, alpha2)) + nv * sqrt(mix(nl * nl, 1.0, alpha2));
    float specular = distribution * 0.5 / max(masking, 1e-5);
    float edge = grazing(dot(surface.toEye, halfway));
    return nl * (0.96 * (1.0 - edge) / PI * surface.diffuse + specular * mix(surface.reflectance, vec3(1.0), edge));
}

vec3 fromLight(Surface surface, Light light) {
    vec3 toLight = light.place.xyz - light.place.w * surface.position;
    float distance2 = max(dot(toLight, toLight), 1e-12);
    toLight *= inversesqrt(distance2);
    float reach = distance2 * light.inverseRange * light.inverseRange;
    float cone = clamp(dot(light.cone, vec4(-toLight, 1.0)), 0.0, 1.0);
    return max(1.0 - reach * reach, 0.0) * cone * cone / distance2 * light.color * response(surface, toLight);
}

vec3 fromSky(Surface surface) {
    float gloss = 1.0 - surface.roughness;
    float edge = gloss * gloss * grazing(abs(dot(surface.normal, surface.toEye)));
    // A rough surface gathers its reflection from nearer to its normal.
    vec3 mirrored = mix(reflect(-surface.toEye, surface.normal), surface.normal, surface.roughness * surface.roughness);
    return 0.96 * (1.0 - edge) * surface.diffuse * skyDiffuse(surface.normal)
        + mix(surface.reflectance, vec3(1.0), edge) * skyReflection(unit(mirrored), surface.roughness);
}

vec3 shade(Surface surface) {
    vec3 light = frame.ambient * fromSky(surface);
    for (int i = 0; i < int(frame.lightCount); i++) {
        light += fromLight(surface, frame.lights[i]);
    }
    return light;
}
