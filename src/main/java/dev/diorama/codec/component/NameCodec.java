package dev.diorama.codec.component;

import dev.diorama.codec.CommonForms;
import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Metadata;
import org.jspecify.annotations.Nullable;

/** A node's {@code name}. */
final class NameCodec implements ComponentCodec<String> {

    @Override
    public ComponentType<String> type() {
        return Metadata.NAME;
    }

    @Override
    public String fromJson(Value given, @Nullable String current) {
        return CommonForms.wholeText(given);
    }

    @Override
    public Object toJson(String value) {
        return value;
    }

    @Override
    public int tag() {
        return 1;
    }

    @Override
    public void write(String value, RecordWriter out) {
        out.text(value);
    }

    @Override
    public String read(RecordReader in) {
        return in.text();
    }
}
