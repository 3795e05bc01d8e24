package dev.diorama.codec.component;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.codec.CommonForms;
import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.json.Value;
import dev.diorama.scene.component.Cell;
import dev.diorama.scene.component.ComponentType;
import org.jspecify.annotations.Nullable;

/** A node's {@code cell}. */
final class CellCodec implements ComponentCodec<Cell> {

    @Override
    public ComponentType<Cell> type() {
        return Cell.TYPE;
    }

    @Override
    public @Nullable Cell fromJson(Value given, @Nullable Cell current) {
        if (given.json().isBoolean()) {
            return given.bool() ? new Cell(null) : null;
        }
        given.expect(given.json().isObject(), "true, or the room's box as {\"min\": […], \"max\": […]}");
        Aabb before = current == null ? null : current.box();
        return new Cell(given.json().isEmpty() ? before : CommonForms.box(given, before));
    }

    @Override
    public Object toJson(Cell value) {
        return requireNonNullElse(value.box(), true);
    }

    @Override
    public int tag() {
        return 25;
    }

    @Override
    public void write(Cell value, RecordWriter out) {
        Values.optional(value.box(), out, box -> Values.write(box, out));
    }

    @Override
    public Cell read(RecordReader in) {
        return new Cell(Values.optional(in, () -> Values.box(in)));
    }
}
