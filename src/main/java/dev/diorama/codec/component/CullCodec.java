package dev.diorama.codec.component;

import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Spatial;
import org.jspecify.annotations.Nullable;

/** A node's {@code cull}. */
final class CullCodec implements ComponentCodec<Boolean> {

    @Override
    public ComponentType<Boolean> type() {
        return Spatial.NEVER_CULLED;
    }

    @Override
    public Boolean fromJson(Value given, @Nullable Boolean current) {
        return given.choice("auto", "never").equals("never");
    }

    @Override
    public Object toJson(Boolean value) {
        return "never";
    }

    @Override
    public int tag() {
        return 5;
    }

    @Override
    public void write(Boolean value, RecordWriter out) {}

    @Override
    public Boolean read(RecordReader in) {
        return true;
    }
}
