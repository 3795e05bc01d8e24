package dev.diorama.navigation.tile;

import java.util.function.IntUnaryOperator;

/** Gathers the cells along a rectangle's side into links. */
final class Runs {
    /** A search keeps one way to each link, and errs by a part of the link's width. */
    private static final int WIDEST = 16;

    private Runs() {}

    /** {@code beyond} gives the neighbour at a place along the side, or a negative number. */
    static void forEach(Rectangle rectangle, int side, IntUnaryOperator beyond, Rectangle.LinkVisitor visitor) {
        int from = Sides.facesX(side) ? rectangle.minZ : rectangle.minX;
        int last = Sides.facesX(side) ? rectangle.maxZ : rectangle.maxX;
        int neighbour = beyond.applyAsInt(from);
        for (int along = from + 1; along <= last + 1; along++) {
            int next = along > last ? -1 : beyond.applyAsInt(along);
            if (next != neighbour || along % WIDEST == 0) {
                if (neighbour >= 0) {
                    visitor.visit(from, along - 1, neighbour);
                }
                from = along;
                neighbour = next;
            }
        }
    }
}
