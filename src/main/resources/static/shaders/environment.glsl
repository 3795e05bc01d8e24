// The light from all around, blurred beforehand for seven roughnesses. Environment.java lays the texture out.

uniform sampler2D environment;

const float ROUGHEST = 6.0;

// The sphere unfolded as an octahedron, with up in the middle; from 0 to 1.
vec2 unfolded(vec3 direction) {
    vec3 d = frame.up.z > 0.5 ? vec3(direction.x, direction.z, -direction.y) : direction;
    vec2 p = d.xz / max(abs(d.x) + abs(d.y) + abs(d.z), 1e-20);
    vec2 below = (1.0 - abs(p.yx)) * (2.0 * step(0.0, p) - 1.0);
    return 0.5 + 0.5 * (d.y < 0.0 ? below : p);
}

vec3 radianceAt(vec2 place, float level) {
    float size = level < 1.5 ? 256.0 - 128.0 * level : level < 2.5 ? 64.0 : 32.0;
    vec2 corner = level < 0.5 ? vec2(0.0) : vec2(256.0 + 32.0 * max(level - 3.0, 0.0), 256.0 - 2.0 * size);
    return textureLod(environment, (corner + 0.5 + place * (size - 1.0)) / vec2(384.0, 256.0), 0.0).rgb;
}

// The mean radiance over the hemisphere around a normal, weighted by the cosine: the roughest level is just that.
vec3 skyDiffuse(vec3 normal) {
    return radianceAt(unfolded(normal), ROUGHEST);
}

vec3 skyReflection(vec3 normal, vec3 toEye, float roughness) {
    // A rough surface gathers its reflection from nearer to its normal.
    vec2 place = unfolded(mix(reflect(-toEye, normal), normal, roughness * roughness * roughness));
    float level = roughness * ROUGHEST;
    float sharper = min(floor(level), ROUGHEST - 1.0);
    return mix(radianceAt(place, sharper), radianceAt(place, sharper + 1.0), level - sharper);
}
