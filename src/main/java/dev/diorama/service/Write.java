package dev.diorama.service;

import dev.diorama.store.Answers;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The terms of a write.
 *
 * @param createsScene whether a missing scene comes into being, and is not an error
 * @param ifNotAfter the write is refused if its subject was written after this revision
 * @param node the subject, if it is a node and not the whole scene
 * @param durable whether the answer waits for the disk
 * @param once its idempotency key, asked for when the request has been read to its end
 * @param assets ids to give to kept content in the same transaction, with its hashes
 */
public record Write(
        String scene,
        boolean createsScene,
        @Nullable Long ifNotAfter,
        @Nullable String node,
        boolean durable,
        @Nullable Supplier<Answers.Request> once,
        Map<String, String> assets) {

    /** For {@code ifNotAfter}: the subject need only exist. */
    public static final long ANY_REVISION = Long.MAX_VALUE;

    public static Write to(String scene) {
        return new Write(scene, false, null, null, true, null, Map.of());
    }

    public Write creatingScene() {
        return new Write(scene, true, ifNotAfter, node, durable, once, assets);
    }

    public Write onNode(String id) {
        return new Write(scene, createsScene, ifNotAfter, id, durable, once, assets);
    }

    public Write durable(boolean waitForDisk) {
        return new Write(scene, createsScene, ifNotAfter, node, waitForDisk, once, assets);
    }

    public Write namingAssets(Map<String, String> hashesById) {
        return new Write(scene, createsScene, ifNotAfter, node, durable, once, hashesById);
    }
}
