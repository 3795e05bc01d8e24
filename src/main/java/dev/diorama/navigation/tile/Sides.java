package dev.diorama.navigation.tile;

/** The four sides of a cell, a rectangle or a tile, as small numbers. */
public final class Sides {
    public static final int PLUS_X = 0;
    public static final int PLUS_Z = 1;
    public static final int MINUS_X = 2;
    public static final int MINUS_Z = 3;
    public static final int COUNT = 4;

    private Sides() {}

    public static int stepX(int side) {
        return side == PLUS_X ? 1 : side == MINUS_X ? -1 : 0;
    }

    public static int stepZ(int side) {
        return side == PLUS_Z ? 1 : side == MINUS_Z ? -1 : 0;
    }

    public static int opposite(int side) {
        return side ^ 2;
    }

    /** Whether one leaves by it along x, so that it runs along z. */
    public static boolean facesX(int side) {
        return (side & 1) == 0;
    }
}
