package dev.diorama.codec;

import dev.diorama.material.environment.Environment;
import dev.diorama.material.image.Image;
import dev.diorama.model.Edition;
import dev.diorama.model.Model;

/** The uploaded files that records name by hash. */
public interface Contents {
    Model model(String hash, Edition edition);

    Image image(String hash);

    Environment environment(String hash);
}
