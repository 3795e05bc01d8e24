package dev.diorama.model.export;

import dev.diorama.animation.Curve;
import dev.diorama.animation.Repeat;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.nio.DoubleBuffer;

/** A curve as a function of scene time: at speed·t + phase, folded into the span from {@code start} to {@code end}. */
record Driver(Curve curve, Repeat repeat, double start, double end, double speed, double phase) {
    double[] at(double time) {
        return curve.sample(repeat.fold(speed * time + phase, start, end));
    }

    boolean moves() {
        return speed != 0 && end > start;
    }

    boolean repeats() {
        return moves() && repeat != Repeat.CLAMP;
    }

    /** In scene time. */
    double period() {
        return ownPeriod() / Math.abs(speed);
    }

    double sceneTime(double ownTime) {
        return (ownTime - phase) / speed;
    }

    /** Adds the scene times between two others at which a key or an end of the span is passed, up to about {@code most}. */
    void addKeyTimes(double from, double to, long most, DoubleList times) {
        if (!moves()) {
            return;
        }
        double first = repeats() ? Math.floor((speed * from + phase - start) / ownPeriod()) : 0;
        long passes = repeats() ? (long) Math.ceil((to - from) / period()) + 1 : 1;
        DoubleBuffer keys = curve.times();
        for (long pass = 0; pass < Math.min(passes, 2 + most / keys.limit()); pass++) {
            double begin = start + (first + Math.signum(speed) * pass) * ownPeriod();
            for (int key = -2; key < keys.limit(); key++) {
                double into = (key == -2 ? start : key == -1 ? end : Math.max(start, keys.get(key))) - start;
                times.add(sceneTime(begin + into));
                if (repeat == Repeat.CYCLE) {
                    times.add(sceneTime(begin + ownPeriod() - into));
                }
            }
        }
    }

    private double ownPeriod() {
        return (end - start) * (repeat == Repeat.CYCLE ? 2 : 1);
    }
}
