package dev.diorama.model.assimp;

import dev.diorama.geometry.math.UpAxis;
import dev.diorama.guard.isolation.Isolation;
import dev.diorama.model.Loading;
import dev.diorama.model.Model;
import dev.diorama.model.ModelFormat;
import dev.diorama.model.SideFiles;
import dev.diorama.model.gltf.GltfReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Has {@link AssimpJob} turn a file into GLB, and reads that. */
public final class AssimpReader {
    private static final int GLB_LENGTH_AT = 8;

    private AssimpReader() {}

    @SuppressWarnings("EnumOrdinal") // The child process runs the same jar.
    public static Model read(byte[] bytes, Dialect dialect, ModelFormat format, SideFiles files, Loading loading) {
        byte[] output = Isolation.run(
                AssimpJob.class,
                dialect.subject,
                ByteBuffer.wrap(bytes),
                loading.limits(),
                dialect.ordinal(),
                loading.edition().ordinal());
        loading.count(output.length);
        int end = ByteBuffer.wrap(output).order(ByteOrder.LITTLE_ENDIAN).getInt(GLB_LENGTH_AT);
        List<String> lines = new String(output, end, output.length - end, StandardCharsets.UTF_8)
                .lines()
                .toList();
        lines.stream().skip(1).forEach(loading::warn);
        return GltfReader.read(output, format, UpAxis.valueOf(lines.get(0)), files, loading);
    }
}
