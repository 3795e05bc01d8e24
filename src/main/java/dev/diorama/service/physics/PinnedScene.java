package dev.diorama.service.physics;

import dev.diorama.guard.Refusal;
import dev.diorama.physics.capture.AnimatedSolids;
import dev.diorama.physics.capture.Regions;
import dev.diorama.physics.capture.SceneSource;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.change.ChangeFeed;
import dev.diorama.service.Scenes;
import dev.diorama.service.request.Read;
import java.util.Optional;
import java.util.function.Function;

/** Shows a simulation its scene as it was at one revision, however that is written meanwhile. */
final class PinnedScene implements SceneSource {
    private final Scenes scenes;
    private final String scene;
    private long revision;
    private ChangeFeed.Cursor cursor = ChangeFeed.Cursor.START;
    private boolean hasAnimatedSolids;

    PinnedScene(Scenes scenes, String scene) {
        this.scenes = scenes;
        this.scene = scene;
    }

    /** The caller holds the graph's lock. */
    void pin(SceneGraph graph) {
        revision = graph.revision();
        cursor = graph.changes().now();
        hasAnimatedSolids = AnimatedSolids.areIn(graph);
    }

    /** The newest graph serves while all that has changed lies elsewhere. A past one has to be loaded, once. */
    @Override
    public <T> T read(Regions regions, Function<SceneGraph, T> reader) {
        return scenes.read(
                        Read.asAnnounced(scene),
                        (graph, time) ->
                                isAsPinned(graph, regions) ? Optional.of(reader.apply(graph)) : Optional.<T>empty())
                .orElseGet(() -> readPast(reader));
    }

    private boolean isAsPinned(SceneGraph graph, Regions regions) {
        // A change set has the boxes at rest, which do not tell where something animated goes.
        return graph.revision() == revision
                || (!hasAnimatedSolids
                        && !regions.mayDifferAfter(graph.changes().since(cursor)));
    }

    private <T> T readPast(Function<SceneGraph, T> reader) {
        try {
            return scenes.read(new Read(scene, revision, null, null, true), (graph, time) -> reader.apply(graph));
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.GONE) {
                throw refusal;
            }
            // A flood of writes has thinned the revision away, so no request can ask for the same result again.
            return scenes.read(Read.asAnnounced(scene), (graph, time) -> reader.apply(graph));
        }
    }
}
