package dev.diorama.codec.component.body;

import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Role;
import org.jspecify.annotations.Nullable;

/** A node's {@code hollow}. */
final class HollowCodec implements ComponentCodec<Boolean> {

    @Override
    public ComponentType<Boolean> type() {
        return Role.HOLLOW;
    }

    @Override
    public Boolean fromJson(Value given, @Nullable Boolean current) {
        return given.bool();
    }

    @Override
    public Object toJson(Boolean value) {
        return value;
    }

    @Override
    public int tag() {
        return 43;
    }

    @Override
    public void write(Boolean value, RecordWriter out) {}

    @Override
    public Boolean read(RecordReader in) {
        return true;
    }
}
