package dev.diorama.navigation.search;

import dev.diorama.guard.Deadline;
import dev.diorama.guard.Memory;
import dev.diorama.navigation.tile.Grid;
import dev.diorama.navigation.tile.Rectangle;
import dev.diorama.navigation.tile.Sides;
import dev.diorama.navigation.tile.Surface;
import dev.diorama.navigation.tile.Tile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tiles that one search has come to, joined together. It holds that search's marks, and serves no other. */
public final class NavMesh {
    private static final int BYTES_PER_TILE = 256;

    /** With its portals, and what a search keeps for those. */
    private static final int BYTES_PER_PATCH = 1536;

    private record Key(long x, long z) {}

    final Grid grid;
    final Tiles source;
    final Deadline deadline;

    private final Map<Key, Placed> tiles = new HashMap<>();
    private final Set<Surface> held = new HashSet<>();

    public NavMesh(Grid grid, Tiles source, Deadline deadline) {
        this.grid = grid;
        this.source = source;
        this.deadline = deadline;
    }

    /** Those of a tile that are not buried. */
    List<Patch> patchesOf(long tileX, long tileZ) {
        Placed placed = at(tileX, tileZ);
        return IntStream.range(0, placed.patches.length)
                .mapToObj(placed::patch)
                .filter(Objects::nonNull)
                .toList();
    }

    private Placed at(long x, long z) {
        deadline.step();
        return tiles.computeIfAbsent(new Key(x, z), key -> {
            Tile tile = source.at(x, z);
            // The cache may let go of a surface while this search still has it.
            reserve(BYTES_PER_TILE + (held.add(tile.surface()) ? tile.surface().heapBytes : 0));
            return new Placed(x, z, tile);
        });
    }

    static void reserve(long bytes) {
        Memory.reserve(bytes, "Searching the navigation mesh");
    }

    /** A tile, with the patches that have been asked for. */
    final class Placed {
        final long x;
        final long z;

        private final Tile tile;
        private final @Nullable Patch[] patches;
        private final @Nullable Placed[] neighbours = new Placed[Sides.COUNT];

        private Placed(long x, long z, Tile tile) {
            this.x = x;
            this.z = z;
            this.tile = tile;
            patches = new Patch[tile.surface().rectangles.size()];
        }

        private @Nullable Patch patch(int number) {
            if (patches[number] == null) {
                Rectangle rectangle = tile.surface().rectangles.get(number);
                if (!tile.buried().get(rectangle.region())) {
                    reserve(BYTES_PER_PATCH);
                    patches[number] = new Patch(this, number, rectangle);
                }
            }
            return patches[number];
        }

        private Placed beyond(int side) {
            Placed known = neighbours[side];
            if (known == null) {
                known = at(x + Sides.stepX(side), z + Sides.stepZ(side));
                neighbours[side] = known;
            }
            return known;
        }

        Portal[] portals(Patch from, int side) {
            Placed other = from.rectangle.endsTile(side) ? beyond(side) : this;
            long origin = (Sides.facesX(side) ? z : x) * Grid.TILE;
            List<Portal> portals = new ArrayList<>(4);
            Rectangle.LinkVisitor add = (first, last, neighbour) -> {
                Patch to = other.patch(neighbour);
                if (to != null) {
                    portals.add(new Portal(from, to, side, origin + first, origin + last));
                }
            };
            if (from.rectangle.endsTile(side)) {
                tile.surface().forEachLink(from.number, side, other.tile.surface(), grid, add);
            } else {
                from.rectangle.forEachLink(side, add);
            }
            return portals.toArray(Portal[]::new);
        }
    }
}
