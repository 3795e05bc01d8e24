// The part of a vertex shader that deals with the item. Batches.java and instances.js write these attributes.

#include "frame.glsl"
#define VARYING out
#include "varyings.glsl"
#include "deform.glsl"

// The rows of the matrix from the mesh, centred on its bounds, to the world.
layout(location = 0) in vec4 iRowX;
layout(location = 1) in vec4 iRowY;
layout(location = 2) in vec4 iRowZ;
layout(location = 3) in vec4 iTint;
// Emissive colour, and the alpha cutoff.
layout(location = 4) in vec4 iGlow;
// Metallic, roughness and the size of a point or line in pixels. The fourth is 1 plus a bit for each light that does
// not reach the item, and is negated if the matrix mirrors.
layout(location = 5) in vec4 iSurface;

// Where the draw call starts among the picture's instances. The page, which draws each batch whole, leaves it at 0.
uniform int firstInstance;

vec3 carried(vec3 vector) {
    return vec3(dot(iRowX.xyz, vector), dot(iRowY.xyz, vector), dot(iRowZ.xyz, vector));
}

vec3 placed(vec3 point) {
    return carried(point) + (vec3(iRowX.w, iRowY.w, iRowZ.w) + frame.shift);
}

// The cofactors turn a normal as the inverse transpose does, and still exist where a scale is zero.
vec3 turned(vec3 normal) {
    float size = max(largest(max(abs(iRowX.xyz), max(abs(iRowY.xyz), abs(iRowZ.xyz)))), 1e-36);
    vec3 x = iRowX.xyz / size;
    vec3 y = iRowY.xyz / size;
    vec3 z = iRowZ.xyz / size;
    vec3 cofactored = vec3(dot(cross(y, z), normal), dot(cross(z, x), normal), dot(cross(x, y), normal));
    return sign(iSurface.w) * unit(cofactored);
}

vec4 projected(vec3 position) {
#ifdef SHADOW_PASS
    return frame.shadowProjection * vec4(position, 1.0);
#else
    return frame.viewProjection * vec4(position, 1.0);
#endif
}

void passOn(vec3 position) {
    vTint = iTint;
    vGlow = iGlow;
#ifdef SENSOR_PASS
    vInstance = firstInstance + gl_InstanceID;
#endif
#ifdef POSITIONS
    vPosition = position;
#endif
#ifdef LIT
    vSurface = vec3(iSurface.xy, abs(iSurface.w) - 1.0);
    vToEye = frame.perspective > 0.5 ? -position : frame.back;
    vSun = vec4(frame.towardsSun, frame.ambient);
    vSunColor = float(reaches(max(int(frame.sun), 0))) * frame.sunColor;
#endif
}
