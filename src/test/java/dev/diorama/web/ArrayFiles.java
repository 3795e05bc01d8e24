package dev.diorama.web;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A zip of NumPy's arrays and other files. */
public final class ArrayFiles {
    final Map<String, byte[]> files = new LinkedHashMap<>();

    public ArrayFiles(Answer answer) {
        try (ZipInputStream zip =
                new ZipInputStream(new ByteArrayInputStream(answer.ok().bytes()))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                files.put(entry.getName(), zip.readAllBytes());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    JsonNode json(String name) {
        return JsonMapper.shared().readTree(files.get(name));
    }

    public FloatBuffer floats(String name, int... shape) {
        return array(name, "<f4", shape).asFloatBuffer();
    }

    IntBuffer ints(String name, int... shape) {
        return array(name, "<u4", shape).asIntBuffer();
    }

    ByteBuffer bytes(String name, int... shape) {
        return array(name, "|u1", shape);
    }

    private ByteBuffer array(String name, String type, int[] shape) {
        ByteBuffer file = ByteBuffer.wrap(files.get(name)).order(ByteOrder.LITTLE_ENDIAN);
        int start = 10 + file.getShort(8);
        assertThat(file.array())
                .startsWith(0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0)
                .hasSize(start + IntStream.of(shape).reduce(type.charAt(2) - '0', (a, b) -> a * b));
        assertThat(start % 64).isZero();
        assertThat(new String(file.array(), 10, start - 10, US_ASCII))
                .contains(
                        "'descr': '" + type + "'",
                        "'fortran_order': False",
                        "'shape': " + Arrays.toString(shape).replace('[', '(').replace(']', ')'))
                .endsWith("\n");
        return file.position(start).slice().order(ByteOrder.LITTLE_ENDIAN);
    }
}
