package dev.diorama.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;

/**
 * A name or path in a file that may not state its encoding. Its text is then a guess, so its bytes are kept too.
 *
 * @param bytes a character each
 */
public record Name(String bytes, String text) {
    public static Name of(String text) {
        return new Name(new String(text.getBytes(UTF_8), ISO_8859_1), text);
    }

    public static Name decode(String bytes, Charset encoding) {
        return new Name(bytes, new String(bytes.getBytes(ISO_8859_1), encoding));
    }

    /** For one that has no others of its encoding beside it. */
    public static Name decode(String bytes) {
        return decode(bytes, Text.encodingOf(bytes));
    }

    /** False if some bytes did not decode, so that other bytes may give the same text. */
    public boolean isLegible() {
        return text.indexOf('\uFFFD') < 0;
    }

    /** The path that a file at this one means by a reference. */
    public Name sibling(Name reference) {
        return reference.text.startsWith("/")
                ? reference
                : new Name(folder(bytes) + reference.bytes, folder(text) + reference.text);
    }

    private static String folder(String path) {
        return path.substring(0, Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }
}
