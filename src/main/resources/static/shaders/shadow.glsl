// How much of the main light reaches a point.

#ifdef SHADOW
uniform sampler2DShadow shadowMap;

float sunlit(vec3 position, vec3 normal) {
    // Lifted off its surface by as much as that rises within the texels that are read, so as not to shade itself.
    float slope = length(cross(normal, vSun.xyz));
    vec3 lifted = position + frame.shadowTexel * (0.5 + 2.0 * slope) * normal;
    vec3 clip = (frame.shadowProjection * vec4(lifted, 1.0)).xyz;
    vec3 place = 0.5 + 0.5 * clip;
    vec3 reach = vec3(vec2(0.7) / vec2(textureSize(shadowMap, 0)), 0.0);
    float lit = texture(shadowMap, place + reach) + texture(shadowMap, place - reach)
        + texture(shadowMap, place + reach * vec3(1.0, -1.0, 0.0))
        + texture(shadowMap, place + reach * vec3(-1.0, 1.0, 0.0));
    // Shadows fade out where the map ends.
    return mix(0.25 * lit, 1.0, smoothstep(0.92, 1.0, largest(abs(clip))));
}
#else
float sunlit(vec3 position, vec3 normal) {
    return 1.0;
}
#endif
