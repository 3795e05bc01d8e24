package dev.diorama.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.guard.Memory;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/** Text in the encodings that editors and exporters use. */
public final class Text {
    private static final byte[] UTF_8_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private Text() {}

    /** The same bytes, unless they start with a byte order mark: then UTF-8 without one. */
    public static byte[] withoutMark(byte[] bytes) {
        if (bytes.length >= 3 && Arrays.equals(bytes, 0, 3, UTF_8_MARK, 0, 3)) {
            Memory.reserve(bytes.length, "Reading the text");
            return Arrays.copyOfRange(bytes, 3, bytes.length);
        }
        if (bytes.length >= 2 && ((bytes[0] == -1 && bytes[1] == -2) || (bytes[0] == -2 && bytes[1] == -1))) {
            Memory.reserve(4L * bytes.length, "Reading the text");
            return new String(bytes, UTF_16).getBytes(UTF_8);
        }
        return bytes;
    }

    /** As UTF-8 if it is that, and else as Latin-1. */
    static String decode(byte[] bytes) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            return new String(bytes, ISO_8859_1);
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
