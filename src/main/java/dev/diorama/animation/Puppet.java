package dev.diorama.animation;

import dev.diorama.geometry.math.Quat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a node of a model can move.
 *
 * @param weights of its morph targets, at rest
 * @param roles what drives it in each clip that does, by the clip's index
 * @param turn takes the file's positions and rotations to the node's parent: a quarter turn where up axes differ
 */
public record Puppet(@Nullable Skin skin, List<Double> weights, Map<Integer, Role> roles, Quat turn) {
    /** A node's curves in one clip, and that clip's duration. */
    public record Role(List<Curve> curves, double duration) {}

    public @Nullable Role roleIn(@Nullable Playback playback) {
        return playback == null ? null : roles.get(playback.clip());
    }
}
