package dev.diorama.codec;

import dev.diorama.animation.Playback;
import dev.diorama.animation.Repeat;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.geometry.shape.Shape;
import dev.diorama.geometry.shape.ShapeKind;
import dev.diorama.material.Color;
import dev.diorama.scene.body.Velocity;
import dev.diorama.scene.component.Background;
import dev.diorama.scene.component.Display;
import dev.diorama.scene.component.SceneClock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stored forms of small values. Choices are stored by name, so their order in the code is free. */
public final class Values {
    private Values() {}

    public static <T> void optional(@Nullable T value, RecordWriter out, Consumer<T> writer) {
        out.flag(value != null);
        if (value != null) {
            writer.accept(value);
        }
    }

    public static <T> @Nullable T optional(RecordReader in, Supplier<T> reader) {
        return in.flag() ? reader.get() : null;
    }

    public static void write(Vec3 vector, RecordWriter out) {
        out.f64(vector.x()).f64(vector.y()).f64(vector.z());
    }

    public static Vec3 vector(RecordReader in) {
        return new Vec3(in.f64(), in.f64(), in.f64());
    }

    public static void write(Velocity velocity, RecordWriter out) {
        write(velocity.linear(), out);
        write(velocity.angular(), out);
    }

    public static Velocity velocity(RecordReader in) {
        return new Velocity(vector(in), vector(in));
    }

    public static void write(Display.Physics physics, RecordWriter out) {
        optional(physics.gravity(), out, gravity -> write(gravity, out));
        out.flag(physics.running());
    }

    public static Display.Physics physics(RecordReader in) {
        return new Display.Physics(optional(in, () -> vector(in)), in.flag());
    }

    public static void write(Aabb box, RecordWriter out) {
        write(box.min(), out);
        write(box.max(), out);
    }

    public static Aabb box(RecordReader in) {
        return new Aabb(vector(in), vector(in));
    }

    public static void write(Color color, RecordWriter out) {
        out.flag(color.hex() != null);
        if (color.hex() != null) {
            out.text(color.hex());
        } else {
            out.f64(color.red()).f64(color.green()).f64(color.blue()).f64(color.alpha());
        }
    }

    public static Color color(RecordReader in) {
        return in.flag() ? Color.ofHex(in.text()) : Color.linear(in.f64(), in.f64(), in.f64(), in.f64());
    }

    public static void write(Display display, RecordWriter out) {
        out.text(display.up().name());
        if (display.background().showsEnvironment()) {
            out.flag(true).text(Background.ENVIRONMENT_NAME);
        } else {
            write(display.background().color(), out);
        }
        out.text(display.toneMapping().name()).f64(display.exposure()).flag(display.shadows());
        optional(display.environment(), out, pinned -> out.text(pinned.asset()).text(pinned.hash()));
        optional(display.environmentIntensity(), out, out::f64);
        out.flag(display.occlusion());
    }

    /** With no {@code contents}, an environment is only named. */
    public static Display display(RecordReader in, @Nullable Contents contents) {
        return new Display(
                UpAxis.valueOf(in.text()),
                background(in),
                Display.ToneMapping.valueOf(in.text()),
                in.f64(),
                in.flag(),
                optional(in, () -> environment(in.text(), in.text(), contents)),
                optional(in, in::f64),
                in.flag());
    }

    /** A colour, or a name in the place of its hex code. */
    private static Background background(RecordReader in) {
        if (!in.flag()) {
            return Background.of(Color.linear(in.f64(), in.f64(), in.f64(), in.f64()));
        }
        String text = in.text();
        return text.equals(Background.ENVIRONMENT_NAME) ? Background.ENVIRONMENT : Background.of(Color.ofHex(text));
    }

    private static Display.AssetEnvironment environment(String asset, String hash, @Nullable Contents contents) {
        return new Display.AssetEnvironment(asset, hash, contents == null ? null : contents.environment(hash));
    }

    public static void write(SceneClock clock, RecordWriter out) {
        out.f64(clock.time()).f64(clock.speed());
        Instant since = clock.since();
        out.count(since.getEpochSecond()).count(since.getNano());
    }

    public static void write(SceneClock.Span span, RecordWriter out) {
        optional(span.start(), out, out::f64);
        optional(span.end(), out, out::f64);
    }

    public static SceneClock.Span span(RecordReader in) {
        return new SceneClock.Span(optional(in, in::f64), optional(in, in::f64));
    }

    public static SceneClock clock(RecordReader in) {
        return new SceneClock(in.f64(), in.f64(), Instant.ofEpochSecond(in.longCount(), in.count()));
    }

    public static void write(Shape shape, RecordWriter out) {
        out.text(shape.kind().name()).count(shape.dimensions().size());
        shape.dimensions()
                .forEach((name, values) -> values.forEach(out.text(name).count(values.size())::f64));
    }

    public static Shape shape(RecordReader in) {
        ShapeKind kind = ShapeKind.valueOf(in.text());
        Map<String, List<Double>> dimensions = new HashMap<>();
        for (int left = in.count(); left > 0; left--) {
            dimensions.put(in.text(), Stream.generate(in::f64).limit(in.count()).toList());
        }
        return new Shape(kind, dimensions);
    }

    public static void write(Playback playback, RecordWriter out) {
        optional(playback.name(), out.count(playback.clip()), out::text);
        out.text(playback.repeat().name()).f64(playback.speed()).f64(playback.phase());
    }

    public static Playback playback(RecordReader in) {
        return new Playback(in.count(), optional(in, in::text), Repeat.valueOf(in.text()), in.f64(), in.f64());
    }
}
