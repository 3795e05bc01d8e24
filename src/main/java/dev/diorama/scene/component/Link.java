package dev.diorama.scene.component;

/** Marks a node with no {@link Joint} as a link of a robot. One with a joint is a link in any case. */
public enum Link {
    /** It is one rigid body with the link above it, if there is any. */
    FIXED,
    /** It moves by its pose, as on a floating joint. */
    FREE;

    public static final ComponentType<Link> TYPE = ComponentType.of("link", ComponentType.Trait.INDEXED);

    public static boolean isLink(Components node) {
        return node.has(TYPE) || node.has(Joint.TYPE);
    }
}
