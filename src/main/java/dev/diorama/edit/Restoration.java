package dev.diorama.edit;

import static java.util.Objects.requireNonNull;

import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.SceneRows;
import dev.diorama.scene.component.SceneClock;
import org.jspecify.annotations.Nullable;

/** Makes a scene what a backup holds, clock and all. It takes the backup's graph over, and can be applied once. */
public final class Restoration implements Edit {
    private @Nullable SceneGraph backup;

    public Restoration(SceneGraph backup) {
        this.backup = backup;
        // From here on the scene is charged for the meshes and components, which the two share.
        backup.size().disownValues();
    }

    @Override
    public Outcome applyTo(SceneEditor scene) {
        SceneClock clock = requireNonNull(backup).clock();
        if (scene.isEmpty()) {
            scene.fill(takeRows());
        } else {
            scene.become(requireNonNull(backup));
        }
        scene.setClock(clock.time(), clock.speed(), current -> clock.span());
        return Outcome.CHANGED;
    }

    /** Rows are a third of a graph's size, so the largest scene that was accepted fits beside them. */
    private SceneRows takeRows() {
        SceneGraph graph = requireNonNull(backup);
        backup = null;
        SceneRows rows = graph.rows();
        graph.size().account.set(rows.heapBytes());
        return rows;
    }
}
