package dev.diorama.store.format;

import dev.diorama.animation.Controller;
import dev.diorama.animation.Curve;
import dev.diorama.animation.Playback;
import dev.diorama.animation.Repeat;
import dev.diorama.geometry.Mesh;
import dev.diorama.geometry.Particles;

/** The stored forms of controllers, playback and particles. */
final class StoredMotion {
    private static final int KEYFRAMES = 0;
    private static final int SPIN = 1;
    private static final int TRACK = 2;

    private StoredMotion() {}

    static void write(Controller controller, RecordWriter out) {
        if (controller.motion() instanceof Controller.Keyframes keys) {
            Curve curve = keys.curve();
            out.u8(KEYFRAMES)
                    .text(curve.path().name())
                    .text(curve.interpolation().name());
            StoredArrays.write(curve.times(), out);
            StoredArrays.write(curve.values(), out);
            out.text(keys.repeat().name());
        } else if (controller.motion() instanceof Controller.Spin spin) {
            Values.write(spin.axis(), out.u8(SPIN));
            out.f64(spin.degPerSecond());
        } else if (controller.motion() instanceof Controller.Track track) {
            out.u8(TRACK).text(track.target());
            Values.optional(track.up(), out, up -> Values.write(up, out));
            Values.optional(track.forward(), out, forward -> Values.write(forward, out));
        }
        out.f64(controller.speed()).f64(controller.phase());
    }

    static Controller controller(RecordReader in) {
        int kind = in.u8();
        Controller.Motion motion = switch (kind) {
            case KEYFRAMES ->
                new Controller.Keyframes(
                        new Curve(
                                Curve.Path.valueOf(in.text()),
                                Curve.Interpolation.valueOf(in.text()),
                                StoredArrays.doubles(in),
                                StoredArrays.doubles(in)),
                        Repeat.valueOf(in.text()));
            case SPIN -> new Controller.Spin(Values.vector(in), in.f64());
            case TRACK ->
                new Controller.Track(
                        in.text(),
                        Values.optional(in, () -> Values.vector(in)),
                        Values.optional(in, () -> Values.vector(in)));
            default -> throw new IllegalStateException("Unknown controller " + kind);
        };
        return new Controller(motion, in.f64(), in.f64());
    }

    static void write(Playback playback, RecordWriter out) {
        Values.optional(playback.name(), out.count(playback.clip()), out::text);
        out.text(playback.repeat().name()).f64(playback.speed()).f64(playback.phase());
    }

    static Playback playback(RecordReader in) {
        return new Playback(in.count(), Values.optional(in, in::text), Repeat.valueOf(in.text()), in.f64(), in.f64());
    }

    static void write(Particles particles, RecordWriter out) {
        PackedArrays.write(particles.mesh().positions(), out);
        PackedArrays.write(particles.sizes(), out);
        Values.optional(particles.mesh().colors(), out, colors -> PackedArrays.write(colors, out));
        Values.optional(particles.velocities(), out, velocities -> PackedArrays.write(velocities, out));
        Values.optional(particles.time(), out, out::f64);
        Values.optional(particles.lifetime(), out, out::f64);
    }

    static Particles particles(RecordReader in, boolean packed) {
        Mesh mesh = Particles.mesh(
                StoredArrays.doubles(in, packed),
                StoredArrays.floats(in, packed),
                Values.optional(in, () -> StoredArrays.floats(in, packed)),
                Values.optional(in, () -> StoredArrays.floats(in, packed)));
        return new Particles(mesh, Values.optional(in, in::f64), Values.optional(in, in::f64));
    }
}
