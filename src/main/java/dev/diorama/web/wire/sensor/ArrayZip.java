package dev.diorama.web.wire.sensor;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A zip of arrays and other files, which {@code numpy.load} also opens. Closing it closes its stream. */
final class ArrayZip implements AutoCloseable {
    /** Equal answers are equal bytes, as their ETag says. */
    private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private static final int BUFFER_BYTES = 1 << 16;

    private final ZipOutputStream zip;

    ArrayZip(OutputStream out) {
        // The deflater hands its output on in pieces of 512 bytes.
        zip = new ZipOutputStream(new BufferedOutputStream(out, BUFFER_BYTES));
    }

    /** Starts a file, and returns the stream to write it to, which is not to be closed. */
    OutputStream begin(String name, boolean compressed) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(FIXED_TIME);
        zip.putNextEntry(entry);
        zip.setLevel(compressed ? Deflater.BEST_SPEED : Deflater.NO_COMPRESSION);
        return zip;
    }

    /** From the numbers in an array of ids to the nodes that they stand for. */
    static Map<Integer, String> legend(List<String> nodes) {
        Map<Integer, String> legend = new LinkedHashMap<>();
        nodes.forEach(node -> legend.put(legend.size() + 1, node));
        return legend;
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
