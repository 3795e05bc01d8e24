package dev.diorama.navigation;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Poses;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.material.Color;
import dev.diorama.navigation.search.Path;
import dev.diorama.navigation.tile.Agent;
import dev.diorama.query.Distance;
import dev.diorama.query.QueryLimits;
import dev.diorama.query.Scope;
import dev.diorama.scene.Cubes;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.Selection;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.MeshRef;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** A scene that is laid out with Y up, under a node that turns it, moves it and fits it to the scene's up axis. */
final class Site implements Navigator.Reading {
    private static final QueryLimits LIMITS = new QueryLimits(1, 1_000_000, Duration.ofMinutes(1));

    final SceneGraph graph = new SceneGraph(Instant.EPOCH);
    final Navigator navigator = new Navigator(LIMITS);

    private final UpAxis up;
    private final Vec3 origin;
    private final Quaterniond turn;
    private final int top;

    Site(UpAxis up, Vec3 origin, double turnDeg) {
        this.up = up;
        this.origin = origin;
        turn = new Quaterniond().rotateX(up == UpAxis.Z ? Math.PI / 2 : 0).rotateY(Math.toRadians(turnDeg));
        graph.writer().setDisplay(new Display(up, Color.BLACK, Display.ToneMapping.NEUTRAL, 1));
        top = graph.writer()
                .create("site", SceneGraph.ROOT, new Pose.Trs(origin, Quat.of(turn), Vec3.ONE), Components.NONE);
    }

    static Quaterniond yaw(double degrees) {
        return Poses.turn(new Vector3d(0, 1, 0), degrees);
    }

    /** A unit shape, whose axis is Y, with this centre and these sides. */
    int add(ShapeKind kind, Vec3 center, Vec3 size, Quaterniond rotation) {
        boolean isZUp = up == UpAxis.Z;
        Pose pose = new Pose.Trs(
                center,
                Quat.of(new Quaterniond(rotation).rotateX(isZUp ? -Math.PI / 2 : 0)),
                isZUp ? new Vec3(size.x(), size.z(), size.y()) : size);
        return graph.writer()
                .create(
                        "n" + graph.nodeCount(),
                        top,
                        pose,
                        Cubes.withMesh(new MeshRef.BuiltIn(new Shape(kind, Map.of()))));
    }

    /** A box from one corner to the other. */
    int box(double x0, double y0, double z0, double x1, double y1, double z1) {
        return add(
                ShapeKind.BOX,
                new Vec3((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2),
                new Vec3(x1 - x0, y1 - y0, z1 - z0),
                new Quaterniond());
    }

    /** A slab whose top rises along X from one point to another. */
    void ramp(double x0, double y0, double x1, double y1, double z0, double z1) {
        Quaterniond tilt = new Quaterniond().rotateZ(Math.atan2(y1 - y0, x1 - x0));
        Vector3d center = tilt.transform(new Vector3d(0, -0.05, 0)).add((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
        add(ShapeKind.BOX, Vec3.of(center), new Vec3(Math.hypot(x1 - x0, y1 - y0), 0.1, z1 - z0), tilt);
    }

    @Override
    public <T> T read(BiFunction<SceneGraph, Double, T> reader) {
        graph.writer().commit(graph.revision() + 1);
        return reader.apply(graph, 0.0);
    }

    /** In the layout's coordinates. */
    Path path(Agent agent, Vec3 from, Vec3 to) {
        Trip trip = new Trip(new Trip.AtPoint(toWorld(from), ""), new Trip.AtPoint(toWorld(to), ""), agent, Set.of());
        Path path = navigator.paths(this, List.of(trip), Set.of()).value().get(0);
        return new Path(
                path.failure(), path.points().stream().map(this::fromWorld).toList());
    }

    Vec3 toWorld(Vec3 point) {
        return Vec3.of(turn.transform(point.toJoml()).add(origin.toJoml()));
    }

    Vec3 fromWorld(Vec3 point) {
        return Vec3.of(turn.transformInverse(point.toJoml().sub(origin.toJoml())));
    }

    /** What the distance query finds between a shape and the rest of the scene. */
    Distance distanceFrom(ShapeKind kind, Vec3 center, Vec3 size, Quaterniond rotation) {
        int probe = add(kind, center, size, rotation);
        Distance distance = Distance.start(
                        new Scope(graph, 0, Selection.COLLIDING, true, LIMITS),
                        graph.id(probe),
                        null,
                        true,
                        Double.POSITIVE_INFINITY)
                .finish()
                .orElseThrow();
        graph.writer().remove(probe);
        return distance;
    }
}
