// The part of a vertex shader that deals with the item. Batches.java and instance.js write these attributes.

#include "frame.glsl"
#define VARYING out
#include "varyings.glsl"

// The rows of the matrix from the mesh, centred on its bounds, to the world.
layout(location = 0) in vec4 iRowX;
layout(location = 1) in vec4 iRowY;
layout(location = 2) in vec4 iRowZ;
layout(location = 3) in vec4 iTint;
// Emissive colour, and the alpha cutoff.
layout(location = 4) in vec4 iGlow;
// Metallic, roughness, the size of a point or line in pixels, and -1 if the matrix mirrors, else 1.
layout(location = 5) in vec4 iSurface;

vec3 placed(vec3 point) {
    vec3 translation = vec3(iRowX.w, iRowY.w, iRowZ.w) + frame.shift;
    return vec3(dot(iRowX.xyz, point), dot(iRowY.xyz, point), dot(iRowZ.xyz, point)) + translation;
}

// The cofactors turn a normal as the inverse transpose does, and still exist where a scale is zero.
vec3 turned(vec3 normal) {
    vec3 size = max(abs(iRowX.xyz), max(abs(iRowY.xyz), abs(iRowZ.xyz)));
    float largest = max(max(size.x, size.y), max(size.z, 1e-36));
    vec3 x = iRowX.xyz / largest;
    vec3 y = iRowY.xyz / largest;
    vec3 z = iRowZ.xyz / largest;
    return iSurface.w * unit(vec3(dot(cross(y, z), normal), dot(cross(z, x), normal), dot(cross(x, y), normal)));
}

void passOn(vec3 position) {
    vTint = iTint;
    vGlow = iGlow;
#ifdef LIT
    vMetallicRoughness = iSurface.xy;
    vPosition = position;
#endif
}
