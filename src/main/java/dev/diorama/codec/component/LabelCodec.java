package dev.diorama.codec.component;

import dev.diorama.codec.CommonForms;
import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.json.Names;
import dev.diorama.json.Value;
import dev.diorama.material.Color;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Label;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A node's {@code label}. */
final class LabelCodec implements ComponentCodec<Label> {
    private record Fields(
            String text, Color color, @Nullable String anchor) {}

    @Override
    public ComponentType<Label> type() {
        return Label.TYPE;
    }

    @Override
    public Label fromJson(Value given, @Nullable Label current) {
        Color color = current == null ? Label.DEFAULT_COLOR : current.color();
        Label.Anchor anchor = current == null ? Label.Anchor.ORIGIN : current.anchor();
        if (given.json().isString()) {
            String text = CommonForms.wholeText(given);
            return given.located(() -> new Label(text, color, anchor));
        }
        given.expect(given.json().isObject(), "a text, or an object such as {\"text\": \"Dock 3\"}");
        given.object(List.of("text", "color", "anchor"));
        Color wanted = given.merged("color", color, Label.DEFAULT_COLOR, Value::color);
        Label.Anchor at = given.merged("anchor", anchor, Label.Anchor.ORIGIN, name -> name.choice(Label.Anchor.class));
        if (current != null && !given.mentions("text")) {
            return new Label(current.text(), wanted, at);
        }
        String text = CommonForms.wholeText(given.required("text"));
        return given.required("text").located(() -> new Label(text, wanted, at));
    }

    @Override
    public Object toJson(Label value) {
        return new Fields(
                value.text(), value.color(), value.anchor() == Label.Anchor.ORIGIN ? null : Names.of(value.anchor()));
    }

    @Override
    public int tag() {
        return 34;
    }

    @Override
    public void write(Label value, RecordWriter out) {
        Values.write(value.color(), out.text(value.text()));
        out.text(value.anchor().name());
    }

    @Override
    public Label read(RecordReader in) {
        return new Label(in.text(), Values.color(in), Label.Anchor.valueOf(in.text()));
    }

    @Override
    public Map<Integer, Function<RecordReader, Label>> earlierForms() {
        return Map.of(32, in -> new Label(in.text(), Values.color(in), Label.Anchor.ORIGIN));
    }
}
