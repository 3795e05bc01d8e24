package dev.diorama.physics.form;

import dev.diorama.guard.Refusal;
import dev.diorama.scene.body.RigidBody;
import java.util.List;
import java.util.Locale;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A body's convex pieces and how its mass is spread, in the frame of its node. Sizes are those in the world. */
public final class Form {
    private static final double WATER = 1000;
    private static final double SMALLEST_RADIUS = 1e-4;
    private static final double LARGEST_RADIUS = 1e4;

    /** A needle would otherwise spin about its length faster than any step can follow. */
    private static final double LEAST_INERTIA_SHARE = 1e-4;

    public final List<Piece> pieces;

    /** The centre of mass, with the principal axes. */
    public final Frame center;

    /** About those axes, for one kilogram. */
    public final Vector3dc inertia;

    /** Of the ball about the centre that holds the body. */
    public final double radius;

    private final double volume;

    Form(ConvexParts parts) {
        Moments moments = parts.moments();
        Piece first = parts.pieces().get(0);
        boolean isPlain = parts.pieces().size() == 1 && !(first instanceof Piece.Hull);
        pieces = parts.pieces();
        center = isPlain ? first.frame() : new Frame(moments.center(), moments.principalAxes());
        radius = pieces.stream()
                .mapToDouble(piece -> piece.frame().position().distance(center.position()) + piece.outerRadius())
                .max()
                .orElse(0);
        Vector3d exact = moments.inertiaAbout(center.rotation());
        inertia = exact.max(new Vector3d(LEAST_INERTIA_SHARE * radius * radius));
        volume = moments.volume();
        if (!(radius >= SMALLEST_RADIUS && radius <= LARGEST_RADIUS)) {
            throw Refusal.invalid(String.format(
                    Locale.ROOT, "It is about %.3g m across, and a body must be from 0.2 mm to 20 km.", 2 * radius));
        }
        if (!(volume > 1e-12 * radius * radius * radius) || !inertia.isFinite()) {
            throw Refusal.invalid("Its geometry is degenerate: it is too thin to have a mass.");
        }
    }

    public double massOf(RigidBody body) {
        return body.mass() != null ? body.mass() : Math.min(RigidBody.HEAVIEST, WATER * volume);
    }
}
