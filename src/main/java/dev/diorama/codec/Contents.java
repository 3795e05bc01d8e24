package dev.diorama.codec;

import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.material.environment.Environment;
import dev.diorama.material.image.Image;
import dev.diorama.model.Edition;
import dev.diorama.model.Model;
import dev.diorama.scene.tiles.Tileset;
import org.jspecify.annotations.Nullable;

/** The uploaded files and the pages that records name by hash. */
public interface Contents {
    MeshSource mesh(MeshSource.Outline outline);

    Model model(String hash, Edition edition);

    /** Null unless the model is tiled. */
    default @Nullable Tileset tileset(String hash) {
        return null;
    }

    Image image(String hash);

    Environment environment(String hash);
}
