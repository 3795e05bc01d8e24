package dev.diorama.scene.change;

import dev.diorama.geometry.math.Pose;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.scene.body.Velocity;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.SceneClock;
import dev.diorama.scene.control.Control;
import org.jspecify.annotations.Nullable;

/** Hears of each change to a graph just after it is made, as plain values: doing the same again needs no arithmetic. */
public interface ChangeLog {
    void created(int node);

    /** Its id and components can still be read. */
    void removed(int node);

    void reparented(int node);

    void poseSet(int node, Pose pose);

    void posesSet(PoseColumns poses);

    void jointSet(int node, double value);

    void velocitySet(int node, Velocity velocity);

    /** The node's components were written, perhaps just as they were. */
    void written(int node, Components before);

    void meshSet(String id, @Nullable MeshSource before, @Nullable MeshSource mesh);

    void displaySet(Display display);

    void clockSet(SceneClock clock);

    /** Null if it was removed. */
    void controlSet(String id, @Nullable Control control);

    void controlValueSet(String id, @Nullable Object value);
}
