package dev.diorama.scene.component;

import dev.diorama.geometry.math.UpAxis;
import org.jspecify.annotations.Nullable;

/**
 * How a node places its model.
 *
 * @param up the axis that is up in the file, if the caller has said
 * @param key the path in the nodes' data that tells who they are from one version of the file to the next
 * @param variant the name of the file's material variant that is shown
 * @param edition the number of the reading of the file that its nodes come from
 * @param idsUsed the ids of its nodes, past and present, end in lower numbers; 0 where only the present ones are known
 */
public record ModelTerms(
        @Nullable UpAxis up, @Nullable String key, @Nullable String variant, int edition, int idsUsed) {
    /** Those of a node with no model, and of a placement in stored format 1. */
    public static final ModelTerms NONE = new ModelTerms(null, null, null, 1, 0);

    /** With other choices of the caller's. */
    public ModelTerms chosen(@Nullable UpAxis newUp, @Nullable String newKey, @Nullable String newVariant) {
        return new ModelTerms(newUp, newKey, newVariant, edition, idsUsed);
    }

    public ModelTerms numbered(int newEdition, int newIdsUsed) {
        return new ModelTerms(up, key, variant, newEdition, newIdsUsed);
    }
}
