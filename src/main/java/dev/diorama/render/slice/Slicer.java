package dev.diorama.render.slice;

import java.nio.FloatBuffer;
import java.util.function.Consumer;
import org.joml.Matrix4dc;
import org.jspecify.annotations.Nullable;

/**
 * Cuts draw calls, between items, between the primitives of one or between rows of pixels, so that the work between two ends of a slice is
 * bounded. GL cannot take back what it was handed, and one call can hold minutes of work. The order of all primitives
 * stays, and with it every pixel. It makes no GL call.
 */
public final class Slicer {
    /** A picture's first slice is this many times as large. Each further one costs a pass over the framebuffer. */
    public static final int FIRST_SLICE = 5;

    /** Rows of the viewport. */
    public record Band(int bottom, int width, int height) {}

    /** Draws a range of primitives for a range of instances, only within the band if there is one. */
    @FunctionalInterface
    public interface Call {
        void draw(int firstInstance, int instances, int firstPrimitive, int primitives, @Nullable Band band);
    }

    /**
     * The attributes of a picture's items.
     *
     * @param stride the floats of an item, which start with the three rows of its matrix
     * @param strokeAt which of them is the size of its points or lines
     */
    public record Items(FloatBuffer floats, int stride, int strokeAt, double pixelRatio) {
        double stroke(int item) {
            return pixelRatio * floats.get(item * stride + strokeAt);
        }
    }

    private final Coverage coverage = new Coverage();
    private final Items items;
    private final double slicePixels;
    private final Runnable endSlice;
    private double room;
    private int width;
    private int height;

    /** Serves one picture. {@code endSlice} may throw, to give it up. */
    public Slicer(Items items, double slicePixels, Runnable endSlice) {
        this.items = items;
        this.slicePixels = slicePixels;
        this.endSlice = endSlice;
        this.room = FIRST_SLICE * slicePixels;
    }

    /** The pass that the next calls belong to. */
    public void setView(Matrix4dc toClip, int width, int height) {
        coverage.setView(toClip, width, height);
        this.width = width;
        this.height = height;
    }

    /** Draws {@code count} items from {@code first}. Each of their pixels costs as much as {@code weight} usual ones. */
    public void draw(Workload load, int first, int count, double weight, Call call) {
        double[] runCosts = new double[load.runs().count()];
        int primitives = load.runs().primitives();
        Pending whole = new Pending(first, (from, n) -> call.draw(from, n, 0, primitives, null));
        for (int item = first; item < first + count; item++) {
            coverage.setItem(items.floats, item * items.stride, load.origin());
            double stroke = items.stroke(item);
            double cost = 0;
            for (int run = 0; run < runCosts.length; run++) {
                runCosts[run] = weight * load.ofRun(coverage, run, stroke);
                cost += runCosts[run];
            }
            if (cost <= slicePixels) {
                whole.add(item, cost);
                continue;
            }
            whole.drawUpTo(item);
            drawInParts(load, runCosts, weight, item, call);
            whole.from = item + 1;
        }
        whole.drawUpTo(first + count);
    }

    private void drawInParts(Workload load, double[] runCosts, double weight, int instance, Call call) {
        double stroke = items.stroke(instance);
        Runs runs = load.runs();
        Pending parts = new Pending(0, (from, n) -> call.draw(instance, 1, from, n, null));
        for (int run = 0; run < runCosts.length; run++) {
            if (runCosts[run] <= slicePixels) {
                parts.add(runs.start(run), runCosts[run]);
                continue;
            }
            for (int primitive = runs.start(run); primitive < runs.end(run); primitive++) {
                double cost = weight * load.ofPrimitive(coverage, primitive, stroke);
                if (cost <= slicePixels) {
                    parts.add(primitive, cost);
                    continue;
                }
                parts.drawUpTo(primitive);
                // Under very many lights, one triangle can be more than a slice.
                int alone = primitive;
                drawViewport(weight, band -> call.draw(instance, 1, alone, 1, band));
                parts.from = primitive + 1;
            }
        }
        parts.drawUpTo(runs.primitives());
    }

    /** Draws what may cover the whole viewport once. */
    public void drawViewport(double weight, Consumer<Band> call) {
        int rows = (int) Math.max(1, slicePixels / weight / width);
        Pending bands = new Pending(0, (from, n) -> call.accept(new Band(from, width, n)));
        for (int row = 0; row < height; row += rows) {
            bands.add(row, weight * width * Math.min(rows, height - row));
        }
        bands.drawUpTo(height);
    }

    private interface Range {
        void draw(int from, int count);
    }

    /** Items or primitives that belong to the current slice, and are not drawn yet. */
    private final class Pending {
        private final Range range;
        private int from;

        Pending(int from, Range range) {
            this.from = from;
            this.range = range;
        }

        /** Takes in what starts {@code at}, in a new slice if this one has no room for it. */
        void add(int at, double cost) {
            if (cost > room) {
                drawUpTo(at);
                endSlice.run();
                room = slicePixels;
            }
            room -= cost;
        }

        void drawUpTo(int end) {
            if (end > from) {
                range.draw(from, end - from);
            }
            from = end;
        }
    }
}
