package dev.diorama.scene.control;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One input or readout of the page. Values and options are each a {@link Double}, a {@link Boolean} or a {@link String}.
 *
 * @param options null but for a select
 * @param value null for a button, and for a readout that has none yet
 */
public record Control(
        Type type,
        @Nullable String label,
        @Nullable String group,
        @Nullable Double min,
        @Nullable Double max,
        @Nullable Double step,
        @Nullable List<Object> options,
        @Nullable Object value) {
    /** They are stored by their places here. */
    public enum Type {
        SLIDER,
        NUMBER,
        CHECKBOX,
        SELECT,
        TEXT,
        COLOR,
        BUTTON,
        READOUT
    }

    public Control withValue(@Nullable Object other) {
        return new Control(type, label, group, min, max, step, options, other);
    }
}
