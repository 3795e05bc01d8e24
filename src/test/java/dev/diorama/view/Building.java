package dev.diorama.view;

import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.material.Material;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Cell;
import dev.diorama.scene.component.Portal;
import java.util.List;
import java.util.Random;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** A floor of square rooms, sealed but for their doors and windows. Each room owns its north and west walls. */
public final class Building {
    public static final double SIDE = 6;
    public static final double HEIGHT = 3;

    private static final double WALL = 0.2;
    private static final double DOOR_WIDTH = 1;
    private static final double DOOR_HEIGHT = 2.1;

    public final int top;

    private final TestScene scene;
    private final Random random;
    private final int rooms;
    private final double closedShare;

    /** {@code rooms} is the number along one side. */
    public Building(TestScene scene, Random random, Pose pose, int rooms, int thingsPerRoom, double closedShare) {
        this.scene = scene;
        this.random = random;
        this.rooms = rooms;
        this.closedShare = closedShare;
        top = scene.add(SceneGraph.ROOT, pose, List.of());
        for (int x = 0; x < rooms; x++) {
            for (int z = 0; z < rooms; z++) {
                addRoom(x, z, thingsPerRoom);
            }
        }
    }

    private void addRoom(int x, int z, int things) {
        Aabb box = random.nextBoolean() ? null : new Aabb(Vec3.ZERO, new Vec3(SIDE, HEIGHT, SIDE));
        int room =
                scene.add(id(x, z), top, TestScene.at(x * SIDE, 0, z * SIDE), own -> own.set(Cell.TYPE, new Cell(box)));
        for (double y : new double[] {0, HEIGHT}) {
            scene.addBox(room, new Vec3(SIDE / 2, y, SIDE / 2), new Vec3(SIDE, WALL, SIDE), Material.PLAIN);
        }
        Quat alongZ = Quat.of(new Quaterniond().rotationY(-Math.PI / 2));
        addWall(room, TestScene.at(0, 0, 0), id(x, z), id(x, z - 1));
        addWall(room, new Pose.Trs(Vec3.ZERO, alongZ, Vec3.ONE), id(x, z), id(x - 1, z));
        if (z == rooms - 1) {
            addWall(room, TestScene.at(0, 0, SIDE), id(x, z), null);
        }
        if (x == rooms - 1) {
            addWall(room, new Pose.Trs(new Vec3(SIDE, 0, 0), alongZ, Vec3.ONE), id(x, z), null);
        }
        for (int i = 0; i < things; i++) {
            Vec3 place = new Vec3(random.nextDouble(0, SIDE), random.nextDouble(0.2, 2), random.nextDouble(0, SIDE));
            double size = random.nextDouble(0.05, 0.4);
            scene.addBox(room, place, new Vec3(size, size, size), Material.WHITE);
        }
    }

    /** It runs along its own x axis. */
    private void addWall(int room, Pose pose, String inside, String beyond) {
        int wall = scene.add(room, pose, List.of());
        double left = random.nextDouble(0.5, SIDE - DOOR_WIDTH - 0.5);
        double right = left + DOOR_WIDTH;
        addPanel(wall, 0, left, 0, HEIGHT);
        addPanel(wall, right, SIDE, 0, HEIGHT);
        addPanel(wall, left, right, DOOR_HEIGHT, HEIGHT);
        boolean open = random.nextDouble() >= closedShare;
        if (!open) {
            addPanel(wall, left, right, 0, DOOR_HEIGHT);
        }
        List<Vec3> corners = List.of(
                new Vec3(left, 0, 0),
                new Vec3(right, 0, 0),
                new Vec3(right, DOOR_HEIGHT, 0),
                new Vec3(left, DOOR_HEIGHT, 0));
        scene.add(
                "door" + wall,
                wall,
                Pose.IDENTITY,
                own -> own.set(Portal.TYPE, new Portal(inside, beyond, corners, open)));
    }

    /** Panels overlap a little and differ in thickness, so that there is neither a crack nor a shared face. */
    private void addPanel(int wall, double left, double right, double bottom, double upper) {
        double lap = random.nextDouble(0.005, 0.02);
        scene.addBox(
                wall,
                new Vec3((left + right) / 2, (bottom + upper) / 2, 0),
                new Vec3(right - left + lap, upper - bottom + lap, WALL - lap),
                Material.PLAIN);
    }

    private String id(int x, int z) {
        return x < 0 || z < 0 ? null : "room" + x + "-" + z;
    }

    /** A place in the world that is in a room's air, or in the open beside the building. */
    public Vec3 somewhere(boolean indoors) {
        Vector3d place = new Vector3d(
                SIDE * (indoors ? random.nextInt(rooms) : -1) + random.nextDouble(0.25, SIDE - 0.25),
                random.nextDouble(0.5, 2.5),
                SIDE * random.nextInt(rooms) + random.nextDouble(0.25, SIDE - 0.25));
        return Vec3.of(scene.graph.at(0).worldMatrix(top).transformPosition(place));
    }
}
