package dev.diorama.physics.world;

import dev.diorama.geometry.math.Poses;
import dev.diorama.physics.capture.BodySpec;
import dev.diorama.physics.capture.Regions;
import dev.diorama.physics.form.Feet;
import dev.diorama.physics.form.Form;
import dev.diorama.physics.form.Frame;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the bodies that get {@link Feet}. Those make a contact several times dearer, and in a heap nobody can tell what
 * they mend. So among many bodies, only those get them that start level and have no other above or below.
 */
final class FlatLandings {
    private static final int MOST_THAT_ALL_GET_FEET = 24;
    private static final double LEVEL_COSINE = Math.cos(Math.toRadians(3));

    private final Vector3d down;
    private final Quaterniond downToY;

    /** The bodies' origins as seen along gravity; null if the bodies are few. */
    private final @Nullable Regions origins;

    FlatLandings(List<BodySpec> bodies, Vector3dc gravity) {
        down = Poses.unit(gravity);
        downToY = gravity.length() == 0 ? new Quaterniond() : new Quaterniond().rotationTo(down, new Vector3d(0, 1, 0));
        origins = bodies.size() <= MOST_THAT_ALL_GET_FEET
                ? null
                : new Regions(bodies.stream().map(body -> square(body, 0)).toList());
    }

    boolean wantsFeet(BodySpec body, Frame node, Form form) {
        if (origins == null) {
            return true;
        }
        Vector3d ownDown = node.rotation().transformInverse(down, new Vector3d());
        return Math.abs(ownDown.get(ownDown.maxComponent())) > LEVEL_COSINE
                && origins.countTouching(square(body, form.radius / 2), 2) == 1;
    }

    private double[] square(BodySpec body, double half) {
        Vector3d at = downToY.transform(body.world().getTranslation(new Vector3d()));
        return new double[] {at.x - half, 0, at.z - half, at.x + half, 0, at.z + half};
    }
}
