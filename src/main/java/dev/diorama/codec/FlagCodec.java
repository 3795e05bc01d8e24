package dev.diorama.codec;

import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import org.jspecify.annotations.Nullable;

/** For a component that a node has or has not. Its tag is all that is stored. */
public abstract class FlagCodec implements ComponentCodec<Boolean> {
    private final ComponentType<Boolean> type;
    private final int tag;

    protected FlagCodec(ComponentType<Boolean> type, int tag) {
        this.type = type;
        this.tag = tag;
    }

    @Override
    public ComponentType<Boolean> type() {
        return type;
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
        return tag;
    }

    @Override
    public void write(Boolean value, RecordWriter out) {}

    @Override
    public Boolean read(RecordReader in) {
        return true;
    }
}
