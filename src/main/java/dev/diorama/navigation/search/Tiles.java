package dev.diorama.navigation.search;

import dev.diorama.navigation.tile.Tile;
import dev.diorama.navigation.tile.TileRange;

/** Where a search gets its tiles, each when it first comes to it. */
public interface Tiles {
    /** All outside it are empty. */
    TileRange range();

    Tile at(long x, long z);
}
