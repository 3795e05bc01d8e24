package dev.diorama.scene.tiles;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.material.ColorBy;

/** How a cloud's points are coloured. {@code up} is the axis of the model's own along which heights run. */
public record Coloring(ColorBy by, UpAxis up) {
    /** Only heights depend on the axis, so the others share their tiles. */
    public Coloring {
        up = by == ColorBy.HEIGHT ? up : UpAxis.Z;
    }

    public static final Coloring AS_IN_FILE = new Coloring(ColorBy.RGB, UpAxis.Z);
}
