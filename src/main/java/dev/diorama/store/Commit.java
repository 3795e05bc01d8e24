package dev.diorama.store;

import dev.diorama.scene.Components.Placement;
import dev.diorama.scene.SceneGraph;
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
    record Edit(Revision revision, List<byte[]> pieces) {}

    record Answer(Answers.Request request, String text) {}

    final List<Edit> edits = new ArrayList<>();
    final Map<String, Answer> answers = new LinkedHashMap<>();
    /** For each content that came into or went out of use: the revision that ended its use, or null while in use. */
    final Map<Placement, @Nullable Long> pins = new HashMap<>();

    /** Sorted, so that two transactions cannot each wait for a row of the other. */
    final Map<String, String> names = new TreeMap<>();

    final SceneRow before;
    boolean deletes;

    private final Answers stored;
    private final UnaryOperator<@Nullable SceneGraph> catchUp;
    private long next;

    Commit(SceneRow before, Answers stored, UnaryOperator<@Nullable SceneGraph> catchUp) {
        this.before = before;
        this.stored = stored;
        this.catchUp = catchUp;
        this.next = before.nextRevision();
    }

    /** The stored scene, made from {@code known} where that helps; null if there is none. */
    public @Nullable SceneGraph current(@Nullable SceneGraph known) {
        return catchUp.apply(known);
    }

    public boolean sceneExists() {
        return !deletes && (before.present() || !edits.isEmpty());
    }

    /** The scene's newest revision, counting those added here; 0 if it does not exist. */
    public long head() {
        return !sceneExists() ? 0 : edits.isEmpty() ? before.head() : next - 1;
    }

    public long nextRevision() {
        return next;
    }

    public void add(Revision revision, List<byte[]> pieces) {
        edits.add(new Edit(revision, pieces));
        next++;
    }

    /** Notes the assets that the scene used before the revision just added, in the course of it, and after it. */
    public void usesAssets(Set<Placement> earlier, Set<Placement> meanwhile, Set<Placement> now) {
        now.stream().filter(pin -> !earlier.contains(pin)).forEach(pin -> pins.put(pin, null));
        Stream.concat(earlier.stream(), meanwhile.stream())
                .filter(pin -> !now.contains(pin))
                .forEach(pin -> pins.put(pin, head()));
    }

    /** Gives ids to kept content, by its hash. An asset that has one of the ids already keeps its own content. */
    public void namesAssets(Map<String, String> hashesById) {
        hashesById.forEach(names::putIfAbsent);
    }

    /** Removes the scene with all its history, and returns the revision that did so. Nothing else may be added. */
    public long deleteScene() {
        deletes = true;
        return next++;
    }

    /** The first answer to a request that has come before. */
    public Optional<String> earlierAnswer(Answers.Request request) {
        Answer answer = answers.get(request.key());
        if (answer == null) {
            return stored.find(before.id(), request);
        }
        request.requireSameAs(answer.request());
        return Optional.of(answer.text());
    }

    public void keepAnswer(Answers.Request request, String text) {
        answers.put(request.key(), new Answer(request, text));
    }

    public boolean isEmpty() {
        return edits.isEmpty() && !deletes;
    }

    long lastRevision() {
        return next - 1;
    }
}
