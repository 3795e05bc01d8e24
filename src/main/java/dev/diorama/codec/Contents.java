package dev.diorama.codec;

import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.material.environment.Environment;
import dev.diorama.material.image.Image;
import dev.diorama.model.Edition;
import dev.diorama.model.Model;

/** The uploaded files and the pages that records name by hash. */
public interface Contents {
    MeshSource mesh(MeshSource.Outline outline);

    Model model(String hash, Edition edition);

    Image image(String hash);

    Environment environment(String hash);
}
