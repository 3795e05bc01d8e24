package dev.diorama.codec.component;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.ALWAYS;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Switch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's {@code switch}. */
final class SwitchCodec implements ComponentCodec<Switch> {

    @Override
    public ComponentType<Switch> type() {
        return Switch.TYPE;
    }

    @Override
    public Switch fromJson(Value given, @Nullable Switch current) {
        return new Switch(given.object(List.of("active"))
                .merged("active", current == null ? null : current.active(), Value::text));
    }

    @Override
    public Object toJson(Switch value) {
        return new Json(value.active());
    }

    @Override
    public int tag() {
        return 19;
    }

    @Override
    public void write(Switch value, RecordWriter out) {
        Values.optional(value.active(), out, out::text);
    }

    @Override
    public Switch read(RecordReader in) {
        return new Switch(Values.optional(in, in::text));
    }

    private record Json(@JsonInclude(ALWAYS) @Nullable String active) {}
}
