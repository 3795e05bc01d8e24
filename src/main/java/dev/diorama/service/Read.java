package dev.diorama.service;

import org.jspecify.annotations.Nullable;

/** Which scene to read, at which revision and scene time; null is now. */
public record Read(
        String scene, @Nullable Long revision, @Nullable Double time) {
    public static Read now(String scene) {
        return new Read(scene, null, null);
    }
}
