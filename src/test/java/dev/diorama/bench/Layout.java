package dev.diorama.bench;

import dev.diorama.geometry.math.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A benchmark scene, in terms that favour neither side. Parents come before their children.
 *
 * @param far the depth at which the camera sees about a tenth of the scene
 */
public record Layout(List<Node> nodes, double far) {
    static final List<String> NAMES = List.of("city", "city1m", "flat", "flat1m", "robots");
    public static final int TOP = -1;

    /** What a node is, which decides whether it has a cube and how far it may turn. */
    public enum Role {
        GROUP,
        LINK,
        LEAF
    }

    public record Node(int parent, Vec3 position, Role role) {
        public boolean hasCube() {
            return role != Role.GROUP;
        }
    }

    public static Layout named(String name) {
        return switch (name) {
            case "city" -> city(10, 10, 312);
            case "city1m" -> city(40, 25, 987);
            case "flat" -> flat(100_000);
            case "flat1m" -> flat(1_000_000);
            case "robots" -> robots(100, 50);
            default -> throw new IllegalArgumentException("There is no scene '" + name + "'; choose from " + NAMES);
        };
    }

    public static Layout city(int columns, int rows, double far) {
        Random random = new Random(1);
        Layout city = new Layout(new ArrayList<>(), far);
        int root = city.add(TOP, Vec3.ZERO, Role.GROUP);
        for (int d = 0; d < columns * rows; d++) {
            int district = city.add(root, onGrid(d, columns, rows, 100, 100), Role.GROUP);
            for (int b = 0; b < 100; b++) {
                int building = city.add(district, onGrid(b, 10, 10, 10, 10), Role.GROUP);
                for (int leaf = 0; leaf < 10; leaf++) {
                    city.add(building, within(random, 8), Role.LEAF);
                }
            }
        }
        return city;
    }

    static Layout flat(int leaves) {
        Random random = new Random(1);
        Layout flat = new Layout(new ArrayList<>(), 312);
        for (int leaf = 0; leaf < leaves; leaf++) {
            flat.add(TOP, within(random, 1000), Role.LEAF);
        }
        return flat;
    }

    static Layout robots(int columns, int rows) {
        Layout robots = new Layout(new ArrayList<>(), 312);
        for (int robot = 0; robot < columns * rows; robot++) {
            int link = robots.add(TOP, onGrid(robot, columns, rows, 10, 20), Role.LINK);
            for (int depth = 2; depth <= 20; depth++) {
                link = robots.add(link, new Vec3(0, 1, 0), depth < 20 ? Role.LINK : Role.LEAF);
            }
        }
        return robots;
    }

    private int add(int parent, Vec3 position, Role role) {
        nodes.add(new Node(parent, position, role));
        return nodes.size() - 1;
    }

    private static Vec3 onGrid(int index, int columns, int rows, double stepX, double stepZ) {
        int row = index / columns;
        return new Vec3((index % columns - (columns - 1) / 2.0) * stepX, 0, (row - (rows - 1) / 2.0) * stepZ);
    }

    private static Vec3 within(Random random, double side) {
        return new Vec3((random.nextDouble() - 0.5) * side, random.nextDouble(10), (random.nextDouble() - 0.5) * side);
    }
}
