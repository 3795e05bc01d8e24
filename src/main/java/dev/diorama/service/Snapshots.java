package dev.diorama.service;

import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SceneRows;
import dev.diorama.store.Compactor;
import dev.diorama.store.Spool;
import dev.diorama.store.format.Encoder;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Takes the snapshot of an open scene. */
final class Snapshots {
    private record Snapshot(long revision, List<byte[]> pieces) {}

    private Snapshots() {}

    static void take(OpenScene scene, Compactor compactor) {
        try (Spool spool = new Spool()) {
            encode(scene, rows -> new Snapshot(rows.revision, Encoder.snapshot(rows, spool)))
                    .ifPresent(snapshot -> compactor.keepSnapshot(scene.id, snapshot.revision(), snapshot.pieces()));
        }
    }

    /** The writer waits only for a copy, unless there is no room for one. */
    private static Optional<Snapshot> encode(OpenScene scene, Function<SceneRows, Snapshot> encoder) {
        Optional<SceneRows> copy;
        try {
            copy = scene.reading(SceneGraph::handleLimit)
                    .map(SceneRows.Room::new)
                    .flatMap(room -> scene.reading(graph -> graph.copyRows(room)));
        } catch (Refusal noRoom) {
            return scene.reading(graph -> encoder.apply(graph.rows()));
        }
        return copy.map(encoder);
    }
}
