package dev.diorama.physics.form;

import java.util.List;
import java.util.Objects;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Convex pieces that stand for some geometry. The moments are those of the geometry, where it has an inside. */
record ConvexParts(List<Piece> pieces, Moments moments) {
    /** Matrices often come from floats. */
    private static final double SQUARE = 1e-6;

    static ConvexParts union(List<ConvexParts> all) {
        return new ConvexParts(
                all.stream().flatMap(parts -> parts.pieces.stream()).toList(),
                Moments.sum(all.stream().map(ConvexParts::moments).toList()));
    }

    /** A piece that the matrix presses into a line is left out. */
    ConvexParts under(Matrix4dc matrix) {
        return new ConvexParts(
                pieces.stream()
                        .map(piece -> under(piece, matrix))
                        .filter(Objects::nonNull)
                        .toList(),
                moments.under(matrix));
    }

    /** A box or a round piece stays one if it can. Otherwise it becomes a hull. */
    static @Nullable Piece under(Piece piece, Matrix4dc outer) {
        Matrix4d matrix = outer.mulAffine(piece.frame().toMatrix(), new Matrix4d());
        Vector3d scale = matrix.getScale(new Vector3d());
        if (Math.abs(matrix.determinant3x3()) > (1 - SQUARE * SQUARE) * scale.x * scale.y * scale.z) {
            // Mirroring X changes none of these pieces, and that is the axis which a mirrored matrix is taken to flip.
            Frame frame = Frame.of(matrix);
            if (piece instanceof Piece.Box box) {
                return new Piece.Box(frame, scale.mul(box.half()));
            }
            if (piece instanceof Piece.Round round
                    && isAlike(scale.x, scale.z)
                    && (round.profile() != Piece.Round.Profile.CAPSULE || isAlike(scale.x, scale.y))) {
                return new Piece.Round(frame, round.profile(), round.radius() * scale.x, round.halfLength() * scale.y);
            }
        }
        return QuickHull.of(pointsUnder(piece, outer));
    }

    private static boolean isAlike(double one, double other) {
        return Math.abs(one - other) <= SQUARE * one;
    }

    static double[] pointsUnder(Piece piece, Matrix4dc outer) {
        Matrix4d matrix = outer.mulAffine(piece.frame().toMatrix(), new Matrix4d());
        double[] points = piece.points();
        Vector3d point = new Vector3d();
        for (int at = 0; at < points.length; at += 3) {
            matrix.transformPosition(point.set(points[at], points[at + 1], points[at + 2]));
            points[at] = point.x;
            points[at + 1] = point.y;
            points[at + 2] = point.z;
        }
        return points;
    }
}
