// Puts the samples of dense items into the picture, or into the outputs of sensor.frag, with their depths.

#extension GL_ARB_sample_shading : require

// The inverse of each sample's depth in metres, and 1 more than the number of its fragment or else of its instance.
uniform usamplerBuffer samples;
// Takes the inverse of a depth to the reversed depth of depth.glsl: an offset and a factor.
uniform vec2 toReversed;

flat in int vBlock;

#ifdef SENSOR_PASS
layout(location = 0) out uvec2 sensed;
#ifdef SENSED_NORMALS
uniform samplerBuffer fragments;
uniform mat3 toCamera;
layout(location = 1) out vec4 sensedNormal;
#endif
#else
// What dense-shade.frag made of the fragments.
uniform sampler2D behind;
out vec4 pixel;
#endif

void main() {
    ivec2 place = ivec2(gl_FragCoord.xy) & (SIDE - 1);
    uvec2 hit = texelFetch(samples, ((vBlock * SIDE + place.y) * SIDE + place.x) * SAMPLES + gl_SampleID).xy;
    float inverseDepth = uintBitsToFloat(hit.x);
    int number = max(int(hit.y) - 1, 0);
#if defined(SENSED_NORMALS)
    sensed = uvec2(floatBitsToUint(1.0 / inverseDepth), uint(texelFetch(fragments, 3 * number).w) + 1u);
    sensedNormal = vec4(toCamera * texelFetch(fragments, 3 * number + 1).xyz, 0.0);
#elif defined(SENSOR_PASS)
    sensed = uvec2(floatBitsToUint(1.0 / inverseDepth), hit.y);
#else
    pixel = texelFetch(behind, ivec2(number & (COLUMNS - 1), number >> COLUMN_BITS), 0);
#endif
    gl_FragDepth = toReversed.x + toReversed.y * inverseDepth;
    if (hit.y == 0u) discard;
}
