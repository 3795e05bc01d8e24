package dev.diorama.navigation;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.diorama.geometry.array.ContentHash;
import dev.diorama.geometry.intersect.Interior;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Budget;
import dev.diorama.guard.BudgetedCache;
import dev.diorama.guard.Deadline;
import dev.diorama.guard.Memory;
import dev.diorama.navigation.tile.Grid;
import dev.diorama.navigation.tile.Rectangle;
import dev.diorama.navigation.tile.Surface;
import dev.diorama.navigation.tile.Tile;
import dev.diorama.navigation.tile.Triangles;
import dev.diorama.query.Obstacle;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps tiles by their content, so nothing is ever marked stale: a tile that an edit touched has another name. Past revisions,
 * other times and requests that exclude something share all the tiles that they have in common.
 *
 * <p>A tile is looked up by its obstacles, which reads no mesh. Failing that, its surface is looked up by its triangles, which
 * finds the tiles that an edit to a large mesh left alone, and all those that hold only floor.
 */
final class TileCache {
    private static final Duration KEPT_UNUSED = Duration.ofMinutes(30);
    private static final int BYTES_PER_ENTRY = 384;

    /** It names its surface and does not hold it, so that each is counted once. */
    private record Known(String surface, BitSet buried) {}

    private final BudgetedCache<String, Known> byObstacles = newCache(16);
    private final BudgetedCache<String, Surface> byTriangles = newCache(4);
    private final AtomicLong built = new AtomicLong();

    private static <V> BudgetedCache<String, V> newCache(int partsOfBudget) {
        return new BudgetedCache<>(
                Caffeine.newBuilder().expireAfterAccess(KEPT_UNUSED), Budget.HEAP.limit() / partsOfBudget);
    }

    long built() {
        return built.get();
    }

    Tile tile(Grid grid, long x, long z, List<Obstacle> obstacles, Deadline deadline) {
        if (obstacles.isEmpty()) {
            return Tile.EMPTY;
        }
        ContentHash hash = grid.addTo(new ContentHash()).add(new double[] {(double) x, (double) z});
        obstacles.forEach(obstacle -> obstacle.addTo(hash));
        String key = hash.finish();
        Known known = byObstacles.get(key);
        Surface surface = known == null ? null : byTriangles.get(known.surface());
        return known != null && surface != null
                ? new Tile(surface, known.buried())
                : Memory.scratch(() -> make(key, grid, x, z, obstacles, deadline));
    }

    private Tile make(String key, Grid grid, long x, long z, List<Obstacle> obstacles, Deadline deadline) {
        Triangles triangles = new Triangles(grid, x, z);
        double[] column = grid.column(x, z);
        obstacles.forEach(obstacle -> obstacle.forEachTriangle(column, deadline, triangles::add));
        String name = triangles.hash();
        Surface surface = byTriangles.get(name);
        if (surface == null) {
            surface = Surface.of(triangles, deadline);
            built.incrementAndGet();
            byTriangles.put(name, surface, BYTES_PER_ENTRY + surface.heapBytes);
        }
        // No triangle passes through a region's headroom, so one point tells whether all of it is inside a solid.
        BitSet buried = new BitSet(0);
        Interior interior = new Interior();
        for (Rectangle sample : surface.regions) {
            Vec3 at = grid.toWorld(
                    (double) (x * Grid.TILE + sample.minX),
                    sample.level(sample.minX, sample.minZ) + grid.height / 2.0,
                    (double) (z * Grid.TILE + sample.minZ));
            double[] point = {at.x(), at.y(), at.z()};
            buried.set(sample.region(), obstacles.stream().anyMatch(obstacle -> {
                deadline.step();
                return obstacle.holds(point, interior);
            }));
        }
        byObstacles.put(key, new Known(name, buried), BYTES_PER_ENTRY + buried.size() / Byte.SIZE);
        return new Tile(surface, buried);
    }
}
