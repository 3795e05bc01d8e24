package dev.diorama.physics.world;

import dev.diorama.physics.form.Feet;
import dev.diorama.physics.form.Form;
import dev.diorama.physics.form.Piece;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3dc;

/** What all bodies of one {@link Blueprint} share. */
final class SharedShape {
    /** The torque against rolling, for each newton of load and metre of radius: about that of rubber on concrete. */
    private static final double ROLLING_RESISTANCE = 0.01;

    /** Bullet finds a contact across a gap of about this share of a body's size, so slower motion needs no other care. */
    private static final double SAFE_SHARE_OF_BODY = 0.02;

    /** A ball within one piece, in the frame of the body's centre. */
    record Core(Vector3dc center, double radius) {}

    final Form form;
    final boolean wantsFeet;
    final Hulls hulls;
    final List<Core> cores;

    /** No piece that moves less than this in one step can pass through a surface. */
    final double safeMotion;

    /** How far the farthest core lies from the centre. */
    final double coreReach;

    final double rollingResistance;

    /** Only a body of one piece takes {@link Feet}; the pieces of another do their work. */
    SharedShape(Form form, boolean wantsFeet) {
        List<Piece> feet = wantsFeet && form.pieces.size() == 1 ? Feet.of(form.pieces.get(0)) : List.of();
        this.form = form;
        this.wantsFeet = wantsFeet;
        this.hulls = Hulls.of(Stream.concat(form.pieces.stream(), feet.stream()).toList(), form.center);
        this.cores = form.pieces.stream()
                .map(piece -> new Core(form.center.relative(piece.frame()).position(), piece.innerRadius()))
                .toList();
        Vector3dc inertia = form.inertia;
        double thinness = Math.sqrt(
                Math.max(0, 1.5 * (inertia.x() + inertia.y() + inertia.z() - 2 * inertia.get(inertia.maxComponent()))));
        this.safeMotion = Math.max(
                SAFE_SHARE_OF_BODY * thinness,
                cores.stream().mapToDouble(Core::radius).min().orElse(0) * (feet.isEmpty() ? 1 : Feet.SCALE) / 2);
        this.coreReach =
                cores.stream().mapToDouble(core -> core.center().length()).max().orElse(0);
        this.rollingResistance = ROLLING_RESISTANCE
                * form.pieces.stream()
                        .mapToDouble(piece -> piece instanceof Piece.Round round ? round.radius() : 0)
                        .max()
                        .orElse(0);
    }
}
