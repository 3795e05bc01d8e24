package dev.diorama.service.request;

import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.store.Commit;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a write's route names, and its precondition is about: the scene, or a node, mesh or control of it. */
public record WriteTarget(Kind kind, String id) {
    static final WriteTarget SCENE = new WriteTarget(Kind.SCENE, "");

    enum Kind {
        SCENE,
        NODE,
        MESH,
        CONTROL
    }

    /** For a scene that exists. Its graph is needed only for a part of it. */
    boolean isIn(@Nullable SceneGraph graph) {
        return switch (kind) {
            case SCENE -> true;
            case NODE -> graph != null && graph.find(id) != SceneGraph.NONE;
            case MESH -> graph != null && graph.meshes().containsKey(id);
            case CONTROL -> graph != null && graph.controls().find(id) != null;
        };
    }

    /** A revision matches if the subject has not been written after it. */
    public void check(Precondition precondition, @Nullable SceneGraph graph, Commit commit) {
        String name = switch (kind) {
            case SCENE -> "The scene";
            case NODE -> "Node " + Refusal.quote(id);
            case MESH -> "Mesh " + Refusal.quote(id);
            case CONTROL -> "Control " + Refusal.quote(id);
        };
        precondition.check(name, commit.sceneExists() && isIn(graph), tag -> {
            long seen = Long.parseLong(tag);
            if (seen > commit.head()) {
                return Optional.of("The scene has no revision " + seen + ", which If-Match names; its newest is "
                        + commit.head() + ".");
            }
            boolean hasOwnRevision = kind == Kind.NODE || kind == Kind.CONTROL;
            long written =
                    hasOwnRevision && graph != null ? Math.max(writtenAt(graph), commit.restoredAt()) : commit.head();
            return written <= seen
                    ? Optional.empty()
                    : Optional.of((hasOwnRevision ? name : "The scene") + " was written at revision " + written
                            + ", after the " + seen + " in If-Match.");
        });
    }

    private long writtenAt(SceneGraph graph) {
        return kind == Kind.NODE
                ? graph.writtenAt(graph.find(id))
                : Objects.requireNonNull(graph.controls().find(id)).writtenAt();
    }
}
