package dev.diorama.geometry.mesh;

/** How a mesh's author joins its vertices. The order is that of glTF's modes and of the binary form. */
public enum MeshMode {
    POINTS(Primitive.POINTS),
    LINES(Primitive.LINES),
    LINE_LOOP(Primitive.LINES),
    LINE_STRIP(Primitive.LINES),
    TRIANGLES(Primitive.TRIANGLES),
    TRIANGLE_STRIP(Primitive.TRIANGLES),
    TRIANGLE_FAN(Primitive.TRIANGLES),
    POLYGON(Primitive.TRIANGLES);

    private final Primitive primitive;

    MeshMode(Primitive primitive) {
        this.primitive = primitive;
    }

    public Primitive primitive() {
        return primitive;
    }

    /** How many of {@code count} indices make whole primitives. */
    public int usable(int count) {
        if (isList()) {
            return count - count % primitive.corners();
        }
        return count < primitive.corners() ? 0 : count;
    }

    /** How many points, lines or triangles {@code count} indices draw. */
    public int primitiveCount(int count) {
        if (isList() || count < primitive.corners()) {
            return count / primitive.corners();
        }
        return this == LINE_LOOP ? count : count - primitive.corners() + 1;
    }

    /** Whether each primitive has indices of its own. */
    boolean isList() {
        return this == POINTS || this == LINES || this == TRIANGLES;
    }
}
