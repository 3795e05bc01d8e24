package dev.diorama.store.format;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.SceneClock;
import dev.diorama.scene.control.Control;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out what format 1 did not store beside a record: whether it is live, and which assets it names. It must be given
 * a scene's records in order, from the oldest snapshot on. It loads no file.
 */
public final class LogSurvey {
    /** What one record was found to be. */
    public record Finding(boolean live, Set<Components.Placement> assets) {}

    /** Only of the nodes for which a change of components can be live. */
    private final Map<String, Components> nodes = new HashMap<>();

    private Display display = Display.DEFAULT;

    public Finding next(StoredRecord pieces) {
        OneRecord record = new OneRecord();
        StepReader.read(pieces, null, record);
        return new Finding(record.check.isLive(), record.assets.all());
    }

    private final class OneRecord implements Steps {
        final LiveCheck check = new LiveCheck();
        final NamedAssets assets = new NamedAssets();

        @Override
        public void create(
                String id, String parent, StoredPose pose, Components components, long ordinal, long writtenAt) {
            note(id, components);
            check.createdOrRemoved(components);
        }

        @Override
        public void remove(String id) {
            check.createdOrRemoved(requireNonNullElse(nodes.remove(id), Components.NONE));
        }

        @Override
        public void reparent(String id, String parent) {
            check.layoutChanged();
        }

        @Override
        public void pose(String id, StoredPose pose) {}

        @Override
        public void components(String id, Components components) {
            Components before = note(id, components);
            if (before == null) {
                check.layoutChanged();
            } else {
                check.rewritten(id, before, components);
            }
        }

        private @Nullable Components note(String id, Components components) {
            assets.add(components);
            return LiveCheck.hasVersions(components) ? nodes.put(id, components) : nodes.remove(id);
        }

        @Override
        public void mesh(String id, @Nullable MeshSource mesh) {
            check.layoutChanged();
        }

        @Override
        public void meshChange(String id, MeshChange change) {}

        @Override
        public void display(Display changed) {
            assets.add(changed);
            check.displaySet(display, changed);
            display = changed;
        }

        @Override
        public void clock(SceneClock clock) {
            check.layoutChanged();
        }

        @Override
        public void control(String id, @Nullable Control control) {
            check.layoutChanged();
        }

        @Override
        public void controlValue(String id, @Nullable Object value) {}

        @Override
        public void reserve(int count) {}

        @Override
        public void asOf(long revision) {}
    }
}
