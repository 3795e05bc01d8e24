package dev.diorama.codec.component;

import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Spatial;
import org.jspecify.annotations.Nullable;

/** A node's {@code static}. */
final class StaticCodec implements ComponentCodec<Boolean> {

    @Override
    public ComponentType<Boolean> type() {
        return Spatial.STATIC;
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
        return 14;
    }

    @Override
    public void write(Boolean value, RecordWriter out) {}

    @Override
    public Boolean read(RecordReader in) {
        return true;
    }
}
