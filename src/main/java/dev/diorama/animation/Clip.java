package dev.diorama.animation;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An animation of a model file. It runs from 0 to {@code duration}.
 *
 * @param index its index in the file
 */
public record Clip(int index, @Nullable String name, double duration, List<Channel> channels) {
    /** A curve, and the index in the file of the node that it drives. */
    public record Channel(int node, Curve curve) {}
}
