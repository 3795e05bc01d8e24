package dev.diorama.service.showcase;

import dev.diorama.animation.Controller;
import dev.diorama.animation.Curve;
import dev.diorama.animation.Repeat;
import dev.diorama.animation.Route;
import dev.diorama.edit.ModelChange;
import dev.diorama.edit.NodeChange;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.material.Color;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.scene.component.Joint;
import dev.diorama.scene.component.Light;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.component.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/** A node being put together. Its children's ids start with its own: {@code windmill.sails.blade-1}. */
final class Piece {
    private final String id;
    private final List<Piece> children = new ArrayList<>();
    private final Components.Builder components = Components.NONE.toBuilder();
    private Vec3 position;
    private Quat rotation = Quat.IDENTITY;
    private Vec3 scale = Vec3.ONE;
    private @Nullable String asset;

    Piece(String id, double x, double y, double z) {
        this.id = id;
        this.position = new Vec3(x, y, z);
    }

    Piece add(String name, double x, double y, double z) {
        Piece child = new Piece(id + "." + name, x, y, z);
        children.add(child);
        return child;
    }

    /** A child that stands on the island. This piece must be at the origin. */
    Piece plant(String name, double x, double z) {
        return add(name, x, Island.height(x, z), z);
    }

    Piece raised(double metres) {
        position = new Vec3(position.x(), position.y() + metres, position.z());
        return this;
    }

    Piece turned(double xDeg, double yDeg, double zDeg) {
        rotation = Quat.of(
                new Quaterniond().rotationYXZ(Math.toRadians(yDeg), Math.toRadians(xDeg), Math.toRadians(zDeg)));
        return this;
    }

    Piece spinning(double x, double y, double z, double degPerSecond) {
        return controlled(new Controller.Spin(new Vec3(x, y, z), degPerSecond), 0);
    }

    /** Walks from point to point and back, with its +Z ahead. */
    Piece travelling(List<Vec3> points, double metresPerSecond, double phase) {
        return controlled(new Controller.Travel(new Route(points, metresPerSecond), Repeat.CYCLE, null), phase);
    }

    /** Passes through the places at equal steps of time, again and again. */
    Piece looping(List<Vec3> places, double seconds, double phase) {
        double[] times = IntStream.range(0, places.size())
                .mapToDouble(key -> seconds * key / (places.size() - 1))
                .toArray();
        double[] positions = places.stream()
                .flatMapToDouble(place -> DoubleStream.of(place.x(), place.y(), place.z()))
                .toArray();
        Curve curve = new Curve(Curve.Path.POSITION, Curve.Interpolation.LINEAR, times, positions);
        return controlled(new Controller.Keyframes(curve, Repeat.WRAP), phase);
    }

    /** Hangs on a hinge across X, whose value swings to and fro. */
    Piece striding(String joint, double radians, double seconds) {
        hinged(joint, null);
        double[] values = {-radians, radians};
        Curve swing = new Curve(Curve.Path.JOINT, Curve.Interpolation.LINEAR, new double[] {0, seconds}, values);
        return controlled(new Controller.Keyframes(swing, Repeat.CYCLE), 0);
    }

    /** Hangs on a hinge across X, whose value is a multiple of another joint's. */
    Piece mimicking(String joint, double multiplier) {
        return hinged(null, new Joint.Mimic(joint, multiplier, 0));
    }

    private Piece hinged(@Nullable String name, Joint.@Nullable Mimic mimic) {
        return with(Joint.TYPE, new Joint(Joint.Type.CONTINUOUS, name, new Vec3(1, 0, 0), null, null, mimic, null));
    }

    /** Turns about the vertical from one heading to another and back, resting at each. */
    Piece swinging(double fromDeg, double toDeg, double seconds) {
        double[] rotations = DoubleStream.of(fromDeg, fromDeg, toDeg, toDeg)
                .map(degrees -> Math.toRadians(degrees) / 2)
                .flatMap(half -> DoubleStream.of(0, Math.sin(half), 0, Math.cos(half)))
                .toArray();
        double[] times = {0, seconds / 6, seconds * 5 / 6, seconds};
        return controlled(
                new Controller.Keyframes(
                        new Curve(Curve.Path.ROTATION, Curve.Interpolation.LINEAR, times, rotations), Repeat.CYCLE),
                0);
    }

    /** What moves for ever is kept out of the way of bodies, so that physics comes to rest. */
    private Piece controlled(Controller.Motion motion, double phase) {
        return with(Controllers.TYPE, List.of(new Controller(motion, 1, phase))).with(Role.TYPE, Role.VISUAL);
    }

    <T> Piece with(ComponentType<T> type, T component) {
        components.set(type, component);
        return this;
    }

    /** A glowing bulb that lights what is near it. */
    Piece lamp(double size, double candela) {
        add("bulb", 0, -size / 2, 0).form(Form.LUMP, size, size, size).glowing(Palette.LAMP);
        double range = 1.5 + Math.sqrt(candela);
        return with(Light.TYPE, new Light(Light.Type.POINT, Palette.LAMPLIGHT, candela, range, 0, 45));
    }

    /** A spot light down its −Z. */
    Piece shining(double candela, double range, double coneDeg) {
        return with(Light.TYPE, new Light(Light.Type.SPOT, Palette.LAMPLIGHT, candela, range, coneDeg / 3, coneDeg));
    }

    Piece placing(String asset) {
        this.asset = asset;
        return this;
    }

    Piece scaled(double factor) {
        scale = new Vec3(factor, factor, factor);
        return this;
    }

    Piece box(double width, double height, double depth) {
        return shape(ShapeKind.BOX, Map.of("size", List.of(width, height, depth)));
    }

    Piece cylinder(double radius, double height) {
        return shape(ShapeKind.CYLINDER, Map.of("radius", List.of(radius), "height", List.of(height)));
    }

    Piece mesh(String mesh) {
        components.mesh = new MeshRef.Stored(mesh);
        return this;
    }

    /** The stretch is the node's scale, so such a piece takes no children. */
    Piece form(Form form, double width, double height, double depth) {
        scale = new Vec3(width, height, depth);
        return mesh(form.id());
    }

    Piece color(Color color) {
        return material(color, 0.9, null, null);
    }

    Piece glowing(Color color) {
        return material(color, 1, null, true);
    }

    Piece translucent(double opacity) {
        return material(null, 0.35, opacity, null);
    }

    /** This piece and all below it, parents first. */
    Stream<NodeChange> nodes(@Nullable String parent) {
        NodeChange node = NodeChange.of(id, parent, new Pose.Trs(position, rotation, scale), components.build());
        return Stream.concat(
                Stream.of(asset == null ? node : node.withModel(ModelChange.placing(asset, null))),
                children.stream().flatMap(child -> child.nodes(id)));
    }

    private Piece shape(ShapeKind kind, Map<String, List<Double>> dimensions) {
        components.mesh = new MeshRef.BuiltIn(new Shape(kind, dimensions));
        return this;
    }

    private Piece material(@Nullable Color color, double roughness, @Nullable Double opacity, @Nullable Boolean unlit) {
        components.material = new MaterialOverride(
                color, null, roughness, null, opacity, unlit, null, null, null, null, null, null, null);
        return this;
    }
}
