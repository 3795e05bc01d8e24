package dev.diorama.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;

import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.Collectors;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/** Text in the encodings that editors and exporters use. */
public final class Text {
    /** The detector is sure of UTF-8 only after six characters beyond ASCII, and would take "ó" for Thai. */
    private static final int REPEATS = 6;

    private static final int LONG_SAMPLE = 1 << 20;

    private static final int MOST_QUOTED = 12;

    private Text() {}

    /** The first few, quoted, for a message. */
    public static String some(Collection<String> names) {
        return names.stream().limit(MOST_QUOTED).map(Refusal::quote).collect(Collectors.joining(", "))
                + (names.size() > MOST_QUOTED ? " and " + (names.size() - MOST_QUOTED) + " more" : "");
    }

    /**
     * The same bytes, unless they start with a byte order mark: then UTF-8 without one. Only names are decoded further,
     * since a file may be huge or go on in binary.
     */
    public static byte[] withoutMark(byte[] bytes) {
        try (BOMInputStream input = BOMInputStream.builder()
                .setByteArray(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
                .get()) {
            ByteOrderMark mark = input.getBOM();
            if (mark == null) {
                return bytes;
            }
            boolean wide = !mark.equals(ByteOrderMark.UTF_8);
            Memory.reserve((wide ? 5L : 1L) * bytes.length, "Reading the text");
            byte[] rest = Arrays.copyOfRange(bytes, mark.length(), bytes.length);
            return wide ? new String(rest, Charset.forName(mark.getCharsetName())).getBytes(UTF_8) : rest;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * The encoding of some bytes, given a character each. Exporters on Windows write names in the system's code page, and
     * do not say which. A file's names tell more together than one by one.
     */
    public static Charset encodingOf(CharSequence bytes) {
        try {
            // The line feed keeps a name's first bytes from passing for a byte order mark.
            byte[] sample = ("\n" + bytes)
                    .repeat(bytes.length() < LONG_SAMPLE ? REPEATS : 1)
                    .getBytes(ISO_8859_1);
            String name = UniversalDetector.detectCharset(new ByteArrayInputStream(sample));
            return Charset.forName(name != null && Charset.isSupported(name) ? name : "windows-1252");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Up to {@code length} bytes from the start, a character each. */
    public static String start(byte[] bytes, int length) {
        return new String(bytes, 0, Math.min(length, bytes.length), ISO_8859_1);
    }

    /** Undoes a URI's %-escapes. Text that is no valid URI stays as it is. */
    public static String unescaped(String uri) {
        try {
            return URLDecoder.decode(uri.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            return uri;
        }
    }
}
