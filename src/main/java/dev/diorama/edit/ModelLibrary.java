package dev.diorama.edit;

import dev.diorama.model.Edition;
import dev.diorama.model.Model;
import dev.diorama.scene.tiles.Tileset;
import org.jspecify.annotations.Nullable;

/** Where an edit finds the models that it places. */
public interface ModelLibrary {
    /** That of the asset's content with this hash, or of its newest; refuses if there is no such model. */
    String hashOfModel(String asset, @Nullable String hash);

    Model model(String hash, Edition edition);

    /** Null unless the model is tiled, in which case it has no nodes. */
    default @Nullable Tileset tileset(String hash) {
        return null;
    }
}
