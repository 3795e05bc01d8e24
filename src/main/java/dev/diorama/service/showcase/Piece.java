package dev.diorama.service.showcase;

import dev.diorama.animation.Controller;
import dev.diorama.animation.Curve;
import dev.diorama.animation.Repeat;
import dev.diorama.edit.NodeChange;
import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.math.Quat;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.material.Color;
import dev.diorama.material.MaterialOverride;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Controllers;
import dev.diorama.scene.component.MeshRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/** A node being put together. Its children's ids start with its own: {@code windmill.sails.blade-1}. */
final class Piece {
    private final String id;
    private final Vec3 position;
    private final List<Piece> children = new ArrayList<>();
    private final Components.Builder components = Components.NONE.toBuilder();
    private Quat rotation = Quat.IDENTITY;
    private Vec3 scale = Vec3.ONE;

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

    Piece turned(double xDeg, double yDeg, double zDeg) {
        rotation = Quat.of(
                new Quaterniond().rotationYXZ(Math.toRadians(yDeg), Math.toRadians(xDeg), Math.toRadians(zDeg)));
        return this;
    }

    Piece spinning(double x, double y, double z, double degPerSecond) {
        return controlled(new Controller.Spin(new Vec3(x, y, z), degPerSecond));
    }

    /** Turns about the vertical from one heading to another and back, resting at each. */
    Piece swinging(double fromDeg, double toDeg, double seconds) {
        double[] rotations = DoubleStream.of(fromDeg, fromDeg, toDeg, toDeg)
                .map(degrees -> Math.toRadians(degrees) / 2)
                .flatMap(half -> DoubleStream.of(0, Math.sin(half), 0, Math.cos(half)))
                .toArray();
        double[] times = {0, seconds / 6, seconds * 5 / 6, seconds};
        return controlled(new Controller.Keyframes(
                new Curve(Curve.Path.ROTATION, Curve.Interpolation.LINEAR, times, rotations), Repeat.CYCLE));
    }

    private Piece controlled(Controller.Motion motion) {
        components.set(Controllers.TYPE, List.of(new Controller(motion, 1, 0)));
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
        return material(Color.BLACK, 1, color, null);
    }

    /** White that is never dark, even on its far side. */
    Piece softWhite() {
        return material(Color.linear(0.5, 0.5, 0.5, 1), 1, Color.linear(0.5, 0.52, 0.56, 1), null);
    }

    Piece translucent(double opacity) {
        return material(null, 0.45, null, opacity);
    }

    /** This piece and all below it, parents first. */
    Stream<NodeChange> nodes(@Nullable String parent) {
        return Stream.concat(
                Stream.of(NodeChange.of(id, parent, new Pose.Trs(position, rotation, scale), components.build())),
                children.stream().flatMap(child -> child.nodes(id)));
    }

    private Piece shape(ShapeKind kind, Map<String, List<Double>> dimensions) {
        components.mesh = new MeshRef.BuiltIn(new Shape(kind, dimensions));
        return this;
    }

    private Piece material(
            @Nullable Color color, double roughness, @Nullable Color emissive, @Nullable Double opacity) {
        components.material = new MaterialOverride(
                color, null, roughness, emissive, opacity, null, null, null, null, null, null, null, null);
        return this;
    }
}
