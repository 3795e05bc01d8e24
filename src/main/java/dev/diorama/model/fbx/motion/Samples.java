package dev.diorama.model.fbx.motion;

import dev.diorama.animation.Curve;
import dev.diorama.model.Loading;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Linear keys that follow a value of an animation: the file's own keys, and more where a line would stray from it. */
public final class Samples<T> {
    /** Says whether {@code actual} is what linear keys give at {@code share} of the way between two values. */
    public interface Fit<T> {
        boolean holds(T from, T to, double share, T actual);
    }

    /** Keys on every frame are a baked animation, which means nothing between them. */
    private static final double LONGEST_FRAME = 1 / 23.0;

    private static final double SHORTEST_SPAN = 0.002;

    /** Uneven, so that whole turns cannot pass for standing still. */
    private static final double[] PROBES = {0.5, 0.2113, 0.7887};

    private static final int BYTES_PER_KEY = 40;

    private final FbxStack stack;
    private final Function<FbxValues, T> value;
    private final long bytesPerValue;
    private final Fit<T> fit;
    private final Loading loading;
    private final DoubleArrayList times = new DoubleArrayList();
    private final List<T> values = new ArrayList<>();

    public Samples(
            FbxStack stack,
            double[] breaks,
            double framesPerSecond,
            Function<FbxValues, T> value,
            long bytesPerValue,
            Fit<T> fit,
            Loading loading) {
        this.stack = stack;
        this.value = value;
        this.bytesPerValue = bytesPerValue;
        this.fit = fit;
        this.loading = loading;
        double frame = Math.min(1.01 / framesPerSecond, LONGEST_FRAME);
        T before = at(breaks[0]);
        add(breaks[0], before);
        for (int i = 1; i < breaks.length; i++) {
            T after = at(breaks[i]);
            if (breaks[i] - breaks[i - 1] > frame) {
                refine(breaks[i - 1], before, breaks[i], after);
            }
            add(breaks[i], after);
            before = after;
        }
    }

    public List<T> values() {
        return values;
    }

    /** Its times count from the animation's start. */
    public Curve curve(Curve.Path path, Function<T, double[]> numbers) {
        DoubleArrayList all = new DoubleArrayList();
        values.forEach(each -> all.addElements(all.size(), numbers.apply(each)));
        return new Curve(path, Curve.Interpolation.LINEAR, times.toDoubleArray(), all.toDoubleArray());
    }

    private void refine(double start, T from, double end, T to) {
        // Times end up as floats.
        if (end - start < Math.max(SHORTEST_SPAN, 4.0 * Math.ulp((float) (Math.abs(end) + Math.abs(stack.start()))))) {
            return;
        }
        for (double share : PROBES) {
            if (!fit.holds(from, to, share, at(start + share * (end - start)))) {
                double half = (start + end) / 2;
                T middle = at(half);
                refine(start, from, half, middle);
                add(half, middle);
                refine(half, middle, end, to);
                return;
            }
        }
    }

    private T at(double time) {
        return value.apply(stack.at(time));
    }

    private void add(double time, T sample) {
        float since = (float) (time - stack.start());
        if (times.isEmpty() || since > times.topDouble()) {
            loading.reserve(BYTES_PER_KEY + bytesPerValue);
            times.add(since);
            values.add(sample);
        } else {
            values.set(values.size() - 1, sample);
        }
    }
}
