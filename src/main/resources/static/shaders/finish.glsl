// The part of a material that the items of a draw call share. Finish.java and finish.js fill it in.

// The factors, three colours, and for each map the two rows of its transform. The first row ends with its set of
// coordinates, and the second with the most taps that its filter may take.
uniform vec4 finish[35];

#define NORMAL_SCALE_FACTOR finish[0].x
#define OCCLUSION_STRENGTH_FACTOR finish[0].y
#define CLEARCOAT_FACTOR finish[1].x
#define CLEARCOAT_ROUGHNESS_FACTOR finish[1].y
#define CLEARCOAT_NORMAL_SCALE_FACTOR finish[1].z
#define TRANSMISSION_FACTOR finish[1].w
#define ANISOTROPY_FACTOR finish[2].x
#define ANISOTROPY_ROTATION_FACTOR finish[2].y
#define IRIDESCENCE_FACTOR finish[2].z
#define IRIDESCENCE_IOR_FACTOR finish[2].w
#define IRIDESCENCE_THICKNESS_FACTOR finish[3].x
#define SHEEN_ROUGHNESS_FACTOR finish[3].y
#define THICKNESS_FACTOR finish[3].z
#define ATTENUATION_DISTANCE_FACTOR finish[3].w
#define SHEEN_COLOR_FACTOR finish[5].rgb
#define ATTENUATION_COLOR_FACTOR finish[6].rgb
#ifdef SPECULAR
#define IOR_FACTOR finish[0].z
#define SPECULAR_FACTOR finish[0].w
#define SPECULAR_COLOR_FACTOR finish[4].rgb
#else
#define IOR_FACTOR 1.5
#define SPECULAR_FACTOR 1.0
#define SPECULAR_COLOR_FACTOR vec3(1.0)
#endif

uniform sampler2D colorMap;
uniform sampler2D metallicRoughnessMap;
uniform sampler2D normalMap;
uniform sampler2D occlusionMap;
uniform sampler2D emissiveMap;
uniform sampler2D clearcoatMap;
uniform sampler2D clearcoatRoughnessMap;
uniform sampler2D clearcoatNormalMap;
uniform sampler2D transmissionMap;
uniform sampler2D specularMap;
uniform sampler2D specularColorMap;
uniform sampler2D sheenColorMap;
uniform sampler2D anisotropyMap;
uniform sampler2D thicknessMap;

#define COLOR_ROWS finish[7], finish[8]
#define METALLIC_ROUGHNESS_ROWS finish[9], finish[10]
#define NORMAL_ROWS finish[11], finish[12]
#define OCCLUSION_ROWS finish[13], finish[14]
#define EMISSIVE_ROWS finish[15], finish[16]
#define CLEARCOAT_ROWS finish[17], finish[18]
#define CLEARCOAT_ROUGHNESS_ROWS finish[19], finish[20]
#define CLEARCOAT_NORMAL_ROWS finish[21], finish[22]
#define TRANSMISSION_ROWS finish[23], finish[24]
#define SPECULAR_ROWS finish[25], finish[26]
#define SPECULAR_COLOR_ROWS finish[27], finish[28]
#define SHEEN_COLOR_ROWS finish[29], finish[30]
#define ANISOTROPY_ROWS finish[31], finish[32]
#define THICKNESS_ROWS finish[33], finish[34]

#ifdef UVS
vec2 mapped(vec4 rowU, vec4 rowV) {
#ifdef SECOND_UVS
    vec3 uv = vec3(rowU.w > 0.5 ? vSecondUv : vUv, 1.0);
#else
    vec3 uv = vec3(vUv, 1.0);
#endif
    return vec2(dot(rowU.xyz, uv), dot(rowV.xyz, uv));
}

// Anisotropic filtering: taps along the longer side of the pixel's footprint. The drivers' own filters differ from each
// other, and are very slow in software.
vec4 sampled(sampler2D map, vec4 rowU, vec4 rowV) {
    vec2 uv = mapped(rowU, rowV);
    vec2 size = vec2(textureSize(map, 0));
    vec2 dx = dFdx(uv) * size;
    vec2 dy = dFdy(uv) * size;
    vec2 along = dot(dx, dx) > dot(dy, dy) ? dx : dy;
    float longer = max(length(along), 1e-6);
    float shorter = max(abs(dx.x * dy.y - dx.y * dy.x) / longer, 1.0);
    float taps = clamp(floor(longer / shorter), 1.0, rowV.w);
    float level = log2(longer / taps);
    vec2 stride = along / (size * taps);
    vec4 sum = vec4(0.0);
    float tap = 0.5 - 0.5 * taps;
    do {
        sum += textureLod(map, uv + tap * stride, level);
        tap++;
    } while (tap < 0.5 * taps);
    return sum / taps;
}
#endif
