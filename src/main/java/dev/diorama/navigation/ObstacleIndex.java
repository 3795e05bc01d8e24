package dev.diorama.navigation;

import dev.diorama.geometry.math.Boxes;
import dev.diorama.guard.Deadline;
import dev.diorama.guard.Memory;
import dev.diorama.navigation.tile.Grid;
import dev.diorama.navigation.tile.TileRange;
import dev.diorama.query.Obstacle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds a snapshot's obstacles by tile. Each is listed in the four or fewer blocks that it touches, of the smallest size that
 * allows that, so a ground plane costs no more than a crate.
 */
final class ObstacleIndex {
    private static final int BYTES_PER_OBSTACLE = 320;

    /** A square of 2<sup>shift</sup> tiles a side. */
    private record Block(int shift, long x, long z) {}

    private record Listed(ObstacleSnapshot.Entry entry, TileRange tiles) {}

    final ObstacleSnapshot snapshot;
    final Grid grid;

    private final Map<Block, List<Listed>> blocks = new HashMap<>();
    private final BitSet shifts = new BitSet();

    ObstacleIndex(ObstacleSnapshot snapshot, Grid grid, Deadline deadline) {
        this.snapshot = snapshot;
        this.grid = grid;
        Memory.reserve((long) BYTES_PER_OBSTACLE * snapshot.entries.size(), "Sorting the obstacles into tiles");
        for (ObstacleSnapshot.Entry entry : snapshot.entries) {
            deadline.step();
            TileRange tiles = grid.tilesNear(entry.obstacle().box());
            long extent = Math.max(tiles.maxX() - tiles.minX(), tiles.maxZ() - tiles.minZ());
            int shift = Long.SIZE - Long.numberOfLeadingZeros(Math.max(0, extent - 1));
            shifts.set(shift);
            Listed listed = new Listed(entry, tiles);
            new TileRange(tiles.minX() >> shift, tiles.minZ() >> shift, tiles.maxX() >> shift, tiles.maxZ() >> shift)
                    .forEach((x, z) -> blocks.computeIfAbsent(new Block(shift, x, z), block -> new ArrayList<>(4))
                            .add(listed));
        }
    }

    /** All of the scene's. */
    TileRange range() {
        return Boxes.isEmpty(snapshot.bounds, 0) ? new TileRange(0, 0, 0, 0) : grid.tilesNear(snapshot.bounds);
    }

    /** Those that may change a tile, in the order of their creation. */
    List<Obstacle> near(long x, long z, Set<String> leftOut, Deadline deadline) {
        List<ObstacleSnapshot.Entry> found = new ArrayList<>();
        for (int shift = shifts.nextSetBit(0); shift >= 0; shift = shifts.nextSetBit(shift + 1)) {
            for (Listed listed : blocks.getOrDefault(new Block(shift, x >> shift, z >> shift), List.of())) {
                deadline.step();
                if (listed.tiles().contains(x, z) && !listed.entry().isWithinAny(leftOut)) {
                    found.add(listed.entry());
                }
            }
        }
        found.sort(Comparator.comparingLong(ObstacleSnapshot.Entry::ordinal));
        return found.stream().map(ObstacleSnapshot.Entry::obstacle).toList();
    }
}
