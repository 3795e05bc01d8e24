// Morph targets and skins. Both come in textures, so nothing limits the targets, the joints or a vertex's influences.

const int ROW_LENGTH = 4096;

// Reads a texture that stands for a long array.
vec4 texel(sampler2D values, int index) {
    return texelFetch(values, ivec2(index % ROW_LENGTH, index / ROW_LENGTH), 0);
}

struct Vertex {
    vec3 position;
    vec3 normal;
    vec3 tangent;
};

#ifdef DEFORMED
// For each vertex: four joints and then their weights, as often as it takes; then for each target what it adds to the
// position and to the normal.
uniform sampler2D rig;
// First the rig's texels for a vertex, the groups of four joints to blend, and the number of targets in effect. Then
// for each of those its place among a vertex's texels and its weight. Then three rows for each joint's matrix.
uniform sampler2D pose;

Vertex deformed(Vertex vertex, int index) {
    ivec3 counts = ivec3(texel(pose, 0).xyz);
    int start = index * counts.x;
    for (int i = 1; i <= counts.z; i++) {
        vec2 target = texel(pose, i).xy;
        vertex.position += target.y * texel(rig, start + int(target.x)).xyz;
#ifdef NORMALS
        vertex.normal += target.y * texel(rig, start + int(target.x) + 1).xyz;
#endif
    }
    mat3x4 rows = mat3x4(counts.y == 0 ? 1.0 : 0.0);
    for (int group = 0; group < counts.y; group++) {
        ivec4 joints = 1 + counts.z + 3 * ivec4(texel(rig, start + 2 * group));
        vec4 weights = texel(rig, start + 2 * group + 1);
        for (int i = 0; i < 4; i++) {
            rows += weights[i] * mat3x4(texel(pose, joints[i]), texel(pose, joints[i] + 1), texel(pose, joints[i] + 2));
        }
    }
    return Vertex(vec4(vertex.position, 1.0) * rows, vec4(vertex.normal, 0.0) * rows, vec4(vertex.tangent, 0.0) * rows);
}
#else
Vertex deformed(Vertex vertex, int index) {
    return vertex;
}
#endif
