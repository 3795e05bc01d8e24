package dev.diorama.geometry.mesh;

import java.util.Set;

/** What a mesh may have beside positions and indices. */
public enum Attribute {
    NORMALS(1, 3),
    COLORS(2, 4),
    UVS(4, 2),
    SECOND_UVS(8, 2),
    TANGENTS(16, 4),
    SIZES(32, 1),
    RIG(64, 0);

    /** Those that {@link VertexExtras} holds. */
    static final int OF_EXTRAS = bitsOf(Set.of(SECOND_UVS, TANGENTS, SIZES, RIG));

    /** It is stored, and so keeps its meaning for good. */
    private final int bit;

    /** For each vertex. A rig's number varies. */
    final int floats;

    Attribute(int bit, int floats) {
        this.bit = bit;
        this.floats = floats;
    }

    public static int bitsOf(Set<Attribute> attributes) {
        return attributes.stream().mapToInt(attribute -> attribute.bit).sum();
    }

    public boolean isIn(int bits) {
        return (bits & bit) != 0;
    }
}
