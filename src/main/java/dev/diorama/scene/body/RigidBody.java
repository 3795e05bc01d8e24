package dev.diorama.scene.body;

import dev.diorama.scene.component.ComponentType;
import org.jspecify.annotations.Nullable;

/**
 * A node and its subtree, down to the next such nodes, move as one rigid body.
 *
 * @param mass in kilograms; null for that of as much water
 */
public record RigidBody(
        @Nullable Double mass, double friction, double restitution, Collider collider, Velocity velocity) {
    public static final ComponentType<RigidBody> TYPE = ComponentType.of("body", ComponentType.Trait.INDEXED);
    public static final RigidBody DEFAULT = new RigidBody(null, 0.5, 0, Collider.AUTO, Velocity.ZERO);

    public static final double LIGHTEST = 1e-6;
    public static final double HEAVIEST = 1e9;

    public enum Collider {
        /** Shapes as they are, and meshes as convex parts. */
        AUTO,
        /** One convex hull around all of the body. */
        HULL
    }

    public RigidBody moving(Velocity other) {
        return new RigidBody(mass, friction, restitution, collider, other);
    }
}
