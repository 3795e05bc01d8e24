package dev.diorama.service.showcase;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.material.Color;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import org.joml.Vector3d;

/** The land and the sea: a block cut out of the world, with the water at height 0. */
final class Island {
    static final double HALF_WIDTH = 12;
    static final double BACK = -12;
    static final double FRONT = 9.4;
    static final double BOTTOM = -2.2;
    static final double STREET = 0.6;

    private static final double SEA_BED = -1.5;
    private static final int LAND_CELLS = 44;
    private static final int SEA_CELLS = 20;

    private Island() {}

    static double height(double x, double z) {
        double land = Math.max(mound(x + 1.5, z + 3.4, 10.6, 8.4, 0.36), mound(x + 7.2, z - 2.6, 4.6, 6.2, 0.75));
        double y = SEA_BED + (STREET - SEA_BED) * land;
        y += 2.9 * mound(x + 5.8, z + 4.8, 5.2, 5.0, 0.85)
                + 5.2 * Math.pow(Math.max(0, 1 - Math.hypot((x - 1.2) / 6, (z + 6.8) / 3.8)), 1.25);
        double headland = mound(x - 7.6, z + 1.2, 3.7, 4.4, 0.5);
        y += (2.1 - y) * headland;
        double rough = Math.sin(1.3 * x + 0.7 * z) * Math.cos(1.1 * z - 0.6 * x);
        return y + 0.12 * rough * Math.min(2, Math.abs(y - STREET)) * (1 - headland);
    }

    /** 1 in the middle of an ellipse, easing to 0 over the outer share {@code slope} of its radius. */
    private static double mound(double x, double z, double radiusX, double radiusZ, double slope) {
        return ease((1 - Math.hypot(x / radiusX, z / radiusZ)) / slope);
    }

    private static double ease(double value) {
        double t = Math.max(0, Math.min(1, value));
        return t * t * (3 - 2 * t);
    }

    static MeshSource land() {
        Vec3[][] grid = grid(LAND_CELLS, 0.02, Island::height);
        FlatFaces facets = surface(grid, Island::ground);
        around(grid, (a, b) -> facets.face(Palette.PLANK, a, at(a, BOTTOM), at(b, BOTTOM), b));
        return facets.build();
    }

    static MeshSource sea() {
        Vec3[][] grid = grid(SEA_CELLS, 0, (x, z) -> 0.06 * Math.sin(2.1 * x + z) * Math.cos(1.7 * z));
        FlatFaces facets =
                surface(grid, (centre, level) -> Palette.mix(Palette.WATER, Palette.DEEP, 0.25 + 5 * centre.y()));
        around(
                grid,
                (a, b) -> facets.face(Palette.WATER, a, at(a, height(a.x(), a.z())), at(b, height(b.x(), b.z())), b));
        return facets.build();
    }

    private static Color ground(Vec3 centre, double level) {
        if (centre.y() < 0.3) {
            return Palette.mix(Palette.SAND, Palette.DEEP, ease(centre.y() / SEA_BED * 1.15));
        }
        if (level < 0.58 || centre.y() > 4) {
            return Palette.mix(Palette.ROCK, Palette.STONE, ease((centre.y() - 1) / 6));
        }
        return Palette.mix(Palette.GRASS, Palette.LEAF, ease(centre.y() / 4));
    }

    /** Points inside are shaken a little, so that the facets do not line up. */
    private static Vec3[][] grid(int cells, double inset, DoubleBinaryOperator height) {
        Random random = new Random(cells);
        Vec3[][] grid = new Vec3[cells + 1][cells + 1];
        for (int i = 0; i <= cells; i++) {
            for (int j = 0; j <= cells; j++) {
                double across = (i + (i % cells == 0 ? 0 : random.nextDouble(-0.3, 0.3))) / cells;
                double along = (j + (j % cells == 0 ? 0 : random.nextDouble(-0.3, 0.3))) / cells;
                double x = (HALF_WIDTH - inset) * (2 * across - 1);
                double z = BACK + inset + (FRONT - BACK - 2 * inset) * along;
                grid[i][j] = new Vec3(x, height.applyAsDouble(x, z), z);
            }
        }
        return grid;
    }

    /** {@code paint} is given a facet's centre, and the upward part of its normal. */
    private static FlatFaces surface(Vec3[][] grid, BiFunction<Vec3, Double, Color> paint) {
        FlatFaces facets = new FlatFaces();
        for (int i = 1; i < grid.length; i++) {
            for (int j = 1; j < grid.length; j++) {
                Vec3[] cell = {grid[i - 1][j - 1], grid[i - 1][j], grid[i][j], grid[i][j - 1]};
                for (int first = (i + j) % 2; first < 4; first += 2) {
                    Vec3 a = cell[first];
                    Vec3 b = cell[(first + 1) % 4];
                    Vec3 c = cell[(first + 2) % 4];
                    Vector3d normal = b.toJoml()
                            .sub(a.toJoml())
                            .cross(c.toJoml().sub(a.toJoml()))
                            .normalize();
                    facets.face(
                            paint.apply(
                                    Vec3.of(a.toJoml()
                                            .add(b.toJoml())
                                            .add(c.toJoml())
                                            .div(3)),
                                    normal.y),
                            a,
                            b,
                            c);
                }
            }
        }
        return facets;
    }

    /** Each stretch of the rim, left end first as seen from outside. */
    private static void around(Vec3[][] grid, BiConsumer<Vec3, Vec3> edge) {
        int last = grid.length - 1;
        for (int i = 0; i < last; i++) {
            edge.accept(grid[i][last], grid[i + 1][last]);
            edge.accept(grid[i + 1][0], grid[i][0]);
            edge.accept(grid[0][i], grid[0][i + 1]);
            edge.accept(grid[last][i + 1], grid[last][i]);
        }
    }

    private static Vec3 at(Vec3 point, double y) {
        return new Vec3(point.x(), y, point.z());
    }
}
