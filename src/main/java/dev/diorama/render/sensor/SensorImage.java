package dev.diorama.render.sensor;

import dev.diorama.guard.Memory;
import dev.diorama.render.gpu.Batches;
import dev.diorama.render.gpu.Tile;
import dev.diorama.render.png.PngEncoder;
import dev.diorama.view.list.DrawItems;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** What lies at the centre of each pixel: how deep, and which node. Pixels count from the top left, row by row. */
public final class SensorImage {
    private static final int MOST_MILLIMETRES = 0xFFFF;

    private final int width;
    private final int height;
    private final float[] depths;

    /** While it is drawn, these number instances, and not nodes. */
    private final int[] numbers;

    private List<String> nodes = List.of();

    public SensorImage(int width, int height) {
        Memory.reserve(
                (long) width * height * 2 * Float.BYTES, "Depths and ids of " + width + " × " + height + " pixels");
        this.width = width;
        this.height = height;
        this.depths = new float[Math.multiplyExact(width, height)];
        this.numbers = new int[depths.length];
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

    void set(Tile tile, IntBuffer bottomUp) {
        for (int y = tile.y(); y < tile.y() + tile.height(); y++) {
            int first = (height - 1 - y) * width + tile.x();
            for (int at = first; at < first + tile.width(); at++) {
                depths[at] = Float.intBitsToFloat(bottomUp.get());
                numbers[at] = bottomUp.get();
            }
        }
    }

    /** Turns the numbers of instances into those of nodes. */
    public void identify(DrawItems items, Batches batches) {
        BitSet shown = new BitSet();
        IntStream.of(numbers).forEach(shown::set);
        Map<Integer, String> nodeOfInstance = new HashMap<>();
        for (Batches.Batch batch : batches.calls()) {
            for (int i = 0; i < batch.items().size(); i++) {
                if (shown.get(batch.first() + i + 1)) {
                    nodeOfInstance.put(
                            batch.first() + i + 1, items.node(batch.items().getInt(i)));
                }
            }
        }
        nodes = List.copyOf(new TreeSet<>(nodeOfInstance.values()));
        int[] renumbered = new int[shown.length()];
        nodeOfInstance.forEach((instance, node) -> renumbered[instance] = 1 + Collections.binarySearch(nodes, node));
        Arrays.setAll(numbers, at -> renumbered[numbers[at]]);
    }
}
