#include "instance.glsl"

layout(location = 6) in vec3 aPosition;
layout(location = 7) in vec3 aNormal;
layout(location = 8) in vec4 aColor;
layout(location = 9) in vec2 aUv;

void main() {
    vec3 position = placed(aPosition);
    gl_Position = frame.viewProjection * vec4(position, 1.0);
    passOn(position);
#ifdef NORMALS
    vNormal = turned(aNormal);
#endif
#ifdef COLORS
    vColor = aColor;
#endif
#ifdef TEXTURE
    vUv = aUv;
#endif
#ifdef BACK_THEN_FRONT
    // Each item is two instances, so that its far side is blended before its near side within one call.
    vFrontPass = gl_InstanceID & 1;
#endif
}
