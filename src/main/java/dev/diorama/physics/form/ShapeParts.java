package dev.diorama.physics.form;

import dev.diorama.geometry.convex.ConvexSolid;
import dev.diorama.geometry.convex.Cores;
import dev.diorama.geometry.math.Affine;
import dev.diorama.geometry.math.Matrices;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** The exact solids that the built-in shapes stand for. */
public final class ShapeParts {
    private static final int TORUS_SEGMENTS = 32;

    /** A plane that stands firm has next to no thickness. One that falls needs some, for its mass. */
    private static final double FIRM_PLANE = 1e-5;

    static final double SHEET = 1e-3;

    private ShapeParts() {}

    /** The pieces of an obstacle that is a shape. */
    public static List<Piece> firm(Shape shape, UpAxis up, Matrix4dc stretch) {
        return of(shape, up, FIRM_PLANE / Affine.largestStretch(Matrices.pack(stretch)))
                .under(stretch)
                .pieces();
    }

    /** {@code thickness} is that of a plane. */
    static ConvexParts of(Shape shape, UpAxis up, double thickness) {
        ConvexSolid round = shape.roundSolid(up);
        if (round == null) {
            Vector3d size = shape.geometry(up).scale().toJoml();
            if (shape.kind() == ShapeKind.PLANE) {
                size.setComponent(up == UpAxis.Y ? 1 : 2, thickness);
            }
            return new ConvexParts(
                    List.of(new Piece.Box(Frame.IDENTITY, size.mul(0.5, new Vector3d()))),
                    Moments.centered(
                            size.x * size.y * size.z,
                            size.x * size.x / 12,
                            size.y * size.y / 12,
                            size.z * size.z / 12));
        }
        ConvexParts upright = round.cores().get(0) instanceof Cores.Arc arc
                ? torus(arc.radius(), round.thickness())
                : ConvexParts.union(round.cores().stream()
                        .map(core -> turned((Cores.Frustum) core, round.thickness()))
                        .toList());
        return upright.under(Matrices.load(round.matrix(), 0, new Matrix4d()));
    }

    private static ConvexParts turned(Cores.Frustum core, double thickness) {
        double length = Math.max(0, core.top() - core.bottom());
        double r = thickness > 0 ? thickness : core.bottomRadius();
        double cylinder = Math.PI * r * r * length;
        if (thickness > 0) {
            double ball = 4 * Math.PI * r * r * r / 3;
            double across = (cylinder * r * r / 4 + ball * r * r / 5) / (cylinder + ball);
            double along =
                    (cylinder * length * length / 12 + ball * (r * r / 5 + length * length / 4 + 3 * length * r / 8))
                            / (cylinder + ball);
            return round(
                    Piece.Round.Profile.CAPSULE,
                    r,
                    length,
                    0,
                    Moments.centered(cylinder + ball, across, along, across));
        }
        return core.topRadius() > 0
                ? round(
                        Piece.Round.Profile.CYLINDER,
                        r,
                        length,
                        core.bottom() + length / 2,
                        Moments.centered(cylinder, r * r / 4, length * length / 12, r * r / 4))
                : round(
                        Piece.Round.Profile.CONE,
                        r,
                        length,
                        core.bottom() + length / 4,
                        Moments.centered(cylinder / 3, 3 * r * r / 20, 3 * length * length / 80, 3 * r * r / 20));
    }

    private static ConvexParts round(
            Piece.Round.Profile profile, double radius, double length, double centerHeight, Moments own) {
        Frame frame = new Frame(new Vector3d(0, centerHeight, 0), new Quaterniond());
        return new ConvexParts(
                List.of(new Piece.Round(frame, profile, radius, length / 2)), own.under(frame.toMatrix()));
    }

    /** A ring of capsules. */
    private static ConvexParts torus(double radius, double tube) {
        double half = Math.PI / TORUS_SEGMENTS;
        List<Piece> pieces = new ArrayList<>();
        for (int segment = 0; segment < TORUS_SEGMENTS; segment++) {
            Quaterniond turn = new Quaterniond().rotationY(2 * half * segment);
            Frame frame =
                    new Frame(turn.transform(new Vector3d(radius * Math.cos(half), 0, 0)), turn.rotateX(Math.PI / 2));
            pieces.add(new Piece.Round(frame, Piece.Round.Profile.CAPSULE, tube, radius * Math.sin(half)));
        }
        double across = radius * radius / 2 + 3 * tube * tube / 8;
        return new ConvexParts(
                pieces,
                Moments.centered(2 * Math.PI * Math.PI * radius * tube * tube, across, tube * tube / 4, across));
    }
}
