// A mesh that is drawn as quads. Six vertices make a quad. They read the mesh from textures, a texel for each point or
// end of a line, which leaves instancing free for the items and repeats no data.

// The fourth number is the vertex's index in the mesh.
uniform sampler2D positions;
uniform sampler2D normals;
uniform sampler2D colors;
uniform sampler2D uvs;
uniform sampler2D sizes;

Vertex vertexAt(int end) {
    vec4 position = texel(positions, end);
#ifdef NORMALS
    vec3 normal = texel(normals, end).xyz;
#else
    vec3 normal = vec3(0.0);
#endif
    return deformed(Vertex(position.xyz, normal, vec3(0.0)), int(position.w));
}

// This vertex's corner of its quad, from (-1, -1) to (1, 1).
vec2 quadCorner() {
    int vertex = gl_VertexID % 6;
    return vec2(vertex == 1 || vertex >= 4 ? 1.0 : -1.0, vertex == 2 || vertex == 3 || vertex == 5 ? 1.0 : -1.0);
}
