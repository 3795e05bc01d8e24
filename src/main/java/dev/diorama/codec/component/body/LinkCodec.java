package dev.diorama.codec.component.body;

import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.json.Value;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Link;
import org.jspecify.annotations.Nullable;

/** A node's {@code link}. */
final class LinkCodec implements ComponentCodec<Link> {

    @Override
    public ComponentType<Link> type() {
        return Link.TYPE;
    }

    @Override
    public @Nullable Link fromJson(Value given, @Nullable Link current) {
        given.expect(given.json().isBoolean() || given.json().asString("").equals("free"), "true, false or \"free\"");
        return !given.json().isBoolean() ? Link.FREE : given.bool() ? Link.FIXED : null;
    }

    @Override
    public Object toJson(Link value) {
        return value == Link.FIXED ? true : "free";
    }

    @Override
    public int tag() {
        return 45;
    }

    @Override
    public void write(Link value, RecordWriter out) {
        out.text(value.name());
    }

    @Override
    public Link read(RecordReader in) {
        return Link.valueOf(in.text());
    }
}
