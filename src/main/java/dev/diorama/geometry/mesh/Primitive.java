package dev.diorama.geometry.mesh;

/** What the indices of a {@link Mesh} list. */
public enum Primitive {
    POINTS(1),
    LINES(2),
    TRIANGLES(3);

    private final int corners;

    Primitive(int corners) {
        this.corners = corners;
    }

    public int corners() {
        return corners;
    }
}
