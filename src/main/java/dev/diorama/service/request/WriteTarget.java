package dev.diorama.service.request;

import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.store.Commit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a write's route names, and its precondition is about: the scene, or a node or mesh of it. */
public record WriteTarget(Kind kind, String id) {
    static final WriteTarget SCENE = new WriteTarget(Kind.SCENE, "");

    enum Kind {
        SCENE,
        NODE,
        MESH
    }

    /** For a scene that exists. Its graph is needed only for a node or a mesh. */
    boolean isIn(@Nullable SceneGraph graph) {
        return switch (kind) {
            case SCENE -> true;
            case NODE -> graph != null && graph.find(id) != SceneGraph.NONE;
            case MESH -> graph != null && graph.meshes().containsKey(id);
        };
    }

    /** A revision matches if the subject has not been written after it. */
    public void check(Precondition precondition, @Nullable SceneGraph graph, Commit commit) {
        String name = switch (kind) {
            case SCENE -> "The scene";
            case NODE -> "Node " + Refusal.quote(id);
            case MESH -> "Mesh " + Refusal.quote(id);
        };
        precondition.check(name, commit.sceneExists() && isIn(graph), tag -> {
            long seen = Long.parseLong(tag);
            if (seen > commit.head()) {
                return Optional.of("The scene has no revision " + seen + ", which If-Match names; its newest is "
                        + commit.head() + ".");
            }
            boolean isNode = kind == Kind.NODE;
            long written = isNode && graph != null
                    ? Math.max(graph.writtenAt(graph.find(id)), commit.restoredAt())
                    : commit.head();
            return written <= seen
                    ? Optional.empty()
                    : Optional.of((isNode ? name : "The scene") + " was written at revision " + written + ", after the "
                            + seen + " in If-Match.");
        });
    }
}
