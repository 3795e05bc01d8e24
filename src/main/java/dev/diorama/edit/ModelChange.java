package dev.diorama.edit;

import org.jspecify.annotations.Nullable;

/**
 * What a write says about the model that a node places.
 *
 * @param asset null to stay with the asset that is placed now
 * @param hash the content to pin; null for the pin that there is, or else the asset's newest
 * @param newest whether to take the asset's newest content even though there is a pin
 */
public record ModelChange(@Nullable String asset, @Nullable String hash, boolean newest, boolean removes) {
    public static final ModelChange REMOVE = new ModelChange(null, null, false, true);
}
