package dev.diorama.service;

import dev.diorama.guard.Refusal;
import dev.diorama.service.access.Permit;
import dev.diorama.service.request.Precondition;
import dev.diorama.service.request.Receipt;
import dev.diorama.service.request.Write;
import dev.diorama.store.Answers;
import dev.diorama.store.Commit;
import dev.diorama.store.TrashEraser;
import dev.diorama.store.TrashTable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Deletes scenes, and brings them back. Neither loads the scene. */
@Service
public final class Trash {
    private final Scenes scenes;
    private final TrashTable table;
    private final TrashEraser eraser;

    Trash(Scenes scenes, TrashTable table, TrashEraser eraser) {
        this.scenes = scenes;
        this.table = table;
        this.eraser = eraser;
    }

    /** Newest first, from the entry {@code from} on. A deleted scene is in no token, so one for chosen scenes finds none. */
    public List<TrashTable.Entry> list(@Nullable String from, int limit) {
        return Permit.current().isScoped() ? List.of() : table.list(from, limit);
    }

    /** The name that the entry's scene had, or that a repeated request has restored it under. */
    public String nameOf(String id, Answers.@Nullable Request once) {
        return table.find(id)
                .map(TrashTable.Entry::scene)
                .or(() -> Optional.ofNullable(once).flatMap(table::sceneRestoredBy))
                .orElseThrow(() -> TrashTable.missing(id));
    }

    public Receipt delete(Write write, boolean purge) {
        if (purge && Permit.current().isScoped()) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "A token for chosen scenes cannot purge. Without 'purge' the scene goes to the trash.");
        }
        Receipt receipt = scenes.move(write, new Commit.ToTrash(purge));
        if (purge) {
            eraser.erasePurged(write.scene());
        }
        return receipt;
    }

    /** The write names the scene that is to be. */
    public Receipt restore(String id, Write write) {
        return scenes.move(
                write.creatingScene(), new Commit.FromTrash(id, Permit.current().author()));
    }

    public void erase(String id, Precondition precondition, Answers.@Nullable Request once) {
        eraser.erase(id, once, entry -> precondition.checkTag("The trash's entry " + Refusal.quote(id), id));
    }
}
