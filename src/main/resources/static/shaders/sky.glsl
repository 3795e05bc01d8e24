// The built-in surroundings: a dim floor, a bright band above the horizon and a soft lamp overhead. They are grey, so
// that they tint nothing, and depend only on the height of a direction.

// The mean radiance over the hemisphere around a normal, weighted by the cosine.
vec3 skyDiffuse(vec3 normal) {
    float height = dot(normal, frame.up);
    return vec3(0.68 + height * (0.36 - 0.02 * height));
}

// The radiance from a direction, blurred by roughness until it meets the diffuse sky.
vec3 skyReflection(vec3 direction, float roughness) {
    float height = dot(direction, frame.up);
    float blur = 0.03 + 1.2 * roughness * roughness;
    float ground = 0.14 + 0.3 * smoothstep(0.0, 0.9, -height);
    float band = 1.0 - smoothstep(0.0, 0.5 + blur, height);
    float lamp = smoothstep(0.82 - blur, 0.88 + blur, height);
    float sharp = mix(ground, 0.5 + 1.0 * band + 1.8 * lamp, smoothstep(-blur, blur, height));
    return mix(vec3(sharp), skyDiffuse(direction), smoothstep(0.3, 1.0, roughness));
}
