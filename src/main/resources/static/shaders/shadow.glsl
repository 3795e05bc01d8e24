// How much of a light reaches a point. The main light's cascades are the first layers of the texture, and the lamps' maps
// are squares in the others.

#if defined(SUN_SHADOW) || defined(LAMP_SHADOWS)
uniform sampler2DArrayShadow shadowMaps;

// As in Shadow.java.
const float SHADOW_SIZE = 2048.0;

// A point is lifted off its surface by as much as that rises within the texels that are read, so as not to shade itself.
vec3 lift(vec3 normal, vec3 toLight, float texel) {
    return texel * (0.5 + 2.0 * length(cross(normal, toLight))) * normal;
}

float unshaded(vec3 place, float layer) {
    vec4 middle = vec4(place.xy, layer, place.z);
    vec4 reach = vec4(0.7, 0.7, 0.0, 0.0) / SHADOW_SIZE;
    vec4 across = vec4(0.7, -0.7, 0.0, 0.0) / SHADOW_SIZE;
    return 0.25 * (texture(shadowMaps, middle + reach) + texture(shadowMaps, middle - reach)
        + texture(shadowMaps, middle + across) + texture(shadowMaps, middle - across));
}
#endif

#ifdef SUN_SHADOW
vec3 inCascade(int cascade, vec3 position, vec3 liftPerTexel) {
    return (frame.cascades[cascade] * vec4(position + frame.cascadeTexels[cascade] * liftPerTexel, 1.0)).xyz;
}

float sunlit(vec3 position, vec3 normal) {
    vec3 liftPerTexel = lift(normal, vSun.xyz, 1.0);
    vec3 place = inCascade(0, position, liftPerTexel);
    float layer = 0.0;
#ifdef CASCADES
    for (int cascade = 1; cascade < 4; cascade++) {
        if (largest(abs(place - 0.5)) > 0.49 && float(cascade) < frame.cascadeCount) {
            place = inCascade(cascade, position, liftPerTexel);
            layer = float(cascade);
        }
    }
#endif
    return max(unshaded(place, layer), float(largest(abs(place - 0.5)) > 0.5));
}
#else
float sunlit(vec3 position, vec3 normal) {
    return 1.0;
}
#endif

#ifdef LAMP_SHADOWS
// A lamp has no map, one along its axis, or six: towards +x, -x, +y, -y, +z and -z.
float lamplit(int lamp, vec3 fromLamp, vec3 normal) {
    ivec2 maps = ivec2(lampNumbers(lamp, 3).xy);
    float texel = length(fromLamp) * lampNumbers(maps.x, FIRST_MAP_ROW + 4).y;
    vec3 lifted = fromLamp + lift(normal, unit(fromLamp), texel);
    vec3 size = abs(lifted);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    int map = maps.x + (maps.y == 6 ? 2 * axis + int(lifted[axis] < 0.0) : 0);
    vec4 place = mat4(
        lampNumbers(map, FIRST_MAP_ROW),
        lampNumbers(map, FIRST_MAP_ROW + 1),
        lampNumbers(map, FIRST_MAP_ROW + 2),
        lampNumbers(map, FIRST_MAP_ROW + 3)) * vec4(lifted, 1.0);
    float lit = unshaded(place.xyz / max(place.w, 1e-20), lampNumbers(map, FIRST_MAP_ROW + 4).x);
    return maps.y == 0 ? 1.0 : lit;
}
#endif
