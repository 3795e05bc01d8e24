// The part of a material that the items of a draw call share. Finish.java and finish.js fill it in.

// The factors, two colours, and for each map the two rows of its transform. The first row ends with its set of
// coordinates.
uniform vec4 finish[32];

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
#define SHEEN_COLOR_FACTOR finish[5].rgb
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

#define COLOR_UV mapped(finish[6], finish[7])
#define METALLIC_ROUGHNESS_UV mapped(finish[8], finish[9])
#define NORMAL_UV mapped(finish[10], finish[11])
#define OCCLUSION_UV mapped(finish[12], finish[13])
#define EMISSIVE_UV mapped(finish[14], finish[15])
#define CLEARCOAT_UV mapped(finish[16], finish[17])
#define CLEARCOAT_ROUGHNESS_UV mapped(finish[18], finish[19])
#define CLEARCOAT_NORMAL_UV mapped(finish[20], finish[21])
#define TRANSMISSION_UV mapped(finish[22], finish[23])
#define SPECULAR_UV mapped(finish[24], finish[25])
#define SPECULAR_COLOR_UV mapped(finish[26], finish[27])
#define SHEEN_COLOR_UV mapped(finish[28], finish[29])
#define ANISOTROPY_UV mapped(finish[30], finish[31])

#ifdef UVS
vec2 mapped(vec4 rowU, vec4 rowV) {
#ifdef SECOND_UVS
    vec3 uv = vec3(rowU.w > 0.5 ? vSecondUv : vUv, 1.0);
#else
    vec3 uv = vec3(vUv, 1.0);
#endif
    return vec2(dot(rowU.xyz, uv), dot(rowV.xyz, uv));
}
#endif
