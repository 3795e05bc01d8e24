package dev.diorama.scene;

import dev.diorama.guard.Cached;
import it.unimi.dsi.fastutil.ints.IntSet;

/** Makes the scene's state at a time when a reader asks for it, and keeps the last one for the next reader. */
final class Timeline {
    private static final int CAST_BYTES_PER_NODE = 48;

    private record Made(double time, SpatialIndex index) {}

    private final NodeTable nodes;
    private final Groups groups;
    private final Looks looks;
    private final IntSet lively;

    // Readers that race make the same values.
    private final Cached<Cast> cast = new Cached<>();
    private final Cached<Made> last = new Cached<>();

    Timeline(NodeTable nodes, Groups groups, Looks looks, IntSet lively) {
        this.nodes = nodes;
        this.groups = groups;
        this.looks = looks;
        this.lively = lively;
    }

    void posesChanged() {
        last.clear();
    }

    void structureChanged() {
        cast.clear();
        last.clear();
    }

    Cast cast(SceneGraph graph) {
        Cast known = cast.get();
        if (known == null) {
            known = new Cast(graph, lively);
            cast.set(known, (long) known.nodes.length * CAST_BYTES_PER_NODE);
        }
        return known;
    }

    SpatialIndex at(SceneGraph graph, double time) {
        Cast players = cast(graph);
        Made made = last.get();
        if (made == null || (made.time() != time && players.dependsOnTime())) {
            Moment moment = new Moment(nodes, groups, looks, players, new Posing(graph, time));
            made = last.set(new Made(time, graph.spatial().under(moment)), moment.heapBytes());
        }
        return made.index();
    }
}
