// Transmission: glass shows the picture that was drawn behind it, bent by its thickness and blurred by its roughness.

#ifdef TRANSMISSION
// With mipmaps, and as large as the viewport.
uniform sampler2D behind;

vec2 onScreen(vec3 position) {
    vec4 clip = frame.viewProjection * vec4(position, 1.0);
    return 0.5 * clip.xy / max(clip.w, 1e-20);
}

// Four taps of a finer level hide the squares of a coarse one.
vec4 blurredBehind(vec2 place, float pixels) {
    float level = log2(max(0.5 * pixels, 1.0));
    vec2 reach = 0.4 * pixels / frame.viewport;
    vec2 across = vec2(-reach.x, reach.y);
    return 0.25 * (textureLod(behind, place + reach, level) + textureLod(behind, place - reach, level)
        + textureLod(behind, place + across, level) + textureLod(behind, place - across, level));
}

void addTransmission(inout Surface surface, float roughness) {
    float share = TRANSMISSION_FACTOR;
    float thickness = THICKNESS_FACTOR * vScale;
#ifdef TRANSMISSION_MAP
    share *= sampled(transmissionMap, TRANSMISSION_ROWS).r;
#endif
#ifdef THICKNESS_MAP
    thickness *= sampled(thicknessMap, THICKNESS_ROWS).g;
#endif
    // In glTF an index of 0 stands for an infinite one.
    float slowing = IOR_FACTOR > 0.0 ? 1.0 / IOR_FACTOR : 0.0;
    vec3 exit = vPosition + thickness * refract(-surface.toEye, surface.normal, slowing);
    float blur = 0.2 * frame.pictureHeight * roughness * roughness * min(3.0 * abs(1.0 - slowing), 1.0);
    surface.behind = blurredBehind(gl_FragCoord.xy / frame.viewport + onScreen(exit) - onScreen(vPosition), blur);

    float lengths = ATTENUATION_DISTANCE_FACTOR > 0.0 ? thickness / ATTENUATION_DISTANCE_FACTOR : 0.0;
    vec3 tint = surface.diffuse * pow(clamp(ATTENUATION_COLOR_FACTOR, 1e-20, 1.0), vec3(lengths));
    // Over a transparent background there is nothing to tint or blur, so such glass scatters some light instead.
    float scattered = 1.0 - (1.0 - 0.5 * roughness * roughness) * (1.0 - 0.2 * (largest(tint) + largest(-tint)));
    scattered *= 1.0 - surface.behind.a;
    float mirrored = mix(surface.varnish.x, surface.varnish.y, grazing(abs(dot(surface.normal, surface.toEye))));
    surface.passes = share * (1.0 - scattered) * (1.0 - mirrored) * tint;
    surface.diffuse = mix(surface.diffuse, scattered * tint, share);
}

// The pixel that replaces what was there. `own` is the tone-mapped light of the surface itself.
vec4 throughGlass(vec3 own, vec3 passes, vec4 seen, float covers) {
    vec3 overOpaque = toSrgb(own + passes * fromSrgb(seen.rgb / max(seen.a, 1e-4)));
    // With nothing behind, reflections cover the background as far as they are bright.
    vec3 alone = toSrgb(own);
    float alpha = 1.0 - toSrgb(vec3(largest(passes))).r * (1.0 - largest(alone));
    vec4 glass = mix(vec4(alone, alpha), vec4(overOpaque, 1.0), seen.a);
#ifdef BLEND
    glass = mix(texelFetch(behind, ivec2(gl_FragCoord.xy), 0), glass, covers);
#endif
    return glass;
}
#endif
