// The part of a vertex shader that deals with the item. Batches.java and instances.js write these attributes.

#include "frame.glsl"
#define VARYING out
#include "varyings.glsl"
#include "deform.glsl"
#include "lamps.glsl"

// The rows of the matrix from the mesh, centred on its bounds, to the world.
layout(location = 0) in vec4 iRowX;
layout(location = 1) in vec4 iRowY;
layout(location = 2) in vec4 iRowZ;
layout(location = 3) in vec4 iTint;
// Emissive colour, and the alpha cutoff.
layout(location = 4) in vec4 iGlow;
// Metallic, roughness and the size of a point or line in pixels. The fourth is 1 plus the number of the set of lights
// that reach the item, and is negated if the matrix mirrors. A tiled cloud has the size of its splats in place of metallic.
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

// Takes a position in the clip space of frame.viewProjection. See depth.glsl.
void emit(vec4 clip) {
    gl_Position = clip;
#if defined(EXACT_DEPTH)
    vClip = clip;
    // All that is left to the rasteriser is to cut at the near plane.
    if (frame.perspective > 0.5) gl_Position.z = frame.near;
#elif !defined(CLIP_CONTROL)
    gl_Position.z = 2.0 * clip.z - clip.w;
#endif
}

#ifdef CLIP
// A corner that only rounding parts from a plane is on it, so that a face in the plane is kept whole.
vec4 insideOf(int first, vec3 position) {
    vec4 inside = vec4(position, 1.0)
        * mat4(frame.clip[first], frame.clip[first + 1], frame.clip[first + 2], frame.clip[first + 3]);
    float rounding = 1e-6 * largest(abs(position) + abs(vec3(iRowX.w, iRowY.w, iRowZ.w)) + abs(frame.shift));
    return inside * step(rounding, abs(inside));
}
#endif

void passOn(vec3 position) {
    vTint = iTint;
    vGlow = iGlow;
#ifdef SENSOR_PASS
    vInstance = firstInstance + gl_InstanceID;
#endif
#ifdef CLIP
    vInside[0] = insideOf(0, position);
    vInside[1] = insideOf(4, position);
#endif
#ifdef POSITIONS
    vPosition = position;
#endif
#ifdef LIT
    vSurface = vec3(iSurface.xy, abs(iSurface.w) - 1.0);
    vToEye = frame.perspective > 0.5 ? -position : frame.back;
    vSun = vec4(frame.towardsSun, frame.ambient);
    vSunColor = frame.sunColor;
#ifdef SCOPES
    vSunColor *= float(isInSet(max(int(frame.sun), 0), int(vSurface.z)));
#endif
#endif
#ifdef TRANSMISSION
    vScale = length(vec3(length(iRowX.xyz), length(iRowY.xyz), length(iRowZ.xyz))) / sqrt(3.0);
#endif
}
