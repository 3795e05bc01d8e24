package dev.diorama.edit;

import dev.diorama.geometry.mesh.MeshSource;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One atomic command on a scene. The scene's writer runs it, and commits all that it did or nothing. */
@FunctionalInterface
public interface Edit {
    /**
     * What the answer to a write tells, beside the revision.
     *
     * @param ids the nodes that the request itself named or had generated, where it creates any
     * @param report the JSON of a route's own fields, which a repeated request gets too
     */
    record Outcome(
            boolean created,
            @Nullable List<String> ids,
            @Nullable Upgrade upgrade,
            @Nullable List<String> outOfLimits,
            @Nullable String report) {
        public Outcome(boolean created, @Nullable List<String> ids) {
            this(created, ids, null, null, null);
        }

        public Outcome with(@Nullable Upgrade made) {
            return new Outcome(created, ids, made, outOfLimits, report);
        }

        public static final Outcome CHANGED = new Outcome(false, null);
    }

    /** A stored mesh that an edit writes: {@code whole}, or with null by a patch. */
    record MeshWrite(String id, @Nullable MeshSource whole) {}

    Outcome applyTo(SceneEditor scene);

    /** Known beforehand, so that their pages are loaded and stored while the scene is not locked. */
    default List<MeshWrite> meshWrites() {
        return List.of();
    }

    static Edit writingMeshes(List<MeshWrite> writes, Edit edit) {
        return new Edit() {
            @Override
            public Outcome applyTo(SceneEditor scene) {
                return edit.applyTo(scene);
            }

            @Override
            public List<MeshWrite> meshWrites() {
                return writes;
            }
        };
    }

    /** A command with nothing to tell. */
    static Edit of(Consumer<SceneEditor> command) {
        return scene -> {
            command.accept(scene);
            return Outcome.CHANGED;
        };
    }
}
