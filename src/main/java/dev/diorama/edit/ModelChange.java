package dev.diorama.edit;

import dev.diorama.animation.Playback;
import dev.diorama.scene.component.ModelTerms;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a write says about the model that a node places.
 *
 * @param asset null to stay with the asset that is placed now
 * @param hash the content to pin; null for the pin that there is, or else the asset's newest
 * @param newest whether to take the asset's newest content even though there is a pin
 * @param terms from those that the node has now to the up axis, key and variant that it is to have
 * @param animation likewise. A clip that is asked for by its name alone has the index {@link #BY_NAME}
 * @param numbering as a read of a placement of this very {@code hash} gave it; it counts only for a new placement
 */
public record ModelChange(
        @Nullable String asset,
        @Nullable String hash,
        boolean newest,
        boolean removes,
        UnaryOperator<ModelTerms> terms,
        UnaryOperator<Optional<Playback>> animation,
        ModelTerms.@Nullable Numbering numbering) {
    public static final int BY_NAME = -1;

    public static final ModelChange REMOVE =
            new ModelChange(null, null, false, true, UnaryOperator.identity(), UnaryOperator.identity(), null);

    /** Places an asset's newest content, at rest. */
    public static ModelChange placing(String asset, @Nullable String variant) {
        return new ModelChange(
                asset,
                null,
                false,
                false,
                before -> before.chosen(null, null, variant),
                before -> Optional.empty(),
                null);
    }

    public ModelChange numbered(ModelTerms.Numbering given) {
        return new ModelChange(asset, hash, newest, removes, terms, animation, given);
    }
}
