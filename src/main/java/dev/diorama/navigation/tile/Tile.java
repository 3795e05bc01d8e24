package dev.diorama.navigation.tile;

import java.util.BitSet;

/**
 * A surface at its place in a scene.
 *
 * @param buried the regions that lie inside a solid, where nobody stands; it must not be changed
 */
public record Tile(Surface surface, BitSet buried) {
    public static final Tile EMPTY = new Tile(Surface.EMPTY, new BitSet(0));
}
