package dev.diorama.store.format;

import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.scene.control.Control;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A control's bytes. */
final class StoredControl {
    private static final int NOTHING = 0;
    private static final int NUMBER = 1;
    private static final int FLAG = 2;
    private static final int TEXT = 3;

    private StoredControl() {}

    @SuppressWarnings("EnumOrdinal") // The type says that its places are stored.
    static RecordWriter write(Control control, RecordWriter out) {
        out.u8(control.type().ordinal());
        Stream.of(control.label(), control.group(), control.min(), control.max(), control.step())
                .forEach(field -> writeValue(field, out));
        List<Object> options = Objects.requireNonNullElse(control.options(), List.of());
        out.count(options.size());
        options.forEach(option -> writeValue(option, out));
        writeValue(control.value(), out);
        return out;
    }

    @SuppressWarnings("EnumOrdinal")
    static Control read(RecordReader in) {
        return new Control(
                Control.Type.values()[in.u8()],
                (String) readValue(in),
                (String) readValue(in),
                (Double) readValue(in),
                (Double) readValue(in),
                (Double) readValue(in),
                readOptions(in),
                readValue(in));
    }

    static void writeValue(@Nullable Object value, RecordWriter out) {
        if (value instanceof Double number) {
            out.u8(NUMBER).f64(number);
        } else if (value instanceof Boolean flag) {
            out.u8(FLAG).flag(flag);
        } else if (value instanceof String text) {
            out.u8(TEXT).text(text);
        } else {
            out.u8(NOTHING);
        }
    }

    static @Nullable Object readValue(RecordReader in) {
        int kind = in.u8();
        return switch (kind) {
            case NOTHING -> null;
            case NUMBER -> Double.valueOf(in.f64());
            case FLAG -> Boolean.valueOf(in.flag());
            case TEXT -> in.text();
            default -> throw new IllegalStateException("Unknown kind of value " + kind);
        };
    }

    private static @Nullable List<Object> readOptions(RecordReader in) {
        List<Object> options = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            options.add(Objects.requireNonNull(readValue(in)));
        }
        return options.isEmpty() ? null : List.copyOf(options);
    }
}
