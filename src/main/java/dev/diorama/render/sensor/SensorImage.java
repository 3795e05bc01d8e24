package dev.diorama.render.sensor;

import static java.util.Objects.requireNonNull;

import dev.diorama.geometry.array.NumberArrays;
import dev.diorama.guard.Memory;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.Tile;
import dev.diorama.render.lens.Sampling;
import dev.diorama.render.lens.Warp;
import dev.diorama.render.png.PngEncoder;
import dev.diorama.view.list.DrawItems;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What lies at the centre of each pixel: how deep, and which node. Pixels count from the top left, row by row. */
public final class SensorImage {
    private static final int MOST_MILLIMETRES = 0xFFFF;
    private static final double STEEPEST = 0.25;

    private final int width;
    private final int height;
    private final float[] depths;

    /** While it is drawn, these number instances, and not nodes. */
    private final int[] numbers;

    private final float @Nullable [] normals;

    private List<String> nodes = List.of();

    SensorImage(int width, int height, boolean withNormals) {
        reserve(width, height, withNormals);
        this.width = width;
        this.height = height;
        this.depths = new float[Math.multiplyExact(width, height)];
        this.numbers = new int[depths.length];
        this.normals = withNormals ? new float[Math.multiplyExact(3, depths.length)] : null;
    }

    /** Charges it to this thread's work. What the thread that drew it reserved has ended with the drawing. */
    public void takeOver() {
        reserve(width, height, normals != null);
    }

    private static void reserve(int width, int height, boolean withNormals) {
        Memory.reserve(
                (long) width * height * (withNormals ? 5 : 2) * Float.BYTES,
                "Depths and ids of " + width + " × " + height + " pixels");
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** Metres along the optical axis; 0 for the background. */
    public FloatBuffer depths() {
        return FloatBuffer.wrap(depths).asReadOnlyBuffer();
    }

    /** 0 for the background, or else 1 more than the node's place in {@link #nodes}. */
    public IntBuffer numbers() {
        return IntBuffer.wrap(numbers).asReadOnlyBuffer();
    }

    /** Three numbers a pixel, in OpenCV's camera axes; zeros for the background. Null unless they were asked for. */
    public @Nullable FloatBuffer normals() {
        return NumberArrays.readOnly(normals);
    }

    /** The pixels of each of the {@link #nodes}. */
    public Areas areas() {
        Areas areas = new Areas(nodes.size(), width);
        for (int pixel = 0; pixel < numbers.length; pixel++) {
            if (numbers[pixel] != 0) {
                areas.add(numbers[pixel] - 1, pixel);
            }
        }
        return areas;
    }

    /** The ids of the nodes that show, sorted, so that one revision and view always get the same numbers. */
    public List<String> nodes() {
        return nodes;
    }

    /** 16-bit millimetres. What they cannot hold is 0, as it is for a depth camera that is out of range. */
    public byte[] depthPng() {
        return new PngEncoder(width, height, PngEncoder.Format.GREY_16).encode((y, row) -> {
            ByteBuffer out = ByteBuffer.wrap(row);
            for (int at = y * width; at < (y + 1) * width; at++) {
                long millimetres = depths[at] > 0 ? Math.max(1, Math.round(depths[at] * 1000.0)) : 0;
                out.putShort((short) (millimetres > MOST_MILLIMETRES ? 0 : millimetres));
            }
        });
    }

    /** Each number as red + 256 · green + 65536 · blue, with ASCII text in a chunk called "nodes". */
    public byte[] idsPng(byte[] legend) {
        return new PngEncoder(width, height, PngEncoder.Format.RGB_NUMBERS)
                .withText("nodes", legend)
                .encode((y, row) -> {
                    for (int at = 0; at < row.length; at++) {
                        row[at] = (byte) (numbers[y * width + at / 3] >> (Byte.SIZE * (at % 3)));
                    }
                });
    }

    /** Takes a tile's depths and instances. */
    void setValues(Tile tile, Sampling sampling, IntBuffer values) {
        sampling.forEachIn(tile, (sample, pixel) -> {
            depths[pixel] = Float.intBitsToFloat(values.get(2 * sample));
            numbers[pixel] = values.get(2 * sample + 1);
        });
    }

    void setNormals(Tile tile, Sampling sampling, FloatBuffer values) {
        float[] dest = requireNonNull(normals);
        sampling.forEachIn(tile, (sample, pixel) -> {
            for (int axis = 0; axis < 3 && numbers[pixel] != 0; axis++) {
                dest[3 * pixel + axis] = values.get(4 * sample + axis);
            }
        });
    }

    /** Takes each depth from the centre of the drawn pixel to the lens's own ray, along the plane of its triangle. */
    void slideDepths(Tile tile, Warp warp, FloatBuffer slopes) {
        warp.forEachIn(tile, (sample, pixel) -> {
            double change = slopes.get(2 * sample) * warp.rightOfSample(pixel)
                    + slopes.get(2 * sample + 1) * warp.aboveSample(pixel);
            // On a sliver or at the horizon, the slopes mean nothing.
            if (Math.abs(change) < STEEPEST) {
                depths[pixel] = (float) (depths[pixel] / (1 + change));
            }
        });
    }

    /** Turns the numbers of instances into those of the ids that {@code objectOf} gives their nodes. */
    public void identify(DrawItems items, Batches batches, Function<String, @Nullable String> objectOf) {
        boolean[] shown = new boolean[1 + items.size()];
        for (int number : numbers) {
            shown[number] = true;
        }
        Map<Integer, String> nodeOfInstance = new HashMap<>();
        for (Batches.Batch batch : batches.calls()) {
            for (int i = 0; i < batch.items().size(); i++) {
                int instance = batch.first() + i + 1;
                String object = shown[instance]
                        ? objectOf.apply(items.node(batch.items().getInt(i)))
                        : null;
                if (object != null) {
                    nodeOfInstance.put(instance, object);
                }
            }
        }
        nodes = List.copyOf(new TreeSet<>(nodeOfInstance.values()));
        int[] renumbered = new int[shown.length];
        nodeOfInstance.forEach((instance, node) -> renumbered[instance] = 1 + Collections.binarySearch(nodes, node));
        for (int at = 0; at < numbers.length; at++) {
            numbers[at] = renumbered[numbers[at]];
        }
    }
}
