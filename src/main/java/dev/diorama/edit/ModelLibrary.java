package dev.diorama.edit;

import dev.diorama.model.Model;
import org.jspecify.annotations.Nullable;

/** Where an edit finds the models that it places. */
public interface ModelLibrary {
    /** One version of an asset's content. */
    record Version(String hash, Model model) {}

    /** The asset's content with this hash, or its newest; refuses if there is no such model. */
    Version model(String asset, @Nullable String hash);
}
