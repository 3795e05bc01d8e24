package dev.diorama.model.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.model.Loading;
import java.util.Arrays;

/** Text for parsers that read UTF-8 and know no byte order mark. */
public final class Utf8 {
    private static final int SEARCHED = 16 << 10;

    private Utf8() {}

    /** The same bytes, unless they start with a mark. */
    public static byte[] of(byte[] file, Loading loading) {
        String start = start(file);
        if (start.startsWith("\u00FF\u00FE") || start.startsWith("\u00FE\u00FF")) {
            loading.reserve(3L * file.length);
            return new String(file, UTF_16).getBytes(UTF_8);
        }
        if (start.startsWith("\u00EF\u00BB\u00BF")) {
            loading.reserve(file.length);
            return Arrays.copyOfRange(file, 3, file.length);
        }
        return file;
    }

    /** Enough to tell a format by, a character for each byte. */
    public static String start(byte[] bytes) {
        return new String(bytes, 0, Math.min(SEARCHED, bytes.length), ISO_8859_1);
    }
}
