package dev.diorama.service.showcase;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Color;
import java.util.List;
import java.util.Random;

/** Trees, rocks and clouds. */
final class Nature {
    /** Where trees grow: the centre's x and z, the radius, and how many. */
    private static final double[][] GROVES = {
        {-8, -1.4, 1.6, 7},
        {-2.8, -6, 1.7, 7},
        {4.8, -4.6, 1.6, 8},
        {-6, -6.9, 1, 3},
        {-2.4, -8.4, 0.9, 3}
    };

    private static final double GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

    private Nature() {}

    static Piece trees() {
        Random random = new Random(3);
        Piece trees = new Piece("trees", 0, 0, 0);
        int number = 0;
        for (double[] grove : GROVES) {
            for (int i = 0; i < grove[3]; i++) {
                double reach = grove[2] * Math.sqrt((i + 0.5) / grove[3]);
                double x = grove[0] + reach * Math.cos(i * GOLDEN_ANGLE);
                double z = grove[1] + reach * Math.sin(i * GOLDEN_ANGLE);
                boolean isPine = z < -5.2 || random.nextInt(4) == 0;
                Piece tree = trees.plant((isPine ? "pine-" : "oak-") + ++number, x, z)
                        .turned(0, random.nextInt(360), 0)
                        .scaled(random.nextDouble(0.8, 1.2));
                tree.add("trunk", 0, 0.15, 0).box(0.14, 0.9, 0.14).color(Palette.TIMBER);
                if (isPine) {
                    tree.color(Palette.mix(Palette.PINE, Palette.LEAF, random.nextDouble(0.3)));
                    tree.add("skirt", 0, 0.35, 0).form(Form.SPIRE, 1.05, 1.1, 1.05);
                    tree.add("top", 0, 0.9, 0).form(Form.SPIRE, 0.75, 1, 0.75);
                } else {
                    tree.color(
                            number % 4 == 0
                                    ? Palette.OCHRE
                                    : Palette.mix(Palette.LEAF, Palette.PINE, random.nextDouble(0.5)));
                    tree.add("crown", 0, 0.5, 0).form(Form.LUMP, 1.05, 1, 1.05);
                }
            }
        }
        return trees;
    }

    static Piece rocks() {
        Random random = new Random(5);
        Piece rocks = new Piece("rocks", 0, 0, 0).color(Palette.ROCK);
        double[][] places = {{9.2, 2.3}, {10.2, 1.3}, {8, 2.8}, {10.8, -1}, {10.6, -3.4}, {9.9, 2.9}, {-10.3, 3.4}};
        for (int i = 0; i < places.length; i++) {
            double size = random.nextDouble(0.7, 1.3);
            rocks.add("rock-" + (i + 1), places[i][0], -1.3, places[i][1])
                    .form(Form.LUMP, size, 1.2 + 0.7 * size, 1.2 * size)
                    .turned(0, random.nextInt(360), 0);
        }
        return rocks;
    }

    static Piece clouds() {
        Piece clouds = new Piece("clouds", 0, 0, 0)
                .color(Color.WHITE)
                .looping(List.of(Vec3.ZERO, new Vec3(2.5, 0, 0), Vec3.ZERO), 40, 0);
        double[][] places = {{1, 7.6, -10}, {-10.5, 7, -1}};
        for (int i = 0; i < places.length; i++) {
            Piece cloud = clouds.add("cloud-" + (i + 1), places[i][0], places[i][1], places[i][2])
                    .turned(0, 25, 0);
            cloud.add("middle", 0, 0, 0).form(Form.LUMP, 1.7, 1.15, 1.4);
            cloud.add("left", -1, 0, 0.1).form(Form.LUMP, 1.2, 0.7, 1);
            cloud.add("right", 1, 0, 0).form(Form.LUMP, 1.4, 0.8, 1.1);
        }
        return clouds;
    }
}
