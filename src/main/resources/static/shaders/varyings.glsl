// What the vertex shaders hand to the fragment shader. Each stage defines VARYING as `out` or `in`.

flat VARYING vec4 vTint;
// Emissive colour, and the alpha cutoff.
flat VARYING vec4 vGlow;

#ifdef SENSOR_PASS
flat VARYING int vInstance;
#endif
#ifdef CLIP
// How far inside each of the clip planes.
VARYING vec4 vInside[2];
#endif
#if defined(LIT) || defined(SENSOR_PASS)
#define POSITIONS
VARYING vec3 vPosition;
#endif
#ifdef LIT
// Metallic, roughness, and the number of the set of lights that reach the item.
flat VARYING vec3 vSurface;
// These follow from the uniform block, but a software driver reads a uniform anew for every few fragments.
VARYING vec3 vToEye;
// Towards the main light, and the strength of the environment.
flat VARYING vec4 vSun;
// Black if the main light does not reach the item.
flat VARYING vec3 vSunColor;
#endif
#ifdef NORMALS
VARYING vec3 vNormal;
#endif
#ifdef TANGENTS
VARYING vec4 vTangent;
#endif
#ifdef COLORS
VARYING vec4 vColor;
#endif
#ifdef UVS
VARYING vec2 vUv;
#endif
#ifdef SECOND_UVS
VARYING vec2 vSecondUv;
#endif
#ifdef EXACT_DEPTH
VARYING vec4 vClip;
#endif
#ifdef TRANSMISSION
// The metres in a unit of the mesh.
flat VARYING float vScale;
#endif
#ifdef LINES
// Distances before the start, past the end and from the axis, in radii. All are multiplied by the fourth, clip w,
// which undoes perspective interpolation.
VARYING vec4 vStroke;
#endif
