package dev.diorama.store.format;

import dev.diorama.codec.Contents;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.Values;
import dev.diorama.guard.Memory;
import dev.diorama.scene.ControlTable;
import dev.diorama.scene.component.Components;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one record, of any format version, step by step. */
final class StepReader {
    private final StoredRecord record;
    private final RecordReader in;
    private final @Nullable Contents contents;
    private final Steps steps;
    private final List<Components> remembered = new ArrayList<>();

    private StepReader(StoredRecord record, @Nullable Contents contents, Steps steps) {
        this.record = record;
        this.in = new RecordReader(record);
        this.contents = contents;
        this.steps = steps;
    }

    /** With no {@code contents}, textures and environments are only named. */
    static void read(StoredRecord record, @Nullable Contents contents, Steps steps) {
        StepReader reader = new StepReader(record, contents, steps);
        while (reader.in.hasMore()) {
            reader.next();
        }
    }

    private void next() {
        int op = in.u8();
        if (op == Op.POSE) {
            step(op);
        } else {
            // What a step reads is garbage afterwards, or is in the account of whoever has kept it.
            Memory.inScratch(() -> step(op));
        }
    }

    private void step(int op) {
        switch (op) {
            case Op.CREATE -> {
                String id = in.text();
                steps.create(id, in.text(), StoredPose.read(in), components(id), in.longCount(), in.longCount());
            }
            case Op.REMOVE -> steps.remove(in.text());
            case Op.REPARENT -> steps.reparent(in.text(), in.text());
            case Op.POSE -> steps.pose(in.text(), StoredPose.read(in));
            case Op.POSE_COLUMNS -> steps.poses(StoredPoseColumns.read(in, record));
            case Op.COMPONENTS -> {
                String id = in.text();
                steps.components(id, components(id));
            }
            case Op.PLAIN_MESH -> steps.mesh(in.text(), StoredMesh.read(in, false));
            case Op.MESH -> steps.mesh(in.text(), StoredMesh.read(in, true));
            case Op.PAGED_MESH -> steps.mesh(in.text(), StoredOutline.readSource(in, contents));
            case Op.PLAIN_MESH_CHANGE -> steps.meshChange(in.text(), MeshChange.read(in, false));
            case Op.MESH_CHANGE -> steps.meshChange(in.text(), MeshChange.read(in, true));
            case Op.REMOVE_MESH -> steps.mesh(in.text(), null);
            case Op.DISPLAY -> steps.display(Values.display(in, contents));
            case Op.DISPLAY_WITH_PHYSICS ->
                steps.display(Values.display(in, contents).withPhysics(Values.physics(in)));
            case Op.CLOCK -> steps.clock(Values.clock(in));
            case Op.CLOCK_WITH_SPAN -> steps.clock(Values.clock(in).spanning(Values.span(in)));
            case Op.CONTROL -> steps.control(in.text(), StoredControl.read(in));
            case Op.REMOVE_CONTROL -> steps.control(in.text(), null);
            case Op.CONTROL_VALUE -> steps.controlValue(in.text(), StoredControl.readValue(in));
            case Op.CONTROL_ROW ->
                steps.controlRow(
                        new ControlTable.Row(in.text(), StoredControl.read(in), in.longCount(), in.longCount()));
            case Op.RESERVE -> steps.reserve(in.count());
            case Op.AS_OF -> steps.asOf(in.longCount());
            default -> throw new IllegalStateException("Unknown step " + op);
        }
    }

    private Components components(String id) {
        int known = in.count();
        if (known > 0) {
            return remembered.get(known - 1);
        }
        Components components = StoredComponents.read(in, contents, id, steps);
        if (components.origin() == null && remembered.size() < Encoder.MOST_REMEMBERED) {
            remembered.add(components);
        }
        return components;
    }
}
