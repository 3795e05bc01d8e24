package dev.diorama.bench;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.query.Rays;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;

/** One engine holding a {@link Layout}, with a camera that turns on the spot. */
interface Side {
    Vec3 EYE = new Vec3(0, 20, 0);
    int TURNS = 32;
    int WIDTH = 1600;
    int HEIGHT = 900;
    float FOV_Y_DEG = 60;
    float NEAR = 0.1f;
    int RAYS = 4096;

    /** The nearest hit along a ray: a cube's index in the layout, as text. */
    record Picked(String cube, double distance, Object point, Object normal) {}

    /** Takes the moves that {@link #frame} plays, in the form that suits the engine. */
    void prepare(List<Moves> loop);

    /** Applies a frame's moves, updates matrices and bounds, and culls to a list; returns the list's length. */
    int frame(int number);

    /** The last list: the world matrix of each cube, by its index in the layout. */
    Map<Integer, Matrix4d> visible();

    /** Takes the rays that {@link #pick} casts. */
    void prepare(Rays rays);

    /** Null if the ray with this number hits nothing. */
    Picked pick(int number);

    static Vec3 target(int turn) {
        double angle = turn * 2 * Math.PI / TURNS;
        return new Vec3(Math.sin(angle), EYE.y(), Math.cos(angle));
    }
}
