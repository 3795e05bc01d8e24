package dev.diorama.model.export;

import dev.diorama.animation.Curve;
import dev.diorama.animation.Repeat;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns motions into plain curves over a timeline, since glTF has no speeds, phases, repeats or spins. */
final class Unrolling {
    private static final int STEPS_PER_BEND = 8;
    private static final double PLAIN_SPIN_STEP_DEG = 90;
    private static final double MIXED_SPIN_STEP_DEG = 10;

    /** A key is sampled this share of an interval to either side, to find whether the value jumps there. */
    private static final double BESIDE = 1e-9;

    private static final double JUMP = 1e-6;

    private final Timeline timeline;
    private final Set<String> warnings;
    private final Map<Driver, Curve> known = new HashMap<>();

    Unrolling(Timeline timeline, Set<String> warnings) {
        this.timeline = timeline;
        this.warnings = warnings;
    }

    List<Curve> curves(Motions motions) {
        List<Curve> curves = new ArrayList<>();
        if (timeline.isEmpty()) {
            return curves;
        }
        boolean spins = !motions.spins().isEmpty();
        motions.drivers().forEach((path, driver) -> {
            if (path != Curve.Path.ROTATION || !spins) {
                curves.add(known.computeIfAbsent(driver, this::curve));
            }
        });
        if (spins) {
            Driver keyed = motions.drivers().get(Curve.Path.ROTATION);
            double step = keyed == null && motions.spins().size() == 1 ? PLAIN_SPIN_STEP_DEG : MIXED_SPIN_STEP_DEG;
            curves.add(sampled(
                    Curve.Path.ROTATION,
                    motions::rotationAt,
                    keyed,
                    keyed == null ? 1 : STEPS_PER_BEND,
                    motions.degreesPerSecond().sum() / step));
        }
        return curves;
    }

    private Curve curve(Driver driver) {
        Curve.Interpolation kind = driver.curve().interpolation();
        boolean bends = kind == Curve.Interpolation.CUBIC || kind == Curve.Interpolation.HERMITE;
        return keepsItsKeys(driver)
                ? retimed(driver)
                : sampled(driver.curve().path(), driver::at, driver, bends ? STEPS_PER_BEND : 1, 0);
    }

    private boolean keepsItsKeys(Driver driver) {
        if (driver.speed() <= 0
                || driver.sceneTime(driver.curve().start()) < timeline.start()
                || driver.sceneTime(driver.curve().end()) > timeline.end()) {
            return false;
        }
        return driver.repeat() == Repeat.CLAMP
                || (driver.sceneTime(driver.start()) == timeline.start()
                        && driver.sceneTime(driver.end()) == timeline.end());
    }

    private Curve retimed(Driver driver) {
        Curve curve = driver.curve().withTangents();
        double[] times = Curves.copy(curve.times());
        double[] values = Curves.copy(curve.values());
        Arrays.setAll(times, key -> driver.sceneTime(times[key]) - timeline.start());
        Arrays.setAll(values, i -> Curves.isTangent(curve, i) ? values[i] * driver.speed() : values[i]);
        return new Curve(curve.path(), curve.interpolation(), times, values);
    }

    /** A linear curve with the driver's keys, and between two of them {@code steps} at least. */
    private Curve sampled(
            Curve.Path path,
            DoubleFunction<double[]> motion,
            @Nullable Driver driver,
            int steps,
            double stepsPerSecond) {
        long most = timeline.keysPerCurve()
                + (driver == null ? 0 : 2L * steps * (driver.curve().times().limit() + 2));
        double[] corners = corners(driver, most);
        DoubleArrayList times = new DoubleArrayList();
        DoubleArrayList values = new DoubleArrayList();
        double[] arrival = null;
        for (int i = 1; i < corners.length; i++) {
            double span = corners[i] - corners[i - 1];
            double beside = Math.min(span / 4, Math.max(span * BESIDE, 4 * Math.ulp(corners[i])));
            double count = Math.max(steps, Math.ceil(span * stepsPerSecond - 1e-9));
            for (long step = 0; step <= count; step++) {
                if (times.size() > 2 * most) {
                    warnings.add("A motion repeats too often for the animation's length, and stops early.");
                    return new Curve(path, Curve.Interpolation.LINEAR, times.toDoubleArray(), values.toDoubleArray());
                }
                double time = corners[i - 1] + span * step / count;
                double[] value = motion.apply(time + (step == 0 ? beside : step == count ? -beside : 0));
                if (step == 0 && arrival != null) {
                    if (!jumps(arrival, value)) {
                        continue;
                    }
                    int last = times.size() - 1;
                    times.set(last, Math.nextDown((float) times.getDouble(last)));
                }
                times.add(time - timeline.start());
                values.addElements(values.size(), value);
                arrival = value;
            }
        }
        return new Curve(path, Curve.Interpolation.LINEAR, times.toDoubleArray(), values.toDoubleArray());
    }

    /** The timeline's ends, and the scene times between them at which the driver passes a key. */
    private double[] corners(@Nullable Driver driver, long most) {
        DoubleList keys = new DoubleArrayList();
        if (driver != null) {
            driver.addKeyTimes(timeline.start(), timeline.end(), 4 * most, keys);
        }
        keys.sort(null);
        // One key may come out twice, a rounding error apart.
        double same = 1e-9 * timeline.length();
        DoubleArrayList corners = DoubleArrayList.of(timeline.start());
        keys.forEach(time -> {
            if (time > corners.topDouble() + same && time < timeline.end() - same) {
                corners.add(time);
            }
        });
        corners.add(timeline.end());
        return corners.toDoubleArray();
    }

    private static boolean jumps(double[] from, double[] to) {
        return IntStream.range(0, from.length).anyMatch(i -> Math.abs(to[i] - from[i]) > JUMP);
    }
}
