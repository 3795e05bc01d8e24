// From linear light to the numbers in a picture.

// Khronos PBR Neutral: takes off the 4% that every dielectric mirrors, keeps colours up to 0.76 as they then are, and
// squeezes brighter ones towards white.
vec3 neutral(vec3 light) {
    const float knee = 0.76;
    float darkest = min(min(light.r, light.g), min(light.b, 0.08));
    vec3 color = light - darkest * (1.0 - darkest / 0.16);
    float peak = max(max(color.r, color.g), max(color.b, knee));
    float squeezed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(squeezed), color * (squeezed / peak), 1.0 / (1.0 + 0.15 * (peak - squeezed)));
}

vec3 toneMapped(vec3 light) {
    vec3 exposed = min(light * frame.exposure, 1e6);
    return mix(exposed, neutral(exposed), bvec3(frame.neutralToneMapping > 0.5));
}

vec3 toSrgb(vec3 linear) {
    vec3 color = clamp(linear, 0.0, 1.0);
    // Within a hundredth of an 8-bit step of the standard's power, which is slow in software.
    vec3 root = sqrt(sqrt(color));
    vec3 curve = (((0.081333 * root - 0.335515) * root + 1.122701) * root + 0.196126) * root - 0.06461;
    return mix(curve, 12.92 * color, lessThan(color, vec3(0.0031308)));
}

vec3 fromSrgb(vec3 color) {
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThan(color, vec3(0.04045)));
}
