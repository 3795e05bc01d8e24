package dev.diorama.guard;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** The rule for the ids of scenes, nodes, meshes and assets: each must be able to stand as one segment of a URL. */
public final class Ids {
    private static final int LONGEST = 200;

    private Ids() {}

    public static String check(String id) {
        int length = id.codePointCount(0, id.length());
        if (length < 1 || length > LONGEST) {
            throw refusal(id, "it has " + length + " characters, and an id has 1 to " + LONGEST);
        }
        if (id.equals(".") || id.equals("..")) {
            throw refusal(id, "a URL would read it as a folder");
        }
        for (int at = 0; at < id.length(); at += Character.charCount(id.codePointAt(at))) {
            int character = id.codePointAt(at);
            if (character == '/' || character == '\\') {
                throw refusal(id, "an id holds no / or \\");
            }
            if (Character.isISOControl(character) || Character.getType(character) == Character.SURROGATE) {
                throw refusal(id, "an id holds no control character or broken surrogate pair");
            }
        }
        return id;
    }

    public static String generate() {
        return "n" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }

    /** Twenty hex digits, which sort by the time. */
    public static String generate(Instant now) {
        return "%014x%06x"
                .formatted(
                        ChronoUnit.MICROS.between(Instant.EPOCH, now),
                        ThreadLocalRandom.current().nextInt(1 << 24));
    }

    private static Refusal refusal(String id, String reason) {
        return Refusal.invalid(Refusal.quote(id) + " cannot be an id: " + reason + ".");
    }
}
