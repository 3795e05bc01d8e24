package dev.diorama.codec.component;

import dev.diorama.codec.CommonForms;
import dev.diorama.codec.ComponentCodec;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.json.Value;
import dev.diorama.material.Color;
import dev.diorama.scene.component.ComponentType;
import dev.diorama.scene.component.Label;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node's {@code label}. */
final class LabelCodec implements ComponentCodec<Label> {

    @Override
    public ComponentType<Label> type() {
        return Label.TYPE;
    }

    @Override
    public Label fromJson(Value given, @Nullable Label current) {
        Color color = current == null ? Label.DEFAULT_COLOR : current.color();
        if (given.json().isString()) {
            String text = CommonForms.wholeText(given);
            return given.located(() -> new Label(text, color));
        }
        given.expect(given.json().isObject(), "a text, or an object such as {\"text\": \"Dock 3\"}");
        given.object(List.of("text", "color"));
        Color wanted = given.merged("color", color, Label.DEFAULT_COLOR, Value::color);
        if (current != null && !given.mentions("text")) {
            return new Label(current.text(), wanted);
        }
        String text = CommonForms.wholeText(given.required("text"));
        return given.required("text").located(() -> new Label(text, wanted));
    }

    @Override
    public Object toJson(Label value) {
        return value;
    }

    @Override
    public int tag() {
        return 32;
    }

    @Override
    public void write(Label value, RecordWriter out) {
        Values.write(value.color(), out.text(value.text()));
    }

    @Override
    public Label read(RecordReader in) {
        return new Label(in.text(), Values.color(in));
    }
}
