package dev.diorama.view.list;

import dev.diorama.geometry.math.Vec3;
import dev.diorama.scene.component.Part;

/** A mesh in world coordinates that a view draws though no node has it, moved by {@code offset}. It must have bounds. */
public record ExtraItem(Part part, Vec3 offset) {
    /** What a list gives as its node. No id is empty. */
    static final String NODE = "";

    /** Above that of any node. */
    static final long ORDINAL = 1L << 40;
}
