package dev.diorama.scene;

import it.unimi.dsi.fastutil.ints.IntSet;
import org.jspecify.annotations.Nullable;

/** Makes the scene's state at a time when a reader asks for it, and keeps the last one for the next reader. */
final class Timeline {
    private record Made(double time, SpatialIndex index) {}

    private final NodeTable nodes;
    private final Groups groups;
    private final Looks looks;
    private final IntSet lively;

    // Readers that race make the same values.
    private volatile @Nullable Cast cast;
    private volatile @Nullable Made last;

    Timeline(NodeTable nodes, Groups groups, Looks looks, IntSet lively) {
        this.nodes = nodes;
        this.groups = groups;
        this.looks = looks;
        this.lively = lively;
    }

    void posesChanged() {
        last = null;
    }

    void structureChanged() {
        cast = null;
        last = null;
    }

    Cast cast(SceneGraph graph) {
        Cast known = cast;
        if (known == null) {
            known = new Cast(graph, lively);
            cast = known;
        }
        return known;
    }

    SpatialIndex at(SceneGraph graph, double time) {
        Cast players = cast(graph);
        Made made = last;
        if (made == null || (made.time() != time && players.dependsOnTime())) {
            made = new Made(
                    time, graph.spatial().under(new Moment(nodes, groups, looks, players, new Posing(graph, time))));
            last = made;
        }
        return made.index();
    }
}
