package dev.diorama.web.wire.sensor;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** A zip of arrays and other files, which {@code numpy.load} also opens. */
public final class ArrayZip {
    /** Equal answers are equal bytes, as their ETag says. */
    private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private static final int BUFFER_BYTES = 1 << 16;

    /** Writes the same bytes each time. */
    @FunctionalInterface
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final Map<ZipEntry, Content> files = new LinkedHashMap<>();

    ArrayZip() {}

    void add(String name, boolean compressed, Content content) {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(FIXED_TIME);
        if (!compressed) {
            // A stored file's size and checksum come before it.
            Tally tally = new Tally();
            try {
                content.writeTo(tally);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            entry.setMethod(ZipEntry.STORED);
            entry.setSize(tally.size);
            entry.setCrc(tally.checksum.getValue());
        }
        files.put(entry, content);
    }

    /** Known beforehand if nothing is compressed, and the zip is too small to need Zip64's records. */
    public OptionalLong length() {
        long length = ZipFile.ENDHDR;
        for (ZipEntry entry : files.keySet()) {
            length += ZipFile.LOCHDR + ZipFile.CENHDR + 2L * entry.getName().length() + entry.getSize();
            if (entry.getMethod() != ZipEntry.STORED || length > Integer.MAX_VALUE) {
                return OptionalLong.empty();
            }
        }
        return OptionalLong.of(length);
    }

    /** Closes the stream. */
    public void writeTo(OutputStream out) throws IOException {
        // The deflater hands its output on in pieces of 512 bytes.
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(out, BUFFER_BYTES))) {
            zip.setLevel(Deflater.BEST_SPEED);
            for (Map.Entry<ZipEntry, Content> file : files.entrySet()) {
                zip.putNextEntry(file.getKey());
                file.getValue().writeTo(zip);
            }
        }
    }

    /** From the numbers in an array of ids to the nodes that they stand for. */
    static Map<Integer, String> legend(List<String> nodes) {
        Map<Integer, String> legend = new LinkedHashMap<>();
        nodes.forEach(node -> legend.put(legend.size() + 1, node));
        return legend;
    }

    private static final class Tally extends OutputStream {
        private final CRC32 checksum = new CRC32();
        private long size;

        @Override
        public void write(int value) {
            checksum.update(value);
            size++;
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
            checksum.update(bytes, from, length);
            size += length;
        }
    }
}
