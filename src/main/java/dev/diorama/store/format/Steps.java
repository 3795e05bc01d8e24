package dev.diorama.store.format;

import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.scene.ControlTable;
import dev.diorama.scene.change.PoseColumns;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.SceneClock;
import dev.diorama.scene.control.Control;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the steps of a record, as a {@link StepReader} reads them. An empty id for a parent is the root. */
interface Steps {
    /** A {@code writtenAt} of 0 stands for the revision of the step. */
    void create(String id, String parent, StoredPose pose, Components components, long ordinal, long writtenAt);

    void remove(String id);

    void reparent(String id, String parent);

    void pose(String id, StoredPose pose);

    default void poses(PoseColumns poses) {
        for (int row = 0; row < poses.ids().size(); row++) {
            pose(poses.ids().ids().get(row), StoredPoseColumns.row(poses, row));
        }
    }

    void components(String id, Components components);

    /** Null removes the mesh. */
    void mesh(String id, @Nullable MeshSource mesh);

    void meshChange(String id, MeshChange change);

    void display(Display display);

    void clock(SceneClock clock);

    /** Null removes the control. */
    void control(String id, @Nullable Control control);

    void controlValue(String id, @Nullable Object value);

    /** Only a snapshot has these. */
    default void controlRow(ControlTable.Row row) {
        control(row.id(), row.control());
    }

    void reserve(int nodes);

    /** The steps that follow were made at this revision, and not at the record's own. */
    void asOf(long revision);

    /** What the model that {@code placer} places gives its node with this index. */
    default Components.Origin origin(String placer, int index) {
        return new Components.Origin(placer, index, List.of());
    }
}
