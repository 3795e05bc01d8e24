package dev.diorama.scene.component;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;

/** What a subtree's geometry is for. The nearest setting above a node holds, but all below a helper is a helper. */
public enum Role {
    /** Seen by all, and in the way. */
    SOLID,
    /** Seen by all, and in nobody's way. */
    VISUAL,
    /** In the way, and seen only on request. */
    COLLISION,
    /** Seen by people, and by no sensor. */
    HELPER,
    /** What collision geometry becomes below a helper, so that a previewed robot looks as the real one does. No node has it. */
    UNSEEN_HELPER;

    public static final ComponentType<Role> TYPE = ComponentType.of("role", ComponentType.Trait.INDEXED);

    /** A closed mesh or a shape is only its surface. On a node that places a model, it holds for all of the model. */
    public static final ComponentType<Boolean> HOLLOW = ComponentType.of("hollow");

    public static final Set<Role> SHOWN = setOf(SOLID, VISUAL, HELPER);
    public static final Set<Role> SENSED = setOf(SOLID, VISUAL);
    public static final Set<Role> COLLIDING = setOf(SOLID, COLLISION);
    public static final Set<Role> ALL = Collections.unmodifiableSet(EnumSet.allOf(Role.class));

    private static Set<Role> setOf(Role first, Role... more) {
        return Collections.unmodifiableSet(EnumSet.of(first, more));
    }

    /** The role that a child of a node with this one hands down. */
    public Role below(Components child) {
        Role own = child.get(TYPE);
        if (own == null || !isHelper()) {
            return Objects.requireNonNullElse(own, this);
        }
        return own == COLLISION ? UNSEEN_HELPER : HELPER;
    }

    public boolean isHelper() {
        return this == HELPER || this == UNSEEN_HELPER;
    }

    /** The role of the geometry of a node that hands this one down. A grid or axes leave the node's children as they are. */
    public Role ofGeometry(Components own) {
        return own.mesh() instanceof MeshRef.BuiltIn builtIn
                        && builtIn.shape().kind().isGuide()
                        && !own.has(TYPE)
                ? HELPER
                : this;
    }
}
