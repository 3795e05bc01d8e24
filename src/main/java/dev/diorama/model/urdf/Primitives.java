package dev.diorama.model.urdf;

import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.guard.Limits;
import dev.diorama.model.Loading;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads boxes, spheres, cylinders and capsules as built-in shapes. */
final class Primitives {
    /** A shape's dimensions are above zero, and a floor is often a box of no height. */
    private static final double THINNEST = 1e-9;

    private Primitives() {}

    /** Null, with a warning, for another kind of geometry and for one with no extent. */
    static @Nullable Shape read(Tag tag, Loading loading) {
        Shape shape = switch (tag.name()) {
            case "box" -> box(tag);
            case "sphere" -> round(ShapeKind.SPHERE, tag, 0);
            case "cylinder" -> round(ShapeKind.CYLINDER, tag, lengths(tag, "length", 1)[0]);
            case "capsule", "drake:capsule" ->
                round(ShapeKind.CAPSULE, tag, lengths(tag, "length", 1)[0] + 2 * tag.number("radius"));
            default -> null;
        };
        if (shape == null) {
            loading.warn(tag.subject()
                    + " is no mesh, and no box, sphere, cylinder or capsule with a size. It is left out.");
        }
        return shape;
    }

    private static @Nullable Shape box(Tag tag) {
        double[] size = lengths(tag, "size", 3);
        return Arrays.stream(size).allMatch(side -> side == 0)
                ? null
                : new Shape(
                        ShapeKind.BOX,
                        Map.of(
                                "size",
                                Arrays.stream(size).mapToObj(Primitives::thick).toList()));
    }

    private static @Nullable Shape round(ShapeKind kind, Tag tag, double height) {
        double radius = lengths(tag, "radius", 1)[0];
        if (!Limits.isUsable(height)) {
            throw tag.fault("is longer than " + Limits.LARGEST_NUMBER);
        }
        if (radius == 0) {
            return null;
        }
        return new Shape(
                kind,
                kind == ShapeKind.SPHERE
                        ? Map.of("radius", List.of(radius))
                        : Map.of("radius", List.of(radius), "height", List.of(thick(height))));
    }

    private static double thick(double length) {
        return Math.max(length, THINNEST);
    }

    private static double[] lengths(Tag tag, String attribute, int count) {
        double[] lengths = tag.numbers(attribute, count, count);
        if (Arrays.stream(lengths).anyMatch(length -> length < 0)) {
            throw tag.fault("has a negative '" + attribute + "'");
        }
        return lengths;
    }
}
