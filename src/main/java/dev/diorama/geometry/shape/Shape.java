package dev.diorama.geometry.shape;

import dev.diorama.geometry.convex.ConvexSolid;
import dev.diorama.geometry.convex.Cores;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.SizedMesh;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A built-in shape.
 *
 * @param dimensions only what its author wrote, in the order of {@link ShapeKind#dimensionNames}; a single number is a
 *     list of one
 */
public record Shape(ShapeKind kind, Map<String, List<Double>> dimensions) {
    private static final int MOST_DIVISIONS = 1000;

    public Shape {
        dimensions.forEach((name, values) -> check(kind, name, values));
        Map<String, List<Double>> ordered = new LinkedHashMap<>();
        for (String name : kind.dimensionNames()) {
            List<Double> values = dimensions.get(name);
            if (values != null) {
                ordered.put(name, List.copyOf(values));
            }
        }
        dimensions = Collections.unmodifiableMap(ordered);
        if (kind == ShapeKind.CAPSULE) {
            checkFit(
                    dimensions,
                    "radius",
                    2,
                    "height",
                    "A capsule's height, end to end, must be twice its radius or more");
        } else if (kind == ShapeKind.TORUS) {
            checkFit(dimensions, "tube", 1, "radius", "A torus's radius must be that of its tube or more");
        }
    }

    /** A shared unit mesh, and the stretch that gives it these dimensions. */
    public SizedMesh geometry(UpAxis up) {
        return switch (kind) {
            case BOX -> new SizedMesh(UnitMeshes.get(kind, up, 0), new Vec3(size(0, 1), size(1, 1), size(2, 1)));
            case SPHERE -> round(up, 0, number("radius", 0.5), 2 * number("radius", 0.5));
            case CYLINDER, CONE -> round(up, 0, number("radius", 0.5), number("height", 1));
            case CAPSULE -> capsule(up);
            case TORUS -> torus(up);
            case PLANE -> upright(up, 0, size(0, 1), 1, size(1, 1));
            case ARROW -> arrow(up);
            case AXES -> new SizedMesh(UnitMeshes.get(kind, up, 0), new Vec3(size(0, 1), size(0, 1), size(0, 1)));
            case GRID -> upright(up, number("divisions", 10), size(0, 10), 1, size(1, 10));
        };
    }

    /** The exact solid that a round shape's triangles stand for; null if the triangles are exact. */
    public @Nullable ConvexSolid roundSolid(UpAxis up) {
        Vec3 scale = geometry(up).scale();
        double radius = scale.x();
        double half = (up == UpAxis.Y ? scale.y() : scale.z()) / 2;
        return switch (kind) {
            case SPHERE, CAPSULE ->
                ConvexSolid.upright(up, List.of(new Cores.Frustum(radius - half, 0, half - radius, 0)), radius);
            case CYLINDER -> ConvexSolid.upright(up, List.of(new Cores.Frustum(-half, radius, half, radius)), 0);
            case CONE -> ConvexSolid.upright(up, List.of(new Cores.Frustum(-half, radius, half, 0)), 0);
            case TORUS -> ConvexSolid.upright(up, Cores.Arc.circle(radius - half), half);
            case ARROW -> {
                double shaft = radius * RoundShapes.ARROW_SHAFT;
                double neck = half - arrowHead(shaft, 2 * half) * 2 * half;
                yield ConvexSolid.upright(
                        up,
                        List.of(new Cores.Frustum(-half, shaft, neck, shaft), new Cores.Frustum(neck, radius, half, 0)),
                        0);
            }
            case BOX, PLANE, AXES, GRID -> null;
        };
    }

    // In a capsule and a torus, a default that would not fit the given dimension keeps its proportion to it.

    private SizedMesh capsule(UpAxis up) {
        double radius = number("radius", 0.25);
        double height = number("height", 1);
        if (height < 2 * radius) {
            height = number("height", 4 * radius);
            radius = number("radius", height / 4);
        }
        return round(up, radius / height, radius, height);
    }

    private SizedMesh torus(UpAxis up) {
        double radius = number("radius", 0.5);
        double tube = number("tube", 0.15);
        if (radius < tube) {
            radius = number("radius", tube / 0.3);
            tube = number("tube", radius * 0.3);
        }
        return round(up, tube / (radius + tube), radius + tube, 2 * tube);
    }

    private SizedMesh arrow(UpAxis up) {
        double length = number("length", 1);
        double radius = number("radius", length / 40);
        return round(up, arrowHead(radius, length), radius / RoundShapes.ARROW_SHAFT, length);
    }

    /** Its share of the length. */
    private static double arrowHead(double radius, double length) {
        return Math.min(8 * radius / length, 0.5);
    }

    private SizedMesh round(UpAxis up, double proportion, double radius, double height) {
        return upright(up, proportion, radius, height, radius);
    }

    private SizedMesh upright(UpAxis up, double proportion, double width, double height, double depth) {
        Vec3 scale = up == UpAxis.Y ? new Vec3(width, height, depth) : new Vec3(width, depth, height);
        return new SizedMesh(UnitMeshes.get(kind, up, proportion), scale);
    }

    private double number(String name, double fallback) {
        List<Double> values = dimensions.get(name);
        return values == null ? fallback : values.get(0);
    }

    private double size(int axis, double fallback) {
        List<Double> values = dimensions.get("size");
        return values == null ? fallback : values.get(values.size() == 1 ? 0 : axis);
    }

    private static void check(ShapeKind kind, String name, List<Double> values) {
        String shape = "The shape '" + kind.name().toLowerCase(Locale.ROOT) + "'";
        if (!kind.dimensionNames().contains(name)) {
            throw Refusal.invalid(shape + " has no " + Refusal.quote(name) + "; it takes "
                            + String.join(" and ", kind.dimensionNames()) + ".")
                    .at("/" + name.replace("~", "~0").replace("/", "~1"));
        }
        int most = name.equals("size") ? sides(kind) : 1;
        if (values.size() != 1 && values.size() != most) {
            throw Refusal.invalid(shape + " takes " + (most == 1 ? "one number" : "1 or " + most + " numbers") + " for "
                            + name + ", not " + values.size() + ".")
                    .at("/" + name);
        }
        for (int i = 0; i < values.size(); i++) {
            checkValue(name, values.get(i), values.size() == 1 ? "/" + name : "/" + name + "/" + i);
        }
    }

    private static int sides(ShapeKind kind) {
        return switch (kind) {
            case BOX -> 3;
            case PLANE, GRID -> 2;
            default -> 1;
        };
    }

    private static void checkValue(String name, double value, String pointer) {
        if (name.equals("divisions")) {
            if (value != Math.rint(value) || value < 1 || value > MOST_DIVISIONS) {
                throw Refusal.invalid(
                                "divisions must be a whole number from 1 to " + MOST_DIVISIONS + ", not " + value + ".")
                        .at(pointer);
            }
        } else if (Double.isNaN(value) || value <= 0 || value > Limits.LARGEST_NUMBER) {
            throw Refusal.invalid(
                            name + " must be above 0 and at most " + Limits.LARGEST_NUMBER + ", not " + value + ".")
                    .at(pointer);
        }
    }

    private static void checkFit(
            Map<String, List<Double>> dimensions, String inner, double times, String outer, String rule) {
        List<Double> small = dimensions.get(inner);
        List<Double> large = dimensions.get(outer);
        if (small != null && large != null && large.get(0) < times * small.get(0)) {
            throw Refusal.invalid(rule + ", but " + outer + " is " + large.get(0) + " and " + inner + " is "
                            + small.get(0) + ".")
                    .at("/" + outer);
        }
    }
}
