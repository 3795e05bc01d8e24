package dev.diorama.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds small zips. */
public final class TestZip {
    private final Map<String, byte[]> files = new LinkedHashMap<>();

    public TestZip with(String path, byte[] content) {
        files.put(path, content);
        return this;
    }

    public TestZip with(String path, String text) {
        return with(path, text.getBytes(UTF_8));
    }

    public byte[] bytes() {
        return bytes(UTF_8);
    }

    /** With the names in an encoding that the zip does not state, unless it is UTF-8. */
    byte[] bytes(Charset names) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes, names)) {
            zip.setLevel(Deflater.BEST_SPEED);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setTimeLocal(LocalDateTime.of(2020, 1, 1, 0, 0));
                zip.putNextEntry(entry);
                zip.write(file.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
