package dev.diorama.service.request;

import dev.diorama.store.Answers;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The terms of a write.
 *
 * @param createsScene whether a missing scene comes into being, and is not an error
 * @param precondition its tags are revisions
 * @param subject what its route names
 * @param durable whether the answer waits for the disk
 * @param once its idempotency key, asked for when the request has been read to its end
 * @param assets ids to give to kept content in the same transaction, with its hashes
 * @param undoesAfter it replaces all that was written after this revision
 */
public record Write(
        String scene,
        boolean createsScene,
        Precondition precondition,
        WriteTarget subject,
        boolean durable,
        @Nullable Supplier<Answers.Request> once,
        Map<String, String> assets,
        @Nullable Long undoesAfter) {

    public static Write to(String scene) {
        return to(scene, Precondition.NONE, null);
    }

    public static Write to(String scene, Precondition precondition, @Nullable Supplier<Answers.Request> once) {
        return new Write(scene, false, precondition, WriteTarget.SCENE, true, once, Map.of(), null);
    }

    public Write creatingScene() {
        return new Write(scene, true, precondition, subject, durable, once, assets, undoesAfter);
    }

    public Write unconditional() {
        return new Write(scene, createsScene, Precondition.NONE, subject, durable, once, assets, undoesAfter);
    }

    public Write onNode(String id) {
        return on(new WriteTarget(WriteTarget.Kind.NODE, id));
    }

    public Write onMesh(String id) {
        return on(new WriteTarget(WriteTarget.Kind.MESH, id));
    }

    public Write onControl(String id) {
        return on(new WriteTarget(WriteTarget.Kind.CONTROL, id));
    }

    private Write on(WriteTarget part) {
        return new Write(scene, createsScene, precondition, part, durable, once, assets, undoesAfter);
    }

    public Write durable(boolean waitForDisk) {
        return new Write(scene, createsScene, precondition, subject, waitForDisk, once, assets, undoesAfter);
    }

    public Write namingAssets(Map<String, String> hashesById) {
        return new Write(scene, createsScene, precondition, subject, durable, once, hashesById, undoesAfter);
    }

    public Write undoingAfter(long revision) {
        return new Write(scene, createsScene, precondition, subject, durable, once, assets, revision);
    }

    /** Makes it another request, as far as its idempotency key goes, than the one without this option. */
    public Write distinctBy(String option) {
        Supplier<Answers.Request> plain = once;
        Supplier<Answers.Request> distinct = plain == null
                ? null
                : () -> new Answers.Request(plain.get().key(), plain.get().fingerprint() + option);
        return new Write(scene, createsScene, precondition, subject, durable, distinct, assets, undoesAfter);
    }

    /** Whether it must find all earlier writes committed, and so cannot follow one in the same commit. */
    public boolean leadsItsGroup() {
        return !precondition.isNone() || undoesAfter != null;
    }
}
