package dev.diorama.service.showcase;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.mesh.MeshSource;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The low-poly meshes that many pieces share. Each is a metre in size, and stands on its origin. */
enum Form {
    /** Its ridge runs along Z. */
    GABLE,
    SPIRE,
    /** Its top is {@link #TAPER} as wide as its foot. */
    TOWER,
    LUMP,
    /** Its bow points along +X. */
    HULL,
    /** Its upright edge is at the origin, and its foot runs along −X. */
    SAIL;

    static final double TAPER = 0.85;

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    MeshSource mesh() {
        List<List<Vec3>> rings = switch (this) {
            case GABLE -> List.of(rectangle(0, -0.5, 0.5), rectangle(1, 0, 0));
            case SPIRE -> List.of(ring(7, 0, 0.5, 0), ring(7, 1, 0, 0));
            case TOWER -> List.of(ring(10, 0, 0.5, 0), ring(10, 1, 0.5 * TAPER, 0));
            case LUMP ->
                List.of(ring(6, 0, 0.24, 0), ring(6, 0.28, 0.5, 0.5), ring(6, 0.7, 0.46, 1), ring(6, 1, 0.2, 1.5));
            case HULL -> List.of(deck(0, 0.78, 0.55), deck(1, 1, 1));
            case SAIL -> List.of(rectangle(0, -1, 0), rectangle(1, 0, 0));
        };
        return new FlatFaces().loft(rings).build();
    }

    private static List<Vec3> rectangle(double y, double left, double right) {
        return List.of(
                new Vec3(left, y, -0.5), new Vec3(left, y, 0.5), new Vec3(right, y, 0.5), new Vec3(right, y, -0.5));
    }

    private static List<Vec3> ring(int sides, double y, double radius, double twist) {
        return IntStream.range(0, sides)
                .mapToDouble(side -> 2 * Math.PI * (side + twist) / sides)
                .mapToObj(angle -> new Vec3(radius * Math.sin(angle), y, radius * Math.cos(angle)))
                .toList();
    }

    private static List<Vec3> deck(double y, double length, double beam) {
        double[][] outline = {
            {-0.5, -0.36}, {-0.5, 0.36}, {-0.1, 0.5}, {0.25, 0.38}, {0.5, 0}, {0.25, -0.38}, {-0.1, -0.5}
        };
        return Stream.of(outline)
                .map(point -> new Vec3(point[0] * length, y, point[1] * beam))
                .toList();
    }
}
