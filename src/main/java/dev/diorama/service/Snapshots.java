package dev.diorama.service;

import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SceneRows;
import dev.diorama.store.Compactor;
import dev.diorama.store.Spool;
import dev.diorama.store.format.Encoder;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Takes the snapshot of an open scene. */
final class Snapshots {
    private record Snapshot(long revision, List<byte[]> pieces, Collection<MeshSource> meshes) {}

    private Snapshots() {}

    /** Returns whether the snapshot was kept. {@code asStored} may give a paged mesh for one that is in memory. */
    static boolean take(OpenScene scene, Compactor compactor, boolean isUrgent, UnaryOperator<MeshSource> asStored) {
        try (Spool spool = new Spool()) {
            return encode(scene, rows -> {
                        Map<String, MeshSource> meshes = new TreeMap<>(rows.meshes);
                        meshes.replaceAll((id, mesh) -> asStored.apply(mesh));
                        return new Snapshot(rows.revision, Encoder.snapshot(rows, meshes, spool), meshes.values());
                    })
                    .map(snapshot -> compactor.keepSnapshot(
                            scene.id, snapshot.revision(), snapshot.pieces(), snapshot.meshes(), isUrgent))
                    .orElse(false);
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
