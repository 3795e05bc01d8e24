package dev.diorama.store.format;

import dev.diorama.geometry.Aabb;
import dev.diorama.geometry.UpAxis;
import dev.diorama.geometry.Vec3;
import dev.diorama.material.Color;
import dev.diorama.scene.Display;
import dev.diorama.scene.SceneClock;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The stored forms of small values. Choices are stored by name, so their order in the code is free. */
final class Values {
    private Values() {}

    static <T> void optional(@Nullable T value, RecordWriter out, Consumer<T> writer) {
        out.flag(value != null);
        if (value != null) {
            writer.accept(value);
        }
    }

    static <T> @Nullable T optional(RecordReader in, Supplier<T> reader) {
        return in.flag() ? reader.get() : null;
    }

    static void write(Vec3 vector, RecordWriter out) {
        out.f64(vector.x()).f64(vector.y()).f64(vector.z());
    }

    static Vec3 vector(RecordReader in) {
        return new Vec3(in.f64(), in.f64(), in.f64());
    }

    static void write(Aabb box, RecordWriter out) {
        write(box.min(), out);
        write(box.max(), out);
    }

    static Aabb box(RecordReader in) {
        return new Aabb(vector(in), vector(in));
    }

    static void write(Color color, RecordWriter out) {
        out.flag(color.hex() != null);
        if (color.hex() != null) {
            out.text(color.hex());
        } else {
            out.f64(color.red()).f64(color.green()).f64(color.blue()).f64(color.alpha());
        }
    }

    static Color color(RecordReader in) {
        return in.flag() ? Color.ofHex(in.text()) : Color.linear(in.f64(), in.f64(), in.f64(), in.f64());
    }

    static void write(Display display, RecordWriter out) {
        write(display.background(), out.text(display.up().name()));
        out.text(display.toneMapping().name()).f64(display.exposure()).flag(display.shadows());
        optional(display.environment(), out, pinned -> out.text(pinned.asset()).text(pinned.hash()));
        optional(display.environmentIntensity(), out, out::f64);
        out.flag(display.occlusion());
    }

    /** With no {@code contents}, an environment is only named. */
    static Display display(RecordReader in, @Nullable Contents contents) {
        return new Display(
                UpAxis.valueOf(in.text()),
                color(in),
                Display.ToneMapping.valueOf(in.text()),
                in.f64(),
                in.flag(),
                optional(in, () -> environment(in.text(), in.text(), contents)),
                optional(in, in::f64),
                in.flag());
    }

    private static Display.AssetEnvironment environment(String asset, String hash, @Nullable Contents contents) {
        return new Display.AssetEnvironment(asset, hash, contents == null ? null : contents.environment(hash));
    }

    static void write(SceneClock clock, RecordWriter out) {
        out.f64(clock.time()).f64(clock.speed());
        Instant since = clock.since();
        out.count(since.getEpochSecond()).count(since.getNano());
    }

    static SceneClock clock(RecordReader in) {
        return new SceneClock(in.f64(), in.f64(), Instant.ofEpochSecond(in.longCount(), in.count()));
    }
}
