package dev.diorama.physics.form;

import dev.diorama.geometry.math.Boxes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/**
 * Small copies of a piece, within it and flush with its corners. Unless both are boxes, Bullet finds one point between two
 * pieces in a step, so a body that lands flat would be struck at one corner and thrown aside. Each foot finds its own point.
 */
public final class Feet {
    /** A convex set that is shrunk towards one of its points stays within itself. */
    public static final double SCALE = 0.4;

    private Feet() {}

    public static List<Piece> of(Piece piece) {
        if (piece instanceof Piece.Round round && round.profile() == Piece.Round.Profile.CAPSULE) {
            return round.halfLength() == 0 ? List.of() : ends(round, 0, round.halfLength());
        }
        List<Piece> feet = new ArrayList<>();
        if (piece instanceof Piece.Round round && round.profile() == Piece.Round.Profile.CYLINDER) {
            // These two carry it while it rolls.
            feet.addAll(ends(round, SCALE * round.halfLength(), (1 - SCALE) * round.halfLength()));
        }
        for (Vector3d corner : corners(piece.points())) {
            Vector3d fixed = piece.frame().place(corner);
            Piece foot = ConvexParts.under(
                    piece, new Matrix4d().translation(fixed).scale(SCALE).translate(fixed.negate()));
            if (foot != null) {
                feet.add(foot);
            }
        }
        return feet;
    }

    private static List<Piece> ends(Piece.Round round, double halfLength, double offset) {
        return DoubleStream.of(-offset, offset)
                .<Piece>mapToObj(height -> new Piece.Round(
                        new Frame(
                                round.frame().place(new Vector3d(0, height, 0)),
                                round.frame().rotation()),
                        round.profile(),
                        round.radius(),
                        halfLength))
                .toList();
    }

    /** The points that lie farthest towards each corner of the box around them. */
    private static Set<Vector3d> corners(double[] numbers) {
        List<Vector3d> points = IntStream.range(0, numbers.length / 3)
                .mapToObj(i -> new Vector3d(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]))
                .toList();
        double[] box = Boxes.newEmpty();
        points.forEach(point -> Boxes.includePoint(box, 0, point.x, point.y, point.z));
        Set<Vector3d> found = new LinkedHashSet<>();
        for (int corner = 0; corner < 8; corner++) {
            Vector3d direction = new Vector3d();
            for (int axis = 0; axis < 3; axis++) {
                direction.setComponent(axis, (((corner >> axis) & 1) == 0 ? -1 : 1) / (box[3 + axis] - box[axis]));
            }
            found.add(Collections.max(points, Comparator.comparingDouble(point -> point.dot(direction))));
        }
        return found;
    }
}
