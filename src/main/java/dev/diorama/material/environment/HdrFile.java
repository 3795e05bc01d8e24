package dev.diorama.material.environment;

import dev.diorama.guard.Limits;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Radiance {@code .hdr} panorama. It is read row by row and shrunk on the way, so its size costs no memory. */
public final class HdrFile {
    private static final Pattern RESOLUTION = Pattern.compile("([-+])Y +(\\d{1,9}) +\\+X +(\\d{1,9})");
    private static final int LONGEST_HEADER = 1 << 16;
    /** Rows of other lengths cannot have runs. */
    private static final int SHORTEST_PACKED = 8;

    private static final int LONGEST_PACKED = 0x7FFF;

    private final ByteBuffer in;
    private final int width;
    private final int height;
    private final boolean topFirst;

    /** Reads the header. */
    public HdrFile(byte[] bytes) {
        in = ByteBuffer.wrap(bytes);
        for (String line = line(); !line.isEmpty(); line = line()) {
            if (line.startsWith("FORMAT=") && !line.contains("32-bit_rle_rgbe")) {
                throw Refusal.invalid(
                        "The .hdr file has " + Refusal.quote(line) + "; only 32-bit_rle_rgbe can be read.");
            }
        }
        String size = line();
        Matcher resolution = RESOLUTION.matcher(size);
        if (!resolution.matches()) {
            throw Refusal.invalid(
                    "The .hdr file gives its size as " + Refusal.quote(size) + ", not as '-Y height +X width'.");
        }
        topFirst = resolution.group(1).equals("-");
        height = Integer.parseInt(resolution.group(2));
        width = Integer.parseInt(resolution.group(3));
        if (width == 0 || height == 0) {
            throw Refusal.invalid("The .hdr file has no pixels.");
        }
    }

    public static boolean recognises(byte[] bytes) {
        String start = new String(bytes, 0, Math.min(bytes.length, 10), StandardCharsets.ISO_8859_1);
        return start.startsWith("#?RADIANCE") || start.startsWith("#?RGBE");
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** Reads the pixels, once, as an equirectangular picture of all directions. */
    public Environment environment(Limits limits) {
        limits.checkImageSide(Math.max(width, height));
        Memory.reserve(4L * width + (24 << 20), "Reading the .hdr file");
        Panorama panorama = new Panorama(width, height);
        Skybox.Builder skybox = new Skybox.Builder(width, height);
        byte[] row = new byte[4 * width];
        for (int y = 0; y < height; y++) {
            try {
                readRow(row);
            } catch (BufferUnderflowException e) {
                throw damaged("it ends in row " + y + " of " + height);
            }
            for (int x = 0; x < width; x++) {
                int exponent = Byte.toUnsignedInt(row[4 * x + 3]);
                double unit = exponent == 0 ? 0 : Math.scalb(1.0, exponent - 136);
                double red = unit * Byte.toUnsignedInt(row[4 * x]);
                double green = unit * Byte.toUnsignedInt(row[4 * x + 1]);
                double blue = unit * Byte.toUnsignedInt(row[4 * x + 2]);
                int fromTop = topFirst ? y : height - 1 - y;
                panorama.add(x, fromTop, red, green, blue);
                skybox.add(x, fromTop, red, green, blue);
            }
        }
        return new Environment(panorama, skybox.build());
    }

    private void readRow(byte[] row) {
        in.get(row, 0, 4);
        boolean packed =
                width >= SHORTEST_PACKED && width <= LONGEST_PACKED && row[0] == 2 && row[1] == 2 && row[2] >= 0;
        if (!packed) {
            in.get(row, 4, row.length - 4);
            return;
        }
        if ((row[2] << 8 | Byte.toUnsignedInt(row[3])) != width) {
            throw damaged("a row is not as long as the header says");
        }
        for (int channel = 0; channel < 4; channel++) {
            int x = 0;
            while (x < width) {
                int code = Byte.toUnsignedInt(in.get());
                boolean repeats = code > 128;
                int end = x + (repeats ? code - 128 : code);
                if (end == x || end > width) {
                    throw damaged("a run does not fit its row");
                }
                byte repeated = repeats ? in.get() : 0;
                for (; x < end; x++) {
                    row[4 * x + channel] = repeats ? repeated : in.get();
                }
            }
        }
    }

    private String line() {
        int start = in.position();
        while (in.hasRemaining() && in.position() < LONGEST_HEADER) {
            if (in.get() == '\n') {
                return new String(in.array(), start, in.position() - start, StandardCharsets.ISO_8859_1).strip();
            }
        }
        throw damaged("its header has no end");
    }

    private static Refusal damaged(String clause) {
        return Refusal.invalid("The .hdr file is damaged: " + clause + ".");
    }
}
