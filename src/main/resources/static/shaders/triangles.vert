#include "instance.glsl"

layout(location = 6) in vec3 aPosition;
layout(location = 7) in vec3 aNormal;
layout(location = 8) in vec4 aColor;
layout(location = 9) in vec2 aUv;
layout(location = 10) in vec2 aSecondUv;
layout(location = 11) in vec4 aTangent;

void main() {
    Vertex vertex = deformed(Vertex(aPosition, aNormal, aTangent.xyz), gl_VertexID);
    vec3 position = placed(vertex.position);
    emit(frame.viewProjection * vec4(position, 1.0));
    passOn(position);
#ifdef NORMALS
    vNormal = turned(vertex.normal);
#endif
#ifdef TANGENTS
    vTangent = vec4(unit(carried(vertex.tangent)), aTangent.w * sign(iSurface.w));
#endif
#ifdef COLORS
    vColor = aColor;
#endif
#ifdef UVS
    vUv = aUv;
#endif
#ifdef SECOND_UVS
    vSecondUv = aSecondUv;
#endif
}
