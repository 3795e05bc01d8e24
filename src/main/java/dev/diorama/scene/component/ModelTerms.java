package dev.diorama.scene.component;

import dev.diorama.geometry.math.UpAxis;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a node places its model.
 *
 * @param up the axis that is up in the file, if the caller has said
 * @param key the path in the nodes' data that tells who they are from one version of the file to the next
 * @param variant the name of the file's material variant that is shown
 */
public record ModelTerms(
        @Nullable UpAxis up, @Nullable String key, @Nullable String variant, Numbering numbering) {
    /** Those of a node with no model, and of a placement in stored format 1. */
    public static final ModelTerms NONE = new ModelTerms(null, null, null, Numbering.fresh(1));

    /**
     * What it takes to give the file's nodes their ids again.
     *
     * @param edition the number of the reading of the file that the nodes come from
     * @param idsUsed the nodes' ids, past and present, end in lower numbers; 0 before the first upgrade
     * @param ids by a node's index in the file, the number that ends its id, where that is another
     */
    public record Numbering(int edition, int idsUsed, Map<Integer, Integer> ids) {
        public static Numbering fresh(int edition) {
            return new Numbering(edition, 0, Map.of());
        }

        public int numberOf(int index) {
            return ids.getOrDefault(index, index);
        }
    }

    public int edition() {
        return numbering.edition();
    }

    /** With other choices of the caller's. */
    public ModelTerms chosen(@Nullable UpAxis newUp, @Nullable String newKey, @Nullable String newVariant) {
        return new ModelTerms(newUp, newKey, newVariant, numbering);
    }

    public ModelTerms numbered(Numbering other) {
        return new ModelTerms(up, key, variant, other);
    }
}
