package dev.diorama.service;

import org.jspecify.annotations.Nullable;

/**
 * The terms of a write.
 *
 * @param createsScene whether a missing scene comes into being, and is not an error
 * @param ifNotAfter the write is refused if its subject was written after this revision
 * @param node the subject, if it is a node and not the whole scene
 */
public record Write(
        String scene,
        boolean createsScene,
        @Nullable Long ifNotAfter,
        @Nullable String node) {

    public static Write to(String scene) {
        return new Write(scene, false, null, null);
    }

    public Write creatingScene() {
        return new Write(scene, true, ifNotAfter, node);
    }

    public Write onNode(String id) {
        return new Write(scene, createsScene, ifNotAfter, id);
    }
}
