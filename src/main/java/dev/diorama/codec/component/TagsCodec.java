package dev.diorama.codec.component;

import dev.diorama.codec.CommonForms;
import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Metadata;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node's {@code tags}. */
final class TagsCodec implements ComponentCodec<List<String>> {

    @Override
    public ComponentType<List<String>> type() {
        return Metadata.TAGS;
    }

    @Override
    public List<String> fromJson(Value given, @Nullable List<String> current) {
        return CommonForms.tags(given);
    }

    @Override
    public Object toJson(List<String> value) {
        return value;
    }

    @Override
    public int tag() {
        return 2;
    }

    @Override
    public void write(List<String> value, RecordWriter out) {
        value.forEach(out.count(value.size())::text);
    }

    @Override
    public List<String> read(RecordReader in) {
        return Stream.generate(in::text).limit(in.count()).toList();
    }
}
