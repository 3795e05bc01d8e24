package dev.diorama.model.export;

import dev.diorama.animation.Curve;
import dev.diorama.geometry.math.Quat;
import java.nio.DoubleBuffer;
import java.util.Arrays;

/** Makes curves obey glTF's rules. */
final class Curves {
    private Curves() {}

    /** With times that rise as floats from 0 or later, unit rotations, and no spline of a single key. */
    static Curve legal(Curve given) {
        Curve curve = given.withTangents();
        double[] times = copy(curve.times());
        double[] values = copy(curve.values());
        for (int key = 0; key < times.length; key++) {
            times[key] = Math.max((float) times[key], key == 0 ? 0 : Math.nextUp((float) times[key - 1]));
        }
        if (times.length == 1) {
            return new Curve(curve.path(), Curve.Interpolation.LINEAR, times, curve.sample(0));
        }
        Arrays.setAll(values, i -> Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, values[i])));
        for (int at = 0; curve.path() == Curve.Path.ROTATION && at < values.length; at += 4) {
            if (!isTangent(curve, at)) {
                normalize(values, at);
            }
        }
        return new Curve(curve.path(), curve.interpolation(), times, values);
    }

    static boolean isTangent(Curve curve, int valueIndex) {
        return curve.interpolation() == Curve.Interpolation.HERMITE && valueIndex / curve.width() % 3 != 1;
    }

    static double[] copy(DoubleBuffer numbers) {
        double[] copy = new double[numbers.limit()];
        numbers.get(0, copy);
        return copy;
    }

    private static void normalize(double[] values, int at) {
        boolean isZero = Arrays.stream(values, at, at + 4).allMatch(value -> value == 0);
        Quat q = isZero ? Quat.IDENTITY : Quat.normalized(values[at], values[at + 1], values[at + 2], values[at + 3]);
        System.arraycopy(new double[] {q.x(), q.y(), q.z(), q.w()}, 0, values, at, 4);
    }
}
