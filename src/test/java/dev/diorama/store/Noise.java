package dev.diorama.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.material.TestImages;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import java.util.stream.Collectors;

/** Content that does not compress. */
final class Noise {
    private Noise() {}

    /** Of about four bytes a pixel. */
    static byte[] png(int side, long seed) {
        return TestImages.png(side, new Random(seed).ints((long) side * side).toArray());
    }

    static String points(int count, long seed) {
        return new Random(seed)
                .ints(3L * count, 0, 100_000)
                .mapToObj(i -> Double.toString(i / 1000.0))
                .collect(Collectors.joining(",", "{'mode':'points','positions':[", "]}"));
    }

    static ByteBuffer binaryPoints(int count, long seed) {
        ByteBuffer mesh = ByteBuffer.allocate(24 + 12 * count).order(ByteOrder.LITTLE_ENDIAN);
        mesh.put("DIOM".getBytes(UTF_8))
                .putInt(0)
                .putInt(0)
                .putInt(count)
                .putInt(0)
                .putInt(-1);
        new Random(seed).doubles(3L * count).forEach(coordinate -> mesh.putFloat((float) coordinate));
        return mesh;
    }
}
