// Draws each point as a square that faces the camera, with a size in the item's units and the whole of any texture.

#include "instance.glsl"
#include "quad-mesh.glsl"

// The least width of a unit cube in the item's space. At that scale a particle stays in its bounds, however it faces.
float leastScale() {
    float size = max(largest(max(abs(iRowX.xyz), max(abs(iRowY.xyz), abs(iRowZ.xyz)))), 1e-36);
    mat3 axes = transpose(mat3(iRowX.xyz, iRowY.xyz, iRowZ.xyz)) / size;
    vec3 faces = vec3(length(cross(axes[1], axes[2])), length(cross(axes[2], axes[0])), length(cross(axes[0], axes[1])));
    return size * abs(determinant(axes)) / max(largest(faces), 1e-30);
}

void main() {
    int quad = gl_VertexID / 6;
    vec2 corner = quadCorner();
    Vertex vertex = vertexAt(quad);

    vec3 risesOnScreen = vec3(frame.viewProjection[0].y, frame.viewProjection[1].y, frame.viewProjection[2].y);
    vec3 right = unit(cross(unit(risesOnScreen), frame.back));
    vec2 reach = 0.5 * leastScale() * texel(sizes, quad).x * corner;
    vec3 position = placed(vertex.position) + reach.x * right + reach.y * cross(frame.back, right);

    emit(frame.viewProjection * vec4(position, 1.0));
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
