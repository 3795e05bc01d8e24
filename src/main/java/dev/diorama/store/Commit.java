package dev.diorama.store;

import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.change.IdList;
import dev.diorama.scene.component.Components.Placement;
import dev.diorama.store.format.Encoder;
import dev.diorama.store.page.ScenePages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The writes to one scene that go to the store in one transaction. While it is filled, nobody else writes the scene. */
public final class Commit {
    record Edit(Revision revision, List<byte[]> pieces, Encoder.@Nullable SharedIds ids) {}

    record Answer(Answers.Request request, String text, long revision) {}

    /** A write that takes the whole scene to the trash or from it, and so needs no graph. It has a commit to itself. */
    public sealed interface Move {}

    /** With {@code purges}, the scene is to be erased and cannot be restored. */
    public record ToTrash(boolean purges) implements Move {}

    /** {@code entry} is the scene's id in the trash. */
    public record FromTrash(String entry, @Nullable String author) implements Move {}

    final List<Edit> edits = new ArrayList<>();
    final Map<String, Answer> answers = new LinkedHashMap<>();
    /** For each content that came into or went out of use: the revision that ended its use, or null while in use. */
    final Map<Placement, @Nullable Long> pins = new HashMap<>();

    /** How many of the edits name each content. */
    final Map<Placement, Integer> mentions = new HashMap<>();

    /** Sorted, so that two transactions cannot each wait for a row of the other. */
    final Map<String, String> names = new TreeMap<>();

    final List<ScenePages.Use> pages = new ArrayList<>();
    final List<ScenePages.End> pageEnds = new ArrayList<>();

    final SceneRow before;

    /** Whether the scene's physics is running after the last edit. */
    boolean runsPhysics;

    @Nullable
    Move move;

    /** The earlier commits' writes after this revision are replaced by this one. */
    @Nullable
    Long undoesAfter;

    /** The lists of ids that the edits name, with the revisions under which they are stored. */
    final Map<IdList, Long> usedIdLists = new HashMap<>();

    private final Map<IdList, Long> storedIdLists;
    private final Answers stored;
    private final TrashTable trash;
    private final UnaryOperator<@Nullable SceneGraph> catchUp;
    private long next;

    Commit(
            SceneRow before,
            long floor,
            Map<IdList, Long> storedIdLists,
            Answers stored,
            TrashTable trash,
            UnaryOperator<@Nullable SceneGraph> catchUp) {
        this.before = before;
        this.storedIdLists = storedIdLists;
        this.stored = stored;
        this.trash = trash;
        this.catchUp = catchUp;
        this.next = Math.max(before.nextRevision(), floor + 1);
    }

    /** The stored scene, made from {@code known} where that helps; null if there is none. */
    public @Nullable SceneGraph current(@Nullable SceneGraph known) {
        return catchUp.apply(known);
    }

    public boolean sceneExists() {
        return move != null ? move instanceof FromTrash : before.present() || !edits.isEmpty();
    }

    /** The scene's newest revision, counting those added here; 0 if it does not exist. */
    public long head() {
        return !sceneExists() ? 0 : isEmpty() ? before.head() : next - 1;
    }

    /** The revision that last brought the scene back from the trash or a backup; 0 if none did. */
    public long restoredAt() {
        return before.restored();
    }

    public long nextRevision() {
        return next;
    }

    /** The revision under which a list of ids is stored. One that is not gets that of the next edit. */
    public long idsStoredAt(IdList ids) {
        return usedIdLists.getOrDefault(ids, storedIdLists.getOrDefault(ids, next));
    }

    /** {@code ids} is the list that the record names by {@link #idsStoredAt}. */
    public void add(Revision revision, List<byte[]> pieces, Encoder.@Nullable SharedIds ids) {
        if (ids != null) {
            usedIdLists.put(ids.list(), idsStoredAt(ids.list()));
        }
        edits.add(new Edit(revision, pieces, ids));
        next++;
    }

    /** Notes the assets that the scene used before the revision just added, in the course of it, and after it. */
    public void usesAssets(Set<Placement> earlier, Set<Placement> meanwhile, Set<Placement> now) {
        meanwhile.forEach(pin -> mentions.merge(pin, 1, Integer::sum));
        now.stream().filter(pin -> !earlier.contains(pin)).forEach(pin -> pins.put(pin, null));
        Stream.concat(earlier.stream(), meanwhile.stream())
                .filter(pin -> !now.contains(pin))
                .forEach(pin -> pins.put(pin, head()));
    }

    /** Notes the paged meshes that the revision just added names, and the hashes of those it replaced. */
    public void usesPages(List<MeshSource.Outline> named, Set<String> replaced, SceneGraph after) {
        named.forEach(mesh -> pages.add(new ScenePages.Use(mesh, lastRevision())));
        replaced.stream()
                .filter(page -> !after.storesMesh(page))
                .forEach(page -> pageEnds.add(new ScenePages.End(page, lastRevision())));
    }

    /** Notes whether the scene's physics is running after the revision just added. */
    public void runsPhysics(boolean running) {
        runsPhysics = running;
    }

    /** Gives ids to kept content, by its hash. An asset that has one of the ids already keeps its own content. */
    public void namesAssets(Map<String, String> hashesById) {
        hashesById.forEach(names::putIfAbsent);
    }

    /** Returns the revision of the move. Nothing else may be added. */
    public long move(Move wanted) {
        if (wanted instanceof FromTrash restore) {
            long head = trash.holdForRestoring(restore.entry());
            if (sceneExists()) {
                throw Refusal.conflict("There is a scene " + Refusal.quote(before.id())
                        + " already. Delete it, or restore under another name with {\"scene\": name}.");
            }
            // The deletion had the number after the head.
            next = Math.max(next, head + 2);
        }
        move = wanted;
        return next++;
    }

    /** Notes that this commit's first write replaces what was written after a revision. */
    public void undoesAfter(long revision) {
        undoesAfter = revision;
    }

    /** The first answer to a request that has come before. */
    public Optional<Answers.Answer> earlierAnswer(Answers.Request request) {
        Answer answer = answers.get(request.key());
        if (answer == null) {
            return stored.find(before, request);
        }
        request.requireSameAs(answer.request());
        return Optional.of(new Answers.Answer(answer.text(), false));
    }

    /** The first answer to a deletion of this name that has come before, whichever scene had the name then. */
    public Optional<Answers.Answer> earlierDeletion(Answers.Request request) {
        return stored.find(before.id(), request);
    }

    /** For the write just added. */
    public void keepAnswer(Answers.Request request, String text) {
        answers.put(request.key(), new Answer(request, text, lastRevision()));
    }

    public boolean isEmpty() {
        return edits.isEmpty() && move == null;
    }

    public long bytes() {
        return edits.stream().mapToLong(edit -> Records.bytesOf(edit.pieces())).sum();
    }

    /** After the store has taken the commit. */
    void rememberIdLists() {
        storedIdLists.putAll(usedIdLists);
    }

    long lastRevision() {
        return next - 1;
    }
}
