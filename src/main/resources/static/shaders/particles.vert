// Draws each point as a square that faces the camera, with a size in the item's units and the whole of any texture.

#include "instance.glsl"
#include "quad-mesh.glsl"

void main() {
    int quad = gl_VertexID / 6;
    vec2 corner = quadCorner();
    Vertex vertex = vertexAt(quad);

    vec3 risesOnScreen = vec3(frame.viewProjection[0].y, frame.viewProjection[1].y, frame.viewProjection[2].y);
    vec3 right = unit(cross(unit(risesOnScreen), frame.back));
    float scale = sqrt(largest(iRowX.xyz * iRowX.xyz + iRowY.xyz * iRowY.xyz + iRowZ.xyz * iRowZ.xyz));
    vec2 reach = 0.5 * scale * texel(sizes, quad).x * corner;
    vec3 position = placed(vertex.position) + reach.x * right + reach.y * cross(frame.back, right);

    gl_Position = projected(position);
    passOn(position);
#ifdef NORMALS
    vNormal = turned(vertex.normal);
#endif
#ifdef COLORS
    vColor = texel(colors, quad);
#endif
#ifdef UVS
    vUv = 0.5 + vec2(0.5, -0.5) * corner;
#endif
}
