package dev.diorama.navigation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.navigation.search.Path;
import dev.diorama.navigation.tile.Agent;
import dev.diorama.query.Distance;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.junit.jupiter.api.Test;

/**
 * Paths in random warehouses, held against the distance query for their clearance, and against a search on a fine grid for their
 * length and for whether there is a way. {@code -Dwarehouses} sets how many there are.
 */
class WarehousesPropertyTest {
    private static final double SIZE = 12;
    private static final int GOALS = 12;
    private static final double PALLET = 0.14;

    /** A way must be found if there is one for an agent that is this much wider. */
    private static final double ROOMY = 1.25;

    private int arrived;
    private int fellShort;
    private int wentAround;

    @Test
    void pathsKeepClearAreShortAndAreFoundWhereThereIsAWay() {
        IntStream.range(0, Integer.getInteger("warehouses", 16)).forEach(this::check);

        assertThat(List.of(arrived, fellShort, wentAround)).allMatch(count -> count >= 20);
    }

    private void check(int seed) {
        Random random = new Random(seed * 7919L);
        Agent agent = new Agent(random.nextDouble(0.2, 0.45), random.nextDouble(1.2, 1.9), 0.2, 45);
        Warehouse warehouse = new Warehouse(random, seed, agent);
        GridSearch grid = new GridSearch(SIZE, warehouse::clearance);
        double roomy = ROOMY * agent.radius();
        int start = freeCell(grid, random, roomy + GridSearch.CELL);
        float[] ifWider = grid.distances(start, roomy);
        float[] ifThinner = grid.distances(start, agent.radius() - GridSearch.CELL);
        for (int trip = 0; trip < GOALS; trip++) {
            int goal = freeCell(grid, random, roomy + GridSearch.CELL);
            Path path = warehouse.site.path(agent, grid.point(start), grid.point(goal));
            String name = "seed " + seed + ", trip " + trip + ", " + agent + ": " + path;
            warehouse.checkClearance(path, name);
            assertThat(level(path.points().get(0), grid.point(start))).as(name).isLessThan(GridSearch.CELL * 2);
            double left = level(path.points().get(path.points().size() - 1), grid.point(goal));
            if (path.failure() == null) {
                double length = IntStream.range(1, path.points().size())
                        .mapToDouble(i ->
                                level(path.points().get(i - 1), path.points().get(i)))
                        .sum();
                assertThat(left).as(name).isLessThan(GridSearch.CELL * 2);
                assertThat(length)
                        .as(name)
                        .isBetween(ifThinner[goal] / GridSearch.DETOUR - 0.1, ifWider[goal] * 1.01 + 0.05);
                arrived++;
                wentAround += length > 1.1 * level(grid.point(start), grid.point(goal)) ? 1 : 0;
            } else {
                double nearest = IntStream.range(0, grid.cells())
                        .filter(cell -> Float.isFinite(ifWider[cell]))
                        .mapToDouble(cell -> level(grid.point(cell), grid.point(goal)))
                        .min()
                        .orElseThrow();
                assertThat(ifWider[goal]).as(name).isInfinite();
                assertThat(left).as(name).isLessThan(nearest + 0.05);
                fellShort++;
            }
        }
    }

    private static int freeCell(GridSearch grid, Random random, double clearance) {
        return random.ints(0, grid.cells())
                .filter(cell -> grid.clearance(cell) >= clearance)
                .findFirst()
                .orElseThrow();
    }

    private static double level(Vec3 a, Vec3 b) {
        return Math.hypot(a.x() - b.x(), a.z() - b.z());
    }

    /** A walled floor, with each obstacle also as a formula for the distance to it. */
    private static final class Warehouse {
        final Site site;

        private final Agent agent;
        private final double highestGround;
        private final List<DoubleBinaryOperator> obstacles = new ArrayList<>();

        Warehouse(Random random, int seed, Agent agent) {
            this.agent = agent;
            highestGround = seed % 3 == 0 ? PALLET : 0;
            site = new Site(
                    seed % 2 == 0 ? UpAxis.Y : UpAxis.Z,
                    seed % 4 < 2 ? Vec3.ZERO : new Vec3(512_345.6, 5_412_345.7, 321.9),
                    seed % 5 < 2 ? 0 : random.nextDouble(360));
            site.box(-1, -0.3, -1, SIZE + 1, 0, SIZE + 1);
            for (double side : new double[] {-0.05, SIZE + 0.05}) {
                block(side, SIZE / 2, 0.1, SIZE, 0, 0, 3);
                block(SIZE / 2, side, SIZE, 0.1, 0, 0, 3);
            }
            // A thin wall across it all, with a door that may be too narrow.
            double wall = random.nextDouble(3, 9);
            double door = random.nextDouble(1, 9);
            double beyond = door + agent.radius() * random.nextDouble(1.5, 5);
            block(wall, door / 2, 0.01, door, 0, 0, 3);
            block(wall, (beyond + SIZE) / 2, 0.01, SIZE - beyond, 0, 0, 3);
            for (int count = random.nextInt(12, 30); count > 0; count--) {
                addOne(random, random.nextDouble(SIZE), random.nextDouble(SIZE));
            }
        }

        private void addOne(Random random, double x, double z) {
            double yaw = random.nextBoolean() ? 90 * random.nextInt(2) : random.nextDouble(180);
            double width = random.nextDouble(0.3, 1.2);
            switch (random.nextInt(8)) {
                case 0, 1 -> block(x, z, random.nextDouble(1, 4), width, yaw, 0, random.nextDouble(0.5, 4));
                case 2 -> block(x, z, 3, 0.05, yaw, agent.height() - 0.1, agent.height() + 0.1);
                case 3 -> slab(x, z, 5, width, yaw, agent.height() + highestGround + 0.02, 3);
                case 4 -> slab(x, z, 1.2, 0.8, yaw, -0.01, highestGround);
                case 5 -> round(ShapeKind.CYLINDER, x, z, 0.01, 2.5);
                case 6 -> round(ShapeKind.CYLINDER, x, z, 2.5 * width, 2.5);
                default -> round(ShapeKind.SPHERE, x, z, width + 0.6, width + 0.6);
            }
        }

        private void slab(double x, double z, double length, double width, double yaw, double bottom, double top) {
            site.add(
                    ShapeKind.BOX,
                    new Vec3(x, (bottom + top) / 2, z),
                    new Vec3(length, top - bottom, width),
                    Site.yaw(yaw));
        }

        private void block(double x, double z, double length, double width, double yaw, double bottom, double top) {
            slab(x, z, length, width, yaw, bottom, top);
            double cos = Math.cos(Math.toRadians(yaw));
            double sin = Math.sin(Math.toRadians(yaw));
            obstacles.add((px, pz) -> {
                double along = Math.max(0, Math.abs((px - x) * cos - (pz - z) * sin) - length / 2);
                double across = Math.max(0, Math.abs((px - x) * sin + (pz - z) * cos) - width / 2);
                return Math.sqrt(along * along + across * across);
            });
        }

        private void round(ShapeKind kind, double x, double z, double width, double height) {
            site.add(kind, new Vec3(x, height / 2, z), new Vec3(width, height, width), new Quaterniond());
            obstacles.add((px, pz) -> Math.sqrt((px - x) * (px - x) + (pz - z) * (pz - z)) - width / 2);
        }

        double clearance(double x, double z) {
            double least = Double.POSITIVE_INFINITY;
            for (DoubleBinaryOperator obstacle : obstacles) {
                least = Math.min(least, obstacle.applyAsDouble(x, z));
            }
            return least;
        }

        /** The agent, swept along the path, is a cylinder at each point and a box along each line. */
        void checkClearance(Path path, String name) {
            double knee = highestGround + agent.maxClimb() + 0.002;
            double tall = agent.height() - 0.002 - knee;
            double width = 2 * agent.radius();
            Vec3 before = null;
            for (Vec3 point : path.points()) {
                assertThat(point.y()).as(name).isBetween(-0.001, highestGround + 0.001);
                Vec3 center = new Vec3(point.x(), knee + tall / 2, point.z());
                assertApart(
                        site.distanceFrom(ShapeKind.CYLINDER, center, new Vec3(width, tall, width), Site.yaw(0)), name);
                if (before != null && level(before, center) > 1e-6) {
                    assertApart(
                            site.distanceFrom(
                                    ShapeKind.BOX,
                                    Vec3.of(before.toJoml().add(center.toJoml()).div(2)),
                                    new Vec3(level(before, center), tall, width),
                                    Site.yaw(Math.toDegrees(
                                            Math.atan2(before.z() - center.z(), center.x() - before.x())))),
                            name);
                }
                before = center;
            }
        }

        private void assertApart(Distance found, String name) {
            assertThat(found.distance())
                    .as(() -> name + " meets " + found.b().node() + " at "
                            + site.fromWorld(found.b().point()))
                    .isPositive();
        }
    }
}
