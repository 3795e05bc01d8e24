package dev.diorama.codec.component;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.codec.CommonForms;
import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.json.Names;
import dev.diorama.json.Value;
import dev.diorama.scene.component.Billboard;
import dev.diorama.scene.component.ComponentType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's {@code billboard}. */
final class BillboardCodec implements ComponentCodec<Billboard> {

    @Override
    public ComponentType<Billboard> type() {
        return Billboard.TYPE;
    }

    @Override
    public @Nullable Billboard fromJson(Value given, @Nullable Billboard current) {
        Billboard before = requireNonNullElse(current, new Billboard(Billboard.Mode.EYE, null));
        if (given.json().isBoolean()) {
            return given.bool() ? before : null;
        }
        if (given.json().isString()) {
            return new Billboard(given.choice(Billboard.Mode.class), before.forward());
        }
        given.object(List.of("mode", "forward"));
        return new Billboard(
                given.merged("mode", before.mode(), Billboard.Mode.EYE, mode -> mode.choice(Billboard.Mode.class)),
                given.merged("forward", before.forward(), CommonForms::signedAxis));
    }

    @Override
    public Object toJson(Billboard value) {
        return new Json(Names.of(value.mode()), CommonForms.nameOf(value.forward()));
    }

    @Override
    public int tag() {
        return 20;
    }

    @Override
    public void write(Billboard value, RecordWriter out) {
        Values.optional(value.forward(), out.text(value.mode().name()), axis -> Values.write(axis, out));
    }

    @Override
    public Billboard read(RecordReader in) {
        return new Billboard(Billboard.Mode.valueOf(in.text()), Values.optional(in, () -> Values.vector(in)));
    }

    private record Json(String mode, @Nullable String forward) {}
}
