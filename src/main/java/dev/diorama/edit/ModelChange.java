package dev.diorama.edit;

import dev.diorama.animation.Playback;
import dev.diorama.geometry.math.UpAxis;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a write says about the model that a node places.
 *
 * @param asset null to stay with the asset that is placed now
 * @param hash the content to pin; null for the pin that there is, or else the asset's newest
 * @param newest whether to take the asset's newest content even though there is a pin
 * @param up from the file's up axis as the node has it now to the one that it is to have
 * @param animation likewise. A clip that is asked for by its name alone has the index {@link #BY_NAME}
 */
public record ModelChange(
        @Nullable String asset,
        @Nullable String hash,
        boolean newest,
        boolean removes,
        UnaryOperator<Optional<UpAxis>> up,
        UnaryOperator<Optional<Playback>> animation) {
    public static final int BY_NAME = -1;

    public static final ModelChange REMOVE =
            new ModelChange(null, null, false, true, UnaryOperator.identity(), UnaryOperator.identity());

    /** Places an asset's newest content, at rest. */
    public static ModelChange placing(String asset, @Nullable UpAxis up) {
        return new ModelChange(
                asset, null, false, false, before -> Optional.ofNullable(up), before -> Optional.empty());
    }
}
