package dev.diorama.store;

import static dev.diorama.store.Records.EDIT;
import static dev.diorama.store.Records.SNAPSHOT;

import dev.diorama.codec.Contents;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.store.format.Replayer;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Builds a scene's graph from a snapshot and the edits after it, within one transaction. */
final class SceneLoader {

    private final Records records;
    private final SceneRow scene;
    private final Contents contents;

    SceneLoader(JdbcClient sql, SceneRow scene, Contents contents) {
        this.records = new Records(sql, scene);
        this.scene = scene;
        this.contents = contents;
    }

    /**
     * The scene at its head: {@code known} brought forward if the log still leads on from it, else a new graph; null if
     * the scene does not exist. If this fails, {@code known} is of no more use.
     */
    @Nullable
    SceneGraph catchUp(@Nullable SceneGraph known) {
        if (!scene.present()) {
            return null;
        }
        if (known != null && known.revision() == scene.head()) {
            return known;
        }
        // Before a restoration, the name may have been another scene's.
        return known != null && known.revision() >= scene.restored() && replay(known, scene.head(), false)
                ? known
                : load(scene.head());
    }

    /** The scene at a revision that is kept. */
    SceneGraph load(long revision) {
        SceneGraph graph = new SceneGraph(Instant.EPOCH);
        if (!replay(graph, revision, true)) {
            throw damaged("the log breaks off after revision " + graph.revision());
        }
        return graph;
    }

    /** Returns whether the records led all the way to {@code revision}. */
    private boolean replay(SceneGraph graph, long revision, boolean fromSnapshot) {
        Replayer replayer = new Replayer(graph, contents);
        try {
            if (fromSnapshot) {
                for (Records.Header newest : records.newest(SNAPSHOT, scene.base(), revision, 1)) {
                    records.forEach(
                            SNAPSHOT,
                            newest.number(),
                            newest.number(),
                            (stored, pieces) -> apply(replayer, stored, pieces));
                }
            }
            records.forEach(
                    EDIT,
                    graph.revision() + 1,
                    revision,
                    (stored, pieces) -> stored.previous() == graph.revision() && apply(replayer, stored, pieces));
            replayer.finish();
            return graph.revision() == revision;
        } catch (Refusal refusal) {
            throw refusal.about("Scene " + Refusal.quote(scene.id()));
        } catch (DataAccessException e) {
            throw e;
        } catch (RuntimeException e) {
            throw damaged(String.valueOf(e.getMessage()));
        }
    }

    private static boolean apply(Replayer replayer, Revision stored, Pieces pieces) {
        Memory.inScratch(() -> replayer.apply(stored.number(), pieces));
        return true;
    }

    private Refusal damaged(String cause) {
        return new Refusal(
                        Refusal.Kind.UNAVAILABLE,
                        "Scene " + Refusal.quote(scene.id()) + " is damaged in the store: " + cause
                                + ". It is left as it is;" + " an earlier revision may still be read.")
                .because(Refusal.Reason.DAMAGED_SCENE);
    }
}
