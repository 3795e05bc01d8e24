package dev.diorama.model.tiles.tiles3d;

import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshMode;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.material.SrgbBytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Reads the points of a {@code pnts}. Their normals are of no use to eye-dome shading. */
final class Pnts {
    private static final double QUANTIZED_STEPS = 65535;
    private static final int BYTES_A_POINT = 3 * Double.BYTES + 4 * Float.BYTES + Integer.BYTES;

    private Pnts() {}

    static Mesh read(FeatureTable table, Consumer<String> warn) {
        Value extensions = table.json.get("extensions");
        if (extensions != null && extensions.mentions("3DTILES_draco_point_compression")) {
            throw Refusal.invalid("The points need '3DTILES_draco_point_compression', which cannot be read.");
        }
        int count = table.count("POINTS_LENGTH");
        double[] positions = positions(table, count);
        return MeshSource.builder()
                .mode(MeshMode.POINTS)
                .positions(positions)
                .colors(colors(table, count, warn))
                .buildWithoutLostPoints()
                .mesh();
    }

    private static double[] positions(FeatureTable table, int count) {
        ByteBuffer floats = table.column("POSITION", 3L * Float.BYTES * count);
        ByteBuffer steps = table.column("POSITION_QUANTIZED", 3L * Short.BYTES * count);
        if (floats == null && steps == null) {
            throw Refusal.invalid("The points have neither POSITION nor POSITION_QUANTIZED.");
        }
        Memory.reserve((long) BYTES_A_POINT * count, "Reading a tile");
        double[] positions = new double[3 * count];
        if (floats != null) {
            Arrays.setAll(positions, i -> floats.getFloat(i * Float.BYTES));
        } else if (steps != null) {
            table.json.required("QUANTIZED_VOLUME_SCALE");
            Vector3d scale = table.vector("QUANTIZED_VOLUME_SCALE");
            Vector3d offset = table.vector("QUANTIZED_VOLUME_OFFSET");
            Arrays.setAll(
                    positions,
                    i -> steps.getChar(i * Short.BYTES) * scale.get(i % 3) / QUANTIZED_STEPS + offset.get(i % 3));
        }
        return positions;
    }

    private static float @Nullable [] colors(FeatureTable table, int count, Consumer<String> warn) {
        ByteBuffer rgba = table.column("RGBA", 4L * count);
        ByteBuffer rgb = table.column("RGB", 3L * count);
        ByteBuffer packed = table.column("RGB565", 2L * count);
        Value constant = table.json.get("CONSTANT_RGBA");
        IntBinaryOperator channel;
        if (rgba != null) {
            channel = (point, index) -> rgba.get(4 * point + index) & 0xFF;
        } else if (rgb != null) {
            channel = (point, index) -> index == 3 ? 0xFF : rgb.get(3 * point + index);
        } else if (packed != null) {
            channel = (point, index) -> of565(packed.getChar(2 * point), index);
        } else if (constant != null) {
            double[] same = constant.numbers(4);
            channel = (point, index) -> (int) same[index];
        } else {
            return null;
        }
        if (IntStream.range(0, count).anyMatch(point -> channel.applyAsInt(point, 3) < 0xFF)) {
            warn.accept("Translucent points are drawn opaque.");
        }
        byte[] codes = new byte[4 * count];
        for (int i = 0; i < codes.length; i++) {
            codes[i] = (byte) (i % 4 == 3 ? 0xFF : channel.applyAsInt(i / 4, i % 4));
        }
        float[] colors = new float[codes.length];
        SrgbBytes.decode(codes, 0, colors);
        return colors;
    }

    private static int of565(int color, int channel) {
        return switch (channel) {
            case 0 -> (color >> 11) * 0xFF / 0x1F;
            case 1 -> (color >> 5 & 0x3F) * 0xFF / 0x3F;
            case 2 -> (color & 0x1F) * 0xFF / 0x1F;
            default -> 0xFF;
        };
    }
}
