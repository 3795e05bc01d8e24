package dev.diorama.service;

import dev.diorama.edit.Edit;
import dev.diorama.guard.Ids;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.WaitLimit;
import dev.diorama.guard.paging.Deferral;
import dev.diorama.service.access.Permit;
import dev.diorama.service.request.Read;
import dev.diorama.service.request.Receipt;
import dev.diorama.service.request.SceneReader;
import dev.diorama.service.request.Write;
import dev.diorama.service.runtime.Meters;
import dev.diorama.store.Answers;
import dev.diorama.store.Commit;
import dev.diorama.store.SceneStore;
import dev.diorama.store.format.SceneSummary;
import java.time.Clock;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Reads and writes scenes. A reader sees a scene only as it is committed; a write returns only once it is. */
@Service
public final class Scenes {
    private static final Logger LOG = LoggerFactory.getLogger(Scenes.class);

    private final OpenScenes open;
    private final GroupCommitter committer;
    private final MeshPaging paging;
    private final History history;
    private final SceneStore store;
    private final Answers answers;
    private final Meters meters;
    private final Clock clock;
    private final WaitLimit waitLimit;

    Scenes(
            OpenScenes open,
            GroupCommitter committer,
            MeshPaging paging,
            History history,
            SceneStore store,
            Answers answers,
            Meters meters,
            Clock clock,
            WaitLimit waitLimit) {
        this.waitLimit = waitLimit;
        this.open = open;
        this.committer = committer;
        this.paging = paging;
        this.history = history;
        this.store = store;
        this.answers = answers;
        this.meters = meters;
        this.clock = clock;
    }

    static Refusal missing(String scene) {
        return Refusal.missing("There is no scene " + Refusal.quote(scene) + ".");
    }

    public NavigableSet<String> ids() {
        return Permit.current().among(store.ids());
    }

    /** Whether no scene was ever stored. */
    public boolean isNew() {
        return store.isNew();
    }

    /** Loads the scene only if no summary has been kept since its last write. Empty if it is gone or cannot be loaded. */
    public Optional<SceneSummary> summary(String scene) {
        Optional<SceneSummary> kept = store.summary(scene);
        try {
            return kept.or(() -> Memory.scratch(() -> Deferral.untilComplete(
                    () -> readIfPresent(Read.now(scene), (graph, time) -> SceneSummary.of(graph)))));
        } catch (Refusal refusal) {
            if (refusal.kind() == Refusal.Kind.BUSY) {
                throw refusal;
            }
            // One damaged scene must not hide all the others. A store that is down refuses here too.
            store.row(scene);
            LOG.warn("A scene is left out of the list: {}", refusal.detail());
            return Optional.empty();
        }
    }

    /** {@code reader} runs again if it has needed a page, which is loaded in between, with the scene unlocked. */
    public <T> T read(Read read, SceneReader<T> reader) {
        return Deferral.untilComplete(() -> readIfPresent(read, reader)).orElseThrow(() -> missing(read.scene()));
    }

    public <T> Optional<T> readIfPresent(Read read, SceneReader<T> unguarded) {
        SceneReader<T> reader = Permit.current().guard(read.scene(), unguarded);
        if (read.at() != null || read.revision() != null) {
            Permit.current().requireHistory();
        }
        if (read.at() != null) {
            return Optional.of(readAt(read, read.at(), reader));
        }
        return read.revision() == null
                ? readNewest(read, reader)
                : Optional.of(readPast(read, history.find(read.scene(), read.revision(), false), reader));
    }

    /** For what is named by its content, and so may come from a revision whose meshes and images were thinned. */
    public <T> T readContent(Read read, SceneReader<T> reader) {
        Long revision = read.revision();
        if (revision == null) {
            return read(read, reader);
        }
        Permit permit = Permit.current();
        SceneReader<T> guarded = permit.guard(read.scene(), reader);
        // A viewer of the present must still get the meshes of a frame that the scene has moved on from.
        if (!permit.seesHistory()
                && store.row(read.scene())
                        .flatMap(row -> store.revision(row, revision))
                        .filter(kept -> permit.couldHaveSeen(kept.committedAt()))
                        .isEmpty()) {
            permit.requireHistory();
        }
        return readPast(read, history.find(read.scene(), revision, true), guarded);
    }

    public Receipt write(Write write, Edit edit) {
        return submit(write, edit, null);
    }

    /**
     * For an edit that is made with the help of what is stored, such as an asset. A repeated request gets its first
     * answer even if that is gone by now. The request's body must have been read.
     */
    public Receipt prepareAndWrite(Write write, Supplier<Edit> prepare) {
        return earlierReceipt(write).orElseGet(() -> write(write, prepare.get()));
    }

    /** The first answer to a request that has come before. Its body must have been read. */
    public Optional<Receipt> earlierReceipt(Write write) {
        if (write.once() == null) {
            return Optional.empty();
        }
        Answers.Request once = write.once().get();
        return store.row(checkedScene(write))
                .flatMap(row -> answers.find(row, once))
                .flatMap(first -> readIfPresent(
                        Read.now(write.scene()),
                        (graph, time) -> Receipt.repeated(once, first, write.subject(), graph)));
    }

    /** For an edit that needs nothing of the scene. A scene that is damaged goes to the trash to make way for it. */
    public Receipt replace(Write write, Edit edit) {
        try {
            return write(write, edit);
        } catch (Refusal refusal) {
            if (!refusal.is(Refusal.Reason.DAMAGED_SCENE)) {
                throw refusal;
            }
            move(Write.to(write.scene(), write.precondition(), null), new Commit.ToTrash(false));
            return write(write.unconditional(), edit);
        }
    }

    /** Takes a scene to the trash or from it. */
    Receipt move(Write write, Commit.Move move) {
        return submit(write, null, move);
    }

    private <T> Optional<T> readNewest(Read read, SceneReader<T> reader) {
        while (true) {
            OpenScene scene = open.current(read);
            if (scene == null) {
                return Optional.empty();
            }
            // With no graph here, the scene has just been deleted or has left memory, or is yet to be loaded.
            Optional<T> result = scene.reading(graph -> reader.read(
                    graph, read.time() != null ? read.time() : graph.clock().timeAt(clock.instant())));
            if (result.isPresent()) {
                return result;
            }
        }
    }

    private <T> T readAt(Read read, Read.At at, SceneReader<T> reader) {
        History.AtInstant found = history.find(read.scene(), at.instant());
        if (!found.isExact()) {
            at.warn()
                    .accept("The history around " + at.instant() + " has been thinned. This is revision "
                            + found.revision() + ", the newest that is kept from before then.");
        }
        History.Kept kept = history.find(read.scene(), found.revision(), true);
        if (kept.bulkOf() != null) {
            at.warn()
                    .accept("The meshes and images around " + at.instant()
                            + " have been thinned. These are those of revision " + kept.bulkOf()
                            + ", with the poses and joints of revision " + kept.revision() + ".");
        }
        return readPast(
                read,
                kept,
                (graph, time) -> reader.read(
                        graph, read.time() != null ? time : graph.clock().timeAt(at.instant())));
    }

    private <T> T readPast(Read read, History.Kept kept, SceneReader<T> reader) {
        double time = read.time() != null ? read.time() : kept.time();
        Optional<T> fromNewest = kept.isNewest()
                ? readNewest(
                                read,
                                (graph, now) -> graph.revision() == kept.revision()
                                        ? Optional.of(reader.read(graph, time))
                                        : Optional.<T>empty())
                        .flatMap(result -> result)
                : Optional.empty();
        return fromNewest.orElseGet(() -> reader.read(history.graph(kept), time));
    }

    private static String checkedScene(Write write) {
        try {
            return Ids.check(write.scene());
        } catch (Refusal refusal) {
            throw write.createsScene() ? refusal : missing(write.scene());
        }
    }

    private Receipt submit(Write write, @Nullable Edit edit, Commit.@Nullable Move move) {
        checkedScene(write);
        return meters.write(() -> {
            if (edit != null && !edit.meshWrites().isEmpty()) {
                paging.prepare(write.scene(), edit.meshWrites());
            }
            while (true) {
                OpenScene scene = open.entry(write.scene());
                PendingWrite pending = new PendingWrite(write, edit, move, waitLimit);
                scene.queue.submit(pending, group -> committer.commit(scene, group));
                Receipt receipt = pending.result();
                if (receipt != null) {
                    return receipt;
                }
            }
        });
    }
}
