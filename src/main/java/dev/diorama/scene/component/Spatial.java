package dev.diorama.scene.component;

import dev.diorama.geometry.intersect.Volume;
import dev.diorama.geometry.math.Aabb;

/** The components that say how a subtree is placed and bounded, and that need no record of their own. */
public final class Spatial {
    /** The node's pose is in the world, whatever its parent does. */
    public static final ComponentType<Boolean> PIN_WORLD = ComponentType.of("pinWorld");

    /** The subtree is drawn even when it is outside the view. */
    public static final ComponentType<Boolean> NEVER_CULLED = ComponentType.of("cull", ComponentType.Trait.INDEXED);

    /** What culling tests of the items in the subtree. */
    public static final ComponentType<Volume.Kind> VOLUME = ComponentType.of("boundingVolume");

    // These two are hints, which change no answer.
    public static final ComponentType<Boolean> STATIC = ComponentType.of("static");
    public static final ComponentType<Aabb> FIXED_BOUNDS = ComponentType.of("fixedBounds");

    private Spatial() {}
}
